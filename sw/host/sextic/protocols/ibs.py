"""Identity-based signatures by BLMQ. Their keys come from an Authority."""

from sextic.library import Library
from sextic.library.operands import Data, with_size
from sextic.machine import Timed
from sextic.protocols.hashing import Message
from sextic.protocols.packets import KEY_BYTES, block, digest, load, produce, sized
from sextic.protocols.randomness import SYSTEM, Entropy, source
from sextic.protocols.verdicts import Verdict, verdict

__all__ = ["Signer", "Verifier"]


class Signer:
    def __init__(self, library: Library, private_key: bytes) -> None:
        self._library, self._key = library, load(library, "sx_blmq_key", private_key).value

    def sign(self, message: Message, entropy: Entropy | None = SYSTEM) -> Timed[bytes]:
        return self.sign_digest(digest(message), entropy)

    def sign_digest(self, sha256: bytes, entropy: Entropy | None = SYSTEM) -> Timed[bytes]:
        random = source(self._library, entropy, size=KEY_BYTES)
        return produce(self._library, "sx_blmq_sign", self._key, block(sha256, "a digest"), random)


class Verifier:
    def __init__(self, library: Library, parameters: bytes) -> None:
        self._library, self._params = library, load(library, "sx_blmq_params", parameters).value

    def verify(self, identity: Data, message: Message, signature: bytes) -> Verdict:
        """Whether the signature is valid. A malformed one is an error instead."""
        return self.verify_digest(identity, digest(message), signature)

    def verify_digest(self, identity: Data, sha256: bytes, signature: bytes) -> Verdict:
        library = self._library
        signed = *with_size(identity, "the identity"), block(sha256, "a digest")
        result = library.call(
            "sx_blmq_verify", library.context, self._params, *signed, *sized(library, signature)
        )
        return verdict(library, result, "SX_ERR_SIGNATURE")
