"""ECDH on G1, and Joux's agreement between three. Neither authenticates the other parties."""

from typing import ClassVar

from sextic.library import Library, Out
from sextic.library.context import converted
from sextic.machine import Timed
from sextic.protocols.packets import KEY_BYTES, contents, sized
from sextic.protocols.randomness import SYSTEM, Entropy, source

__all__ = ["Ecdh", "Joux"]


class _Party:
    _scheme: ClassVar[str]

    def __init__(self, library: Library, entropy: Entropy | None = SYSTEM) -> None:
        random = source(library, entropy, scalars=1)
        started = library.make(f"sx_{self._scheme}_start", random)
        self._library, self._party = library, started.value
        self.share: Timed[bytes] = converted(started, lambda party: contents(library, party))

    def _finish(self, *shares: bytes) -> Timed[bytes]:
        library, key = self._library, Out(KEY_BYTES)
        arguments = [part for share in shares for part in sized(library, share)]
        cost = library.operate(f"sx_{self._scheme}_finish", key, self._party, *arguments)
        return converted(cost, lambda _: key.data)


class Ecdh(_Party):
    """One side of one agreement. Send `share.value` to the other."""

    _scheme = "ecdh"

    def finish(self, share: bytes) -> Timed[bytes]:
        return self._finish(share)


class Joux(_Party):
    """One side of one agreement. Send `share.value` to both of the others."""

    _scheme = "joux"

    def finish(self, first: bytes, second: bytes) -> Timed[bytes]:
        return self._finish(first, second)
