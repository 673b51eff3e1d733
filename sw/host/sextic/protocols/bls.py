"""BLS signatures by the IETF draft. The default suite is Ethereum's.

Verifiers return a false Verdict for any key or signature of the right size that is not valid.
They raise Refused for a wrong size, an empty list, or an operation that the scheme does not have.
Points are read compressed or uncompressed, and written compressed.

Keys are added up only if a Bls on the same library has verified their proofs of possession, or if
`keys_proven` states that this was done before. Otherwise the call raises Refused.

>>> from sextic.backends import open_library
>>> bls = Bls(open_library("native", "bls12_381"))
>>> pair = bls.generate().value
>>> signature = bls.sign(pair.secret, b"hello").value
>>> with bls.prepared(pair.public) as key:
...     bool(bls.verify(key, b"hello", signature))
True
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, get_args
from weakref import WeakKeyDictionary

from sextic.errors import InputError
from sextic.library import Library, Out, Refused
from sextic.library.context import Argument, Fields
from sextic.library.groups import Points, WholeCurve
from sextic.library.operands import Data, as_bytes, as_pairs, in_order, instance, one_of, with_size
from sextic.machine import Timed
from sextic.protocols import randomness
from sextic.protocols.costs import Meter
from sextic.protocols.hashing import Message, feed
from sextic.protocols.randomness import SYSTEM, Entropy
from sextic.protocols.verdicts import Verdict, judge, reworded
from sextic.reference import Curve
from sextic.reference.suites import suite_id

__all__ = ["Bls", "KeyPair"]

Scheme = Literal["basic", "augmented", "pop"]
Form = Literal["min-key", "min-signature"]

_UNPROVEN = (
    "a key's proof of possession has not been verified, so one signer could forge for the others. "
    "Call verify_possession for each key, or pass keys_proven=True if that was done before"
)
SHARED_TAG = "messages and proofs need different tags, or a signature could pass for a proof"
_MAX_TAG_BYTES = 65535
_TAG_ENDINGS = {"basic": "NUL_", "augmented": "AUG_", "pop": "POP_"}
# The suite and encoding of each key whose proof a library has verified.
_proven: WeakKeyDictionary[Library, set[tuple[int, bytes]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class KeyPair:
    secret: bytes = field(repr=False)
    public: bytes


@dataclass(eq=False)
class PreparedKey:
    """A checked key, as an sx_bls_key of that library."""

    library: Library
    suite: int
    encoded: bytes
    struct: bytes
    lined: bytes | None = None  # the same with stored lines, while those last


Key = Data | PreparedKey
Claims = Sequence[tuple[Key, Data]]  # who signed which message


@dataclass(frozen=True)
class Bls:
    """`tag` replaces the draft's domain tag for messages, and `proof_tag` that for proofs."""

    library: Library
    scheme: Scheme = "pop"
    form: Form = "min-key"
    tag: Data | None = None
    proof_tag: Data | None = None

    def __post_init__(self) -> None:
        instance(self.library, Library, "the library")
        one_of(self.scheme, get_args(Scheme), "the scheme")
        one_of(self.form, get_args(Form), "the form")
        for name in ("tag", "proof_tag"):
            if (tag := getattr(self, name)) is not None:
                object.__setattr__(self, name, _checked_tag(tag, f"the {name.replace('_', ' ')}"))
        if self.tag is not None and self.tag == self.proof_tag:
            raise InputError(SHARED_TAG)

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

    def derive(self, material: Data, info: Data = b"", salt: Data | None = None) -> Timed[KeyPair]:
        """KeyGen. The default salt is that of the draft's version 4, and of EIP-2333."""
        seed: dict[str, int | bytes] = {}
        for name, value in ("material", material), ("salt", salt), ("info", info):
            if name != "salt" or value is not None:
                seed[name], seed[f"{name}_size"] = with_size(value, f"the {name}")
        return self._key_pair("derive", Fields.of("sx_bls_seed", seed))

    def key_pair(self, secret: Data) -> Timed[KeyPair]:
        return self._key_pair("secret_decode", *with_size(secret, "the secret key"))

    def validate(self, key: Data) -> Timed[PreparedKey]:
        """KeyValidate, once for many verifications. Raises Refused."""
        meter = Meter()
        return meter.total(self._checked(meter, key))

    @contextmanager
    def prepared(self, key: Data) -> Iterator[PreparedKey]:
        """The same, with stored lines for a key in G2. The lines last until the block ends."""
        library, checked = self.library, replace(self._checked(Meter(), key))
        if self.form == "min-key":
            yield checked
        elif not library.has_memory:  # the firmware places the lines
            checked.lined = library.make(
                "sx_bls_key_prepare", checked.struct, c_type="sx_bls_key"
            ).value
            yield checked
        else:
            with library.held(checked.struct) as address, library.room("sx_bls_lines") as lines:
                library.operate("sx_bls_key_prepare", address, lines)
                checked.lined = library.machine.read(address, len(checked.struct))
                try:
                    yield checked
                finally:
                    checked.lined = None

    def sign(self, secret: bytes, message: Message) -> Timed[bytes]:
        """The cost leaves out computing the public half, which firmware does once."""
        meter, out = Meter(), Out(self.signature_size)
        with self._stream(meter, self._secret(secret), message) as (owner, stream):
            meter(self.library.operate("sx_bls_stream_sign", out, out.size, owner, stream))
        return meter.total(out.data)

    def verify(self, key: Key, message: Message, signature: bytes) -> Verdict:
        def steps(meter: Meter) -> Timed[int]:
            struct, signed = self._key(meter, key), self._signature(meter, signature)
            with self._stream(meter, struct, message) as (_, stream):
                return self._call("stream_verify", stream, signed, len(signed))

        return judge(self.library, steps)

    def prove_possession(self, secret: bytes) -> Timed[bytes]:
        if self.proof_tag is not None:
            return self._for_proofs().sign(secret, self.key_pair(secret).value.public)
        return self._output(Meter(), self.signature_size, "prove_possession", self._secret(secret))

    def verify_possession(self, key: Key, proof: Data) -> Verdict:
        """If the proof holds, the library remembers the key as one that may be added up."""

        def steps(meter: Meter) -> Timed[int]:
            checked = self._checked(meter, key)
            signed = self._signature(meter, proof, "the proof")
            if self.proof_tag is None:
                result = self._call("verify_possession", checked.struct, signed, len(signed))
            else:
                result = self._for_proofs()._verify(checked.struct, checked.encoded, signed)
            if self.library.succeeded(result.value, unless="SX_ERR_SIGNATURE"):
                self._proven.add((checked.suite, checked.encoded))
            return result

        return judge(self.library, steps)

    def aggregate(self, signatures: Sequence[Data]) -> Timed[bytes]:
        meter = Meter()
        arguments = self.suite, *self._joined(meter, self._sized(signatures))
        return self._output(meter, self.signature_size, "aggregate", *arguments)

    def aggregate_keys(self, keys: Sequence[Key], *, keys_proven: bool = False) -> Timed[bytes]:
        meter = Meter()
        terms = self._terms(meter, keys, keys_proven)
        with reworded("SX_ERR_UNPROVEN_KEY", _UNPROVEN):
            total = meter(self.library.make("sx_bls_key_aggregate", *terms))
        result = self._output(meter, self.key_size, "key_encode", total)
        if not keys_proven:  # a sum of proven keys is proven, but a caller's word is for one call
            self._proven.add((self.suite, result.value))
        return result

    def aggregate_verify(
        self, claims: Claims, signature: Data, *, keys_proven: bool = False
    ) -> Verdict:
        """Under the scheme pop, the keys of equal messages are added up."""
        listed, signed = _listed(claims), as_bytes(signature, "the signature")
        signers = Counter(message for _, message in listed)

        def steps(meter: Meter) -> Timed[int]:
            rows = []
            for key, message in listed:
                alone = signers[message] == 1
                struct = self._key(meter, key) if alone else self._term(meter, key, keys_proven)
                rows.append((struct, message))
            total = self._signature(meter, signed)
            with self._claims(rows) as array:
                return self._call("aggregate_verify", array, len(listed), total, len(total))

        with reworded("SX_ERR_UNPROVEN_KEY", _UNPROVEN):
            return judge(self.library, steps)

    def fast_aggregate_verify(
        self, keys: Sequence[Key], message: Data, signature: Data, *, keys_proven: bool = False
    ) -> Verdict:
        text, signed = as_bytes(message, "the message"), as_bytes(signature, "the signature")

        def steps(meter: Meter) -> Timed[int]:
            terms, total = self._terms(meter, keys, keys_proven), self._signature(meter, signed)
            if self.tag is None:
                return self._call(
                    "fast_aggregate_verify", *terms, text, len(text), total, len(total)
                )
            key = meter(self.library.make("sx_bls_key_aggregate", *terms))
            return self._verify(key, text, total)

        with reworded("SX_ERR_UNPROVEN_KEY", _UNPROVEN):
            return judge(self.library, steps)

    def batch_verify(
        self, claims: Claims, signatures: Sequence[Data], entropy: Entropy | None = SYSTEM
    ) -> Verdict:
        """Whether each signature is valid for its claim."""
        listed, signed = _listed(claims), self._sized(signatures)
        if len(listed) != len(signed):
            raise self.library.refusal("SX_ERR_LENGTH")
        source = randomness.source(self.library, entropy, size=16 * len(signed))

        def steps(meter: Meter) -> Timed[int]:
            rows = [(self._key(meter, key), message) for key, message in listed]
            joined, count = self._joined(meter, signed)
            with self._claims(rows) as array:
                return self._call("batch_verify", array, count, joined, self.signature_size, source)

        return judge(self.library, steps)

    @property
    def _proven(self) -> set[tuple[int, bytes]]:
        return _proven.setdefault(self.library, set())

    def _call(self, name: str, *arguments: Argument) -> Timed[int]:
        return self.library.call(f"sx_bls_{name}", self.library.context, *arguments)

    def _output(self, meter: Meter, size: int, name: str, *arguments: Argument) -> Timed[bytes]:
        out = Out(size)
        meter(self.library.operate(f"sx_bls_{name}", out, size, *arguments))
        return meter.total(out.data)

    def _key_pair(self, name: str, *arguments: Argument) -> Timed[KeyPair]:
        meter = Meter()
        struct = meter(self.library.make(f"sx_bls_{name}", self.suite, *arguments))
        secret = self._output(Meter(), self.library.scalar_bytes, "secret_encode", struct)
        public = self._output(Meter(), self.key_size, "key_encode", struct)  # its first member
        return meter.total(KeyPair(secret.value, public.value))

    def _secret(self, secret: bytes) -> bytes:
        arguments = self.suite, *with_size(secret, "the secret key")
        return self.library.make("sx_bls_secret_decode", *arguments).value

    def _checked(self, meter: Meter, key: Key) -> PreparedKey:
        if isinstance(key, PreparedKey) and key.library is self.library:
            return key
        encoded = key.encoded if isinstance(key, PreparedKey) else as_bytes(key, "the public key")
        encoded = self._compressed(meter, encoded, self.form == "min-signature")
        arguments = self.suite, encoded, len(encoded)
        struct = meter(self.library.make("sx_bls_key_decode", *arguments))
        return PreparedKey(self.library, self.suite, encoded, struct)

    def _key(self, meter: Meter, key: Key) -> bytes:
        checked = self._checked(meter, key)
        return checked.lined or checked.struct

    def _term(self, meter: Meter, key: Key, keys_proven: bool) -> bytes:
        """A key that is to be added up. Unless it is marked here, the C library refuses it."""
        library, checked = self.library, self._checked(meter, key)
        vouched = instance(keys_proven, bool, "keys_proven")
        if not vouched and (checked.suite, checked.encoded) not in self._proven:
            return checked.struct
        if not library.has_memory:
            return library.make(
                "sx_bls_key_assume_proven", checked.struct, c_type="sx_bls_key"
            ).value
        with library.held(checked.struct) as address:
            library.succeeded(library.call("sx_bls_key_assume_proven", address).value)
            return library.machine.read(address, len(checked.struct))

    def _terms(self, meter: Meter, keys: Sequence[Key], keys_proven: bool) -> tuple[bytes, int]:
        terms = [self._term(meter, key, keys_proven) for key in in_order(keys, "the keys")]
        return b"".join(terms), len(terms)

    def _compressed(self, meter: Meter, point: bytes, in_g2: bool) -> bytes:
        """Whatever reads the result checks the subgroup, so this need not."""
        library = self.library
        whole, subgroup = (library.e2, library.g2) if in_g2 else (library.e1, library.g1)
        if not is_uncompressed(point, subgroup.size("compressed")):
            return point

        def by(points: Points | WholeCurve) -> bytes:
            return meter(points.encode(meter(points.decode(point, "uncompressed")), "compressed"))

        try:
            return by(whole)
        except Refused as refusal:
            if refusal.name != "SX_ERR_UNSUPPORTED":
                raise
        return by(subgroup)  # a KSS16 curve has no type for its other points

    def _signature(self, meter: Meter, signature: Data, name: str = "the signature") -> bytes:
        return self._compressed(meter, as_bytes(signature, name), self.form == "min-key")

    def _sized(self, signatures: Sequence[Data]) -> list[bytes]:
        items = [as_bytes(item, "a signature") for item in in_order(signatures, "the signatures")]
        size = self.signature_size
        if any(len(item) != size and not is_uncompressed(item, size) for item in items):
            raise self.library.refusal("SX_ERR_LENGTH")
        return items

    def _joined(self, meter: Meter, signatures: Sequence[bytes]) -> tuple[bytes, int]:
        return b"".join(self._signature(meter, item) for item in signatures), len(signatures)

    def _for_proofs(self) -> "Bls":
        """A proof is a signature on the key, under the proofs' tag."""
        if self.scheme != "pop":
            raise self.library.refusal("SX_ERR_SCHEME")
        return replace(self, tag=self.proof_tag, proof_tag=None)

    def _verify(self, key: bytes, message: bytes, signature: bytes) -> Timed[int]:
        with self._tagging() as tagged:
            arguments = message, len(message), signature, len(signature)
            return self._call("verify", tagged(key), *arguments)

    @contextmanager
    def _tagging(self) -> Iterator[Callable[[bytes], bytes]]:
        """Gives the struct of a key or secret our tag. It points there, until the block ends."""
        library, function = self.library, "sx_bls_key_set_tag"
        if self.tag is None:
            yield lambda key: key
            return
        tag, size = with_size(self.tag, "the tag")
        if not library.has_memory:
            yield lambda key: library.make(function, key, tag, size, c_type="sx_bls_key").value
            return

        def tagged(key: bytes) -> bytes:
            with library.held(key) as address:
                library.succeeded(library.call(function, address, place, size).value)
                return library.machine.read(address, len(key))

        with library.held(tag) as place:
            yield tagged

    @contextmanager
    def _claims(self, rows: Sequence[tuple[bytes, bytes]]) -> Iterator[Fields]:
        if self.tag is not None and not self.library.has_memory:
            raise InputError(
                "the firmware takes your own tag only for one message. Run this without --port"
            )
        with self._tagging() as tagged:
            yield _array([(tagged(key), message) for key, message in rows])

    @contextmanager
    def _stream(self, meter: Meter, owner: bytes, message: Message) -> Iterator[tuple[int, int]]:
        """The addresses of a key or secret, and of its stream, which starts with an sx_hash."""
        with (
            self._tagging() as tagged,
            self.library.held(tagged(owner)) as address,
            self.library.room("sx_bls_stream") as stream,
        ):
            meter(self.library.operate("sx_bls_stream_start", stream, address))
            feed(self.library, meter, stream, message)
            yield address, stream


def is_uncompressed(point: bytes, compressed_size: int) -> bool:
    """In G1 it has the size of a compressed point of G2, and the top bit tells them apart."""
    return len(point) == 2 * compressed_size > 0 and not point[0] & 0x80


def draft_tag(curve: Curve, scheme: Scheme, form: Form, *, of_proofs: bool = False) -> str:
    suite = suite_id(curve, 2 if form == "min-key" else 1)
    return f"BLS_{'POP' if of_proofs else 'SIG'}_{suite}{_TAG_ENDINGS[scheme]}"


def _checked_tag(tag: Data, name: str) -> bytes:
    if not (data := as_bytes(tag, name)):
        raise InputError(f"{name} is empty")
    if len(data) > _MAX_TAG_BYTES:
        raise InputError(f"{name} has {len(data):,} bytes, and the limit is {_MAX_TAG_BYTES:,}")
    return data


def _array(claims: Sequence[tuple[bytes, bytes]]) -> Fields:
    rows: list[dict[str, int | bytes]]
    rows = [{"key": key, "message": text, "message_size": len(text)} for key, text in claims]
    return Fields.of("sx_bls_claim", *rows)


def _listed(claims: Claims) -> list[tuple[Key, bytes]]:
    return [(key, as_bytes(text, "a message")) for key, text in as_pairs(claims, "the claims")]
