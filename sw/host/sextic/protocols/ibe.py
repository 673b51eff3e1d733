"""Identity-based encryption: the BB1 KEM, and Boneh-Franklin. Their keys come from an Authority."""

from typing import NamedTuple

from sextic.library import Library, Out
from sextic.library.context import converted
from sextic.library.operands import Data, with_size
from sextic.machine import Timed
from sextic.protocols.packets import KEY_BYTES, block, load, produce, sized
from sextic.protocols.randomness import SYSTEM, Entropy, draw, source

__all__ = ["Bb1Recipient", "Bb1Sender", "BfRecipient", "BfSender", "Encapsulation"]


class Encapsulation(NamedTuple):
    capsule: bytes
    key: bytes


class Bb1Sender:
    def __init__(self, library: Library, parameters: bytes) -> None:
        self._library, self._params = library, load(library, "sx_bb1_params", parameters).value

    def encapsulate(self, identity: Data, entropy: Entropy | None = SYSTEM) -> Timed[Encapsulation]:
        library, key = self._library, Out(KEY_BYTES)
        random = source(library, entropy, scalars=1)
        made = produce(
            library,
            "sx_bb1_encapsulate",
            key,
            self._params,
            *with_size(identity, "the identity"),
            random,
        )
        return converted(made, lambda capsule: Encapsulation(capsule, key.data))


class Bb1Recipient:
    def __init__(self, library: Library, private_key: bytes) -> None:
        self._library, self._key = library, load(library, "sx_bb1_key", private_key).value

    def decapsulate(self, capsule: bytes) -> Timed[bytes]:
        """A well-formed capsule that was not made for this key gives an unrelated key."""
        library, key = self._library, Out(KEY_BYTES)
        cost = library.operate("sx_bb1_decapsulate", key, self._key, *sized(library, capsule))
        return converted(cost, lambda _: key.data)


class BfSender:
    def __init__(self, library: Library, parameters: bytes) -> None:
        self._library, self._params = library, load(library, "sx_bf_params", parameters).value

    def encrypt(
        self, identity: Data, message: Data, entropy: Entropy | None = SYSTEM
    ) -> Timed[bytes]:
        message = block(message, "the message")
        random = source(self._library, entropy, size=KEY_BYTES)
        return produce(
            self._library,
            "sx_bf_encrypt",
            message,
            self._params,
            *with_size(identity, "the identity"),
            random,
        )

    def encapsulate(self, identity: Data, entropy: Entropy | None = SYSTEM) -> Timed[Encapsulation]:
        """Encrypts a random key."""
        if entropy is None:
            raise self._library.refusal("SX_ERR_NO_RANDOM")
        key = draw(entropy, KEY_BYTES)
        made = self.encrypt(identity, key, entropy)
        return converted(made, lambda capsule: Encapsulation(capsule, key))


class BfRecipient:
    def __init__(self, library: Library, private_key: bytes) -> None:
        self._library, self._key = library, load(library, "sx_bf_key", private_key).value

    def decrypt(self, ciphertext: bytes) -> Timed[bytes | None]:
        """The message, or None if the ciphertext was altered or is for another key."""
        library, message = self._library, Out(KEY_BYTES)
        result = library.call(
            "sx_bf_decrypt", library.context, message, self._key, *sized(library, ciphertext)
        )
        opened = library.succeeded(result.value, unless="SX_ERR_DECRYPTION")
        return converted(result, lambda _: message.data if opened else None)

    decapsulate = decrypt
