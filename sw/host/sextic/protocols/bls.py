"""BLS signatures by the IETF draft. The default suite is Ethereum's.

Verifiers return a false Verdict for any key or signature of the right size that is not valid.
They raise Refused for a wrong size, an empty list, or an operation that the scheme does not have.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from sextic.library import Library, Out
from sextic.library.context import Argument, Fields
from sextic.machine import Timed
from sextic.protocols import randomness
from sextic.protocols.costs import Meter
from sextic.protocols.hashing import Message, feed
from sextic.protocols.randomness import SYSTEM, Entropy
from sextic.protocols.verdicts import Verdict, judge

__all__ = ["Bls", "KeyPair"]

Scheme = Literal["basic", "augmented", "pop"]
Form = Literal["min-key", "min-signature"]


@dataclass(frozen=True)
class KeyPair:
    secret: bytes = field(repr=False)
    public: bytes


@dataclass(frozen=True)
class PreparedKey:
    """An sx_bls_key, which means something only to the Bls that made it."""

    struct: bytes


Key = bytes | PreparedKey
Claims = Sequence[tuple[Key, bytes]]  # who signed which message


@dataclass(frozen=True)
class Bls:
    library: Library
    scheme: Scheme = "pop"
    form: Form = "min-key"

    @property
    def suite(self) -> int:
        constant = self.library.constant
        form = {"min-key": 0, "min-signature": constant("SX_BLS_MIN_SIGNATURE")}[self.form]
        return constant(f"SX_BLS_{self.scheme.upper()}") | form

    @property
    def key_size(self) -> int:
        return self.library.call("sx_bls_key_size", self.library.descriptor, self.suite).value

    @property
    def signature_size(self) -> int:
        return self.library.call("sx_bls_signature_size", self.library.descriptor, self.suite).value

    def generate(self, entropy: Entropy | None = SYSTEM) -> Timed[KeyPair]:
        return self._key_pair("generate", randomness.source(self.library, entropy, size=32))

    def derive(
        self, material: bytes, info: bytes = b"", salt: bytes | None = None
    ) -> Timed[KeyPair]:
        """KeyGen. The default salt is that of the draft's version 4, and of EIP-2333."""
        salted = (0, 0) if salt is None else (salt, len(salt))
        return self._key_pair("derive", Fields([material, len(material), *salted, info, len(info)]))

    def key_pair(self, secret: bytes) -> Timed[KeyPair]:
        return self._key_pair("secret_decode", secret, len(secret))

    def validate(self, key: bytes) -> Timed[PreparedKey]:
        """KeyValidate, once for many verifications. Raises Refused."""
        meter = Meter()
        return meter.total(PreparedKey(self._key(meter, key)))

    @contextmanager
    def prepared(self, key: bytes) -> Iterator[PreparedKey]:
        """The same, with stored lines for a key in G2. The key lasts until the block ends."""
        library, struct = self.library, self._key(Meter(), key)
        has_lines = self.form == "min-signature"
        if not library.has_memory:  # the firmware places the lines
            if has_lines:
                struct = library.make("sx_bls_key", "sx_bls_key_prepare", struct).value
            yield PreparedKey(struct)
            return
        with library.held(struct) as address:
            room = library.sizeof("sx_bls_lines") if has_lines else 0
            library.operate("sx_bls_key_prepare", address, library.machine.allocate(room))
            yield PreparedKey(library.machine.read(address, len(struct)))

    def sign(self, secret: bytes, message: Message) -> Timed[bytes]:
        """The cost leaves out computing the public half, which firmware does once."""
        meter, out = Meter(), Out(self.signature_size)
        with self._stream(meter, self._secret(secret), message) as (owner, stream):
            meter(self.library.operate("sx_bls_stream_sign", out, out.size, owner, stream))
        return meter.total(out.data)

    def verify(self, key: Key, message: Message, signature: bytes) -> Verdict:
        def steps(meter: Meter) -> Timed[int]:
            with self._stream(meter, self._key(meter, key), message) as (_, stream):
                return self._call("stream_verify", stream, signature, len(signature))

        return judge(self.library, steps)

    def prove_possession(self, secret: bytes) -> Timed[bytes]:
        return self._output(Meter(), self.signature_size, "prove_possession", self._secret(secret))

    def verify_possession(self, key: Key, proof: bytes) -> Verdict:
        def steps(meter: Meter) -> Timed[int]:
            return self._call("verify_possession", self._key(meter, key), proof, len(proof))

        return judge(self.library, steps)

    def aggregate(self, signatures: Sequence[bytes]) -> Timed[bytes]:
        arguments = self.suite, self._joined(signatures), len(signatures)
        return self._output(Meter(), self.signature_size, "aggregate", *arguments)

    def aggregate_keys(self, keys: Sequence[Key]) -> Timed[bytes]:
        """Only for keys whose proofs of possession have been verified."""
        meter = Meter()
        structs = self._keys(meter, keys)
        total = meter(self.library.make("sx_bls_key", "sx_bls_key_aggregate", structs, len(keys)))
        return self._output(meter, self.key_size, "key_encode", total)

    def aggregate_verify(self, claims: Claims, signature: bytes) -> Verdict:
        def steps(meter: Meter) -> Timed[int]:
            rows = self._claims(meter, claims)
            return self._call("aggregate_verify", rows, len(claims), signature, len(signature))

        return judge(self.library, steps)

    def fast_aggregate_verify(
        self, keys: Sequence[Key], message: bytes, signature: bytes
    ) -> Verdict:
        """Only for keys whose proofs of possession have been verified."""

        def steps(meter: Meter) -> Timed[int]:
            signed = message, len(message), signature, len(signature)
            return self._call("fast_aggregate_verify", self._keys(meter, keys), len(keys), *signed)

        return judge(self.library, steps)

    def batch_verify(
        self, claims: Claims, signatures: Sequence[bytes], entropy: Entropy | None = SYSTEM
    ) -> Verdict:
        """Whether each signature is valid for its claim."""
        if len(claims) != len(signatures):
            raise self.library.refusal("SX_ERR_LENGTH")
        source = randomness.source(self.library, entropy, size=16 * len(claims))
        rest = len(claims), self._joined(signatures), self.signature_size, source
        return judge(
            self.library,
            lambda meter: self._call("batch_verify", self._claims(meter, claims), *rest),
        )

    def _call(self, name: str, *arguments: Argument) -> Timed[int]:
        return self.library.call(f"sx_bls_{name}", self.library.context, *arguments)

    def _output(self, meter: Meter, size: int, name: str, *arguments: Argument) -> Timed[bytes]:
        out = Out(size)
        meter(self.library.operate(f"sx_bls_{name}", out, size, *arguments))
        return meter.total(out.data)

    def _key_pair(self, name: str, *arguments: Argument) -> Timed[KeyPair]:
        meter = Meter()
        struct = meter(self.library.make("sx_bls_secret", f"sx_bls_{name}", self.suite, *arguments))
        secret = self._output(Meter(), self.library.scalar_bytes, "secret_encode", struct)
        public = self._output(Meter(), self.key_size, "key_encode", struct)  # its first member
        return meter.total(KeyPair(secret.value, public.value))

    def _secret(self, secret: bytes) -> bytes:
        arguments = self.suite, secret, len(secret)
        return self.library.make("sx_bls_secret", "sx_bls_secret_decode", *arguments).value

    def _key(self, meter: Meter, key: Key) -> bytes:
        if isinstance(key, PreparedKey):
            return key.struct
        return meter(
            self.library.make("sx_bls_key", "sx_bls_key_decode", self.suite, key, len(key))
        )

    def _keys(self, meter: Meter, keys: Sequence[Key]) -> bytes:
        return b"".join(self._key(meter, key) for key in keys)

    def _claims(self, meter: Meter, claims: Claims) -> Fields:
        rows = [(self._key(meter, key), message, len(message)) for key, message in claims]
        return Fields([member for row in rows for member in row])

    def _joined(self, signatures: Sequence[bytes]) -> bytes:
        if {len(signature) for signature in signatures} - {self.signature_size}:
            raise self.library.refusal("SX_ERR_LENGTH")
        return b"".join(signatures)

    @contextmanager
    def _stream(self, meter: Meter, owner: bytes, message: Message) -> Iterator[tuple[int, int]]:
        """The addresses of a key or secret, and of its stream, which starts with an sx_hash."""
        with self.library.held(owner) as address, self.library.room("sx_bls_stream") as stream:
            meter(self.library.operate("sx_bls_stream_start", stream, address))
            feed(self.library, meter, stream, message)
            yield address, stream
