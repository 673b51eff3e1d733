"""The C library's API on a board's firmware.

The firmware takes no memory from outside. An element here is therefore a script: the requests that
leave it on the firmware's stack, a line each. Joined scripts make an array, as joined structs do.
"""

import re
from collections.abc import Iterator
from functools import cache

from sextic.device.rpc import Connection, Declined
from sextic.errors import InputError
from sextic.library import Library
from sextic.library.context import Argument, Fields, Out
from sextic.machine import Machine, Timed
from sextic.toolchain import headers
from sextic.toolchain.firmware import FIRMWARE

_BYTES_PER_LINE = 64
# By the letters of app/functions.h: the types that have an encoding, and their coordinates.
_ENCODED = {"p": ("g1", 2), "q": ("g2", 4), "t": ("gt", 12), "d": ("e1", 2), "e": ("e2", 4)}


class NotOffered(InputError):
    """The firmware serves the groups and the pairings, but not the protocols."""


class RemoteLibrary(Library):
    """`engine` is "software" or "accelerator", and the firmware keeps to it."""

    def __init__(self, connection: Connection, curve: str, engine: str) -> None:
        self._connection = connection
        self._opening = f"open {curve} {engine}"
        self._signatures: dict[str, list[str]] = {}
        self.context = self.descriptor = 0  # the firmware supplies both
        self.secrecy = self.constant("SX_PUBLIC")
        self.setup = self.restart()
        self.scalar_bytes = self.call("sx_curve_scalar_bytes", self.descriptor).value
        self.field_bytes = self.call("sx_curve_field_bytes", self.descriptor).value

    @property
    def machine(self) -> Machine:  # type: ignore[override]
        raise self._no_protocols()

    def restart(self) -> Timed[None]:
        status, cycles = map(int, self._connection.ask(self._opening))
        self.succeeded(status)
        return Timed(None, cycles or None)

    def close(self) -> None:
        """The port stays open."""

    def constant(self, name: str) -> int:
        return _enumerators()[name]

    def sizeof(self, c_type: str) -> int:
        """Only scalars come back several at a time, so only their scripts' length matters."""
        if not re.fullmatch(r"sx_(scalar|miller|[ge][12t](_table|_lines)?)", c_type):
            raise self._no_protocols()
        return len(self._literal("k", bytes(self.scalar_bytes)))

    def call(self, function: str, *arguments: Argument) -> Timed[int]:
        letters = self._signature(function)
        script = b"".join(_script(function, letters, arguments))
        self._connection.ask("clear")
        *preparation, last = script.decode().splitlines()
        for request in preparation:
            if reply := self._connection.ask(request):
                self.succeeded(int(reply[0]))
        value, cycles, *data = self._connection.ask(last)
        for letter, out in zip(letters, arguments, strict=True):
            if isinstance(out, Out) and not int(value):
                out.data = self._output(letter, out, script, bytes.fromhex("".join(data)))
        return Timed(int(value), int(cycles) or None)

    def _no_protocols(self) -> NotOffered:
        return NotOffered(f"the firmware on {self._connection.name} does not offer the protocols")

    def _signature(self, function: str) -> list[str]:
        if function not in self._signatures:
            try:
                (signature,) = self._connection.ask(f"describe {function}")
            except Declined as refusal:
                if "no such function" not in str(refusal):
                    raise
                name = self._connection.name
                raise NotOffered(f"the firmware on {name} does not offer {function}") from None
            self._signatures[function] = re.findall(r"\w\*?", signature)
        return self._signatures[function]

    def _output(self, letter: str, out: Out, script: bytes, data: bytes) -> bytes:
        kind = letter[0].lower()
        if kind == "y":
            return data
        if kind != "k" and kind not in _ENCODED:
            return script  # it has no encoding, so each use computes it again
        count = out.size // self.sizeof("sx_scalar") if letter.endswith("*") else 1
        return b"".join(reversed([self._pop(kind) for _ in range(count)]))

    def _pop(self, kind: str) -> bytes:
        name, coordinates = _ENCODED.get(kind, ("scalar", 0))
        size = coordinates * self.field_bytes or self.scalar_bytes
        status, _, *data = self._connection.ask(self._raw(f"sx_{name}_encode", size))
        self.succeeded(int(status))
        return self._literal(kind, bytes.fromhex(data[0]))

    def _literal(self, kind: str, raw: bytes) -> bytes:
        name = _ENCODED[kind][0] if kind in _ENCODED else "scalar"
        return _data(raw) + f"{self._raw(f'sx_{name}_decode', len(raw))}\n".encode()

    def _raw(self, function: str, size: int) -> str:
        return f"call {function} {size} {self.constant('SX_FORMAT_RAW')} {self.secrecy}"

    def _status_text(self, status: int) -> str:
        return " ".join(self._connection.ask(f"explain {status}"))

    def _status_name(self, status: int) -> str:
        statuses = (name for name in _enumerators() if name.startswith(("SX_OK", "SX_ERR_")))
        return next((name for name in statuses if self.constant(name) == status), str(status))


def _script(function: str, letters: list[str], arguments: tuple[Argument, ...]) -> Iterator[bytes]:
    numbers = {"n": 0, "o": 0, "s": 0}
    data = b""
    for letter, argument in zip(letters, arguments, strict=True):
        if isinstance(argument, int):
            numbers[letter] = argument
        elif isinstance(argument, Fields) and letter == "w":
            numbers["o"] = next(words for words in argument.members if isinstance(words, int))
        elif isinstance(argument, Fields):
            yield from (member for member in argument.members if isinstance(member, bytes))
            data = bytes(bool(divide) for divide in argument.members[3::4])
        elif isinstance(argument, bytes) and letter == "y":
            data = argument
        elif isinstance(argument, bytes):
            yield argument
    yield _data(data)
    yield "call {} {n} {o} {s}\n".format(function, **numbers).encode()


def _data(data: bytes) -> bytes:
    starts = range(0, len(data), _BYTES_PER_LINE)
    return "".join(f"data {data[k : k + _BYTES_PER_LINE].hex()}\n" for k in starts).encode()


@cache
def _enumerators() -> dict[str, int]:
    """From the public headers, so that talking to a board needs no compiler."""
    return headers.enumerators(FIRMWARE / "include")
