"""Sequential aggregate signatures by Pointcheval and Sanders."""

from collections.abc import Sequence

from sextic.library import Library
from sextic.library.context import Fields
from sextic.library.operands import as_pairs, instance
from sextic.machine import Timed
from sextic.protocols.hashing import Message
from sextic.protocols.packets import KEY_BYTES, digest, load, produce, sized
from sextic.protocols.randomness import SYSTEM, Entropy, source
from sextic.protocols.verdicts import Verdict, verdict

__all__ = ["Aggregator", "Key", "generate_parameters", "generate_secret", "public_key"]


def generate_parameters(library: Library, entropy: Entropy | None = SYSTEM) -> Timed[bytes]:
    """All signers and verifiers must trust whoever runs this."""
    return produce(library, "sx_ps_params_generate", source(library, entropy, scalars=1))


def generate_secret(library: Library, entropy: Entropy | None = SYSTEM) -> Timed[bytes]:
    return produce(library, "sx_ps_secret_generate", source(library, entropy, scalars=1))


def public_key(library: Library, secret: bytes, entropy: Entropy | None = SYSTEM) -> Timed[bytes]:
    """It carries a proof of knowledge of the secret."""
    random = source(library, entropy, size=KEY_BYTES)
    return produce(library, "sx_ps_key_derive", *sized(library, secret), random)


class Key:
    """A public key whose proof held. Any other is refused."""

    def __init__(self, library: Library, packet: bytes) -> None:
        self.loaded = load(library, "sx_ps_key", packet)


Entries = Sequence[tuple[Key, Message]]


class Aggregator:
    def __init__(self, library: Library, parameters: bytes) -> None:
        self._library, self._params = library, load(library, "sx_ps_params", parameters).value

    def sign(
        self,
        entries: Entries,
        secret: bytes,
        previous: bytes = b"",
        entropy: Entropy | None = SYSTEM,
    ) -> Timed[bytes]:
        """Signs the last entry. It is an error if `previous` is not the aggregate of the others."""
        library = self._library
        packets = *sized(library, previous), *sized(library, secret)
        random = source(library, entropy, scalars=1)
        return produce(
            library, "sx_ps_sign", self._params, *_array(library, entries), *packets, random
        )

    def verify(self, entries: Entries, aggregate: bytes) -> Verdict:
        """Whether the aggregate is valid. A malformed one, or a repeated key, is an error."""
        library = self._library
        arguments = *_array(library, entries), *sized(library, aggregate)
        result = library.call("sx_ps_verify", library.context, self._params, *arguments)
        return verdict(library, result, "SX_ERR_SIGNATURE")


def _array(library: Library, entries: Entries) -> tuple[Fields, int]:
    rows = as_pairs(entries, "the entries")
    members = []
    for key, message in rows:
        loaded = instance(key, Key, "an entry's key").loaded.value
        members.append({"key": library.struct("sx_ps_key", loaded), "digest": digest(message)})
    return Fields.of("sx_ps_entry", *members), len(rows)
