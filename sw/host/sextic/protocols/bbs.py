"""BBS signatures and their selective-disclosure proofs: the CFRG draft's BLS12-381-SHA-256.

Verifiers return a false Verdict for any key, signature or proof of a right size that is not valid.
They raise Refused for a wrong size, and for indexes that are out of order or out of range.

>>> from sextic.backends import open_library
>>> bbs = Bbs(open_library("native", "bls12_381"))
>>> issuer, messages = bbs.generate().value, ["serial=1093", "model=T2"]
>>> signature = bbs.sign(issuer.secret, messages, header="fleet-7").value
>>> credential = bbs.credential(issuer.public, messages, signature, header="fleet-7").value
>>> proof = bbs.prove(credential, [1], presentation_header="nonce-52").value
>>> headers = {"header": "fleet-7", "presentation_header": "nonce-52"}
>>> bool(bbs.verify_proof(issuer.public, [1], ["model=T2"], proof, **headers))
True
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from sextic.api import api
from sextic.errors import InputError
from sextic.library import Library, Out, Refused
from sextic.library.context import Argument, Fields, converted
from sextic.library.operands import Data, as_bytes, as_integer, in_order, instance, with_size
from sextic.machine import Timed
from sextic.protocols import randomness
from sextic.protocols.bls import KeyPair
from sextic.protocols.costs import Meter
from sextic.protocols.randomness import SYSTEM, Entropy
from sextic.protocols.verdicts import Verdict, judge

__all__ = ["Bbs"]

CIPHERSUITE = "BLS12-381-SHA-256"
SECRET_BYTES, KEY_BYTES, SIGNATURE_BYTES, MAX_MESSAGES = (
    api().value(f"SX_BBS_{name}")
    for name in ("SECRET_BYTES", "KEY_BYTES", "SIGNATURE_BYTES", "MAX_MESSAGES")
)
POINT_BYTES, SCALAR_BYTES = 48, 32
_LEAST_PROOF_BYTES = 3 * POINT_BYTES + 4 * SCALAR_BYTES
_BLINDING_SCALARS = 5  # that a proof draws, besides one for each hidden message


@dataclass(eq=False)
class PreparedKey:
    """A checked key, as an sx_bbs_key of that library while its tables last."""

    library: Library
    encoded: bytes
    struct: bytes | None


@dataclass(frozen=True, eq=False)
class Credential:
    """A verified signature, as an sx_bbs_credential of that library."""

    library: Library
    struct: bytes = field(repr=False)
    messages: list[bytes] = field(repr=False)


Key = Data | PreparedKey


@dataclass(frozen=True)
class Bbs:
    library: Library

    def __post_init__(self) -> None:
        library = instance(self.library, Library, "the library")
        if library.has_memory and (
            library.call("sx_curve_find", b"bls12_381\0").value != library.descriptor
        ):
            raise InputError(f"BBS needs a library on bls12_381, the curve of {CIPHERSUITE}")

    def generate(self, entropy: Entropy | None = SYSTEM) -> Timed[KeyPair]:
        return self._key_pair("generate", randomness.source(self.library, entropy, size=32))

    def derive(self, material: Data, info: Data = b"", tag: Data | None = None) -> Timed[KeyPair]:
        """KeyGen, in which `info` is key_info and `tag` is key_dst."""
        seed = _sized("material", material) | _sized("info", info)
        seed |= {} if tag is None else _sized("tag", tag)
        return self._key_pair("derive", Fields.of("sx_bbs_seed", seed))

    def key_pair(self, secret: Data) -> Timed[KeyPair]:
        return self._key_pair("secret_decode", *with_size(secret, "the secret key"))

    @contextmanager
    def prepared(self, key: Data, *, header: Data = b"", count: int = 0) -> Iterator[PreparedKey]:
        """Checks a key, and stores tables that last until the block ends. Raises Refused.

        They help most with proofs on `count` messages under that header.
        """
        if not 0 <= (count := as_integer(count, "the count")) <= MAX_MESSAGES:
            raise InputError(f"the count must be from 0 to {MAX_MESSAGES:,}")
        usual = *with_size(header, "the header"), count
        library, encoded = self.library, as_bytes(key, "the public key")
        struct = self._key(Meter(), encoded)
        with library.held(struct) as address, library.room("sx_bbs_tables") as tables:
            library.operate("sx_bbs_key_prepare", address, tables, *usual)
            ready = PreparedKey(library, encoded, library.machine.read(address, len(struct)))
            try:
                yield ready
            finally:
                ready.struct = None

    def sign(self, secret: Data, messages: Sequence[Data], *, header: Data = b"") -> Timed[bytes]:
        """The cost leaves out computing the public half, which firmware does once."""
        content = _content(header, _listed(messages))
        signer = self.library.make("sx_bbs_secret_decode", *with_size(secret, "the secret key"))
        return self._output(SIGNATURE_BYTES, "sign", signer.value, content)

    def verify(
        self, key: Key, messages: Sequence[Data], signature: Data, *, header: Data = b""
    ) -> Verdict:
        """In variable time. For messages that are to stay hidden, use `credential`."""
        signed = _content(header, _listed(messages)), *with_size(signature, "the signature")
        return self._verdict("verify_vartime", key, *signed)

    def credential(
        self, key: Key, messages: Sequence[Data], signature: Data, *, header: Data = b""
    ) -> Timed[Credential]:
        """Verifies a signature once for any number of proofs. Raises Refused unless it is valid."""
        meter, listed = Meter(), _listed(messages)
        signed = _content(header, listed), *with_size(signature, "the signature")
        struct = meter(self.library.make("sx_bbs_credential_load", self._key(meter, key), *signed))
        return meter.total(Credential(self.library, struct, listed))

    def prove(
        self,
        credential: Credential,
        indexes: Sequence[int],
        *,
        presentation_header: Data,
        entropy: Entropy | None = SYSTEM,
    ) -> Timed[bytes]:
        """Discloses the messages at those indexes, which count from 0 and must ascend."""
        if instance(credential, Credential, "the credential").library is not self.library:
            raise InputError("the credential was made by another library")
        messages = credential.messages
        shown = checked_indexes(indexes, len(messages))
        hidden = len(messages) - len(shown)
        return self._output(
            _LEAST_PROOF_BYTES + hidden * SCALAR_BYTES,
            "prove",
            credential.struct,
            _array(messages),
            len(messages),
            _presentation(presentation_header, shown),
            randomness.source(self.library, entropy, scalars=_BLINDING_SCALARS + hidden),
        )

    def verify_proof(
        self,
        key: Key,
        indexes: Sequence[int],
        messages: Sequence[Data],
        proof: Data,
        *,
        presentation_header: Data,
        header: Data = b"",
    ) -> Verdict:
        """`messages` are the disclosed ones, one for each index."""
        listed, (data, size) = _listed(messages), with_size(proof, "the proof")
        shown = disclosed_by(data, indexes, len(listed))
        statement = _content(header, listed), _presentation(presentation_header, shown)
        return self._verdict("verify_proof_vartime", key, *statement, data, size)

    def _verdict(self, name: str, key: Key, *arguments: Argument) -> Verdict:
        library = self.library

        def steps(meter: Meter) -> Timed[int]:
            struct = self._key(meter, key)
            return library.call(f"sx_bbs_{name}", library.context, struct, *arguments)

        return judge(library, steps)

    def _output(self, size: int, name: str, *arguments: Argument) -> Timed[bytes]:
        out = Out(size)
        result = self.library.operate(f"sx_bbs_{name}", out, size, *arguments)
        return converted(result, lambda _: out.data)

    def _key_pair(self, name: str, *arguments: Argument) -> Timed[KeyPair]:
        made = self.library.make(f"sx_bbs_{name}", *arguments)
        secret = self._output(SECRET_BYTES, "secret_encode", made.value).value
        public = self._output(KEY_BYTES, "key_encode", made.value).value  # its first member
        return converted(made, lambda _: KeyPair(secret, public))

    def _key(self, meter: Meter, key: Key) -> bytes:
        if isinstance(key, PreparedKey):
            if key.struct and key.library is self.library:
                return key.struct
            key = key.encoded
        return meter(self.library.make("sx_bbs_key_decode", *with_size(key, "the public key")))


def checked_indexes(indexes: Sequence[int], count: int) -> list[int]:
    """The C library refuses the same, but cannot say which index is at fault."""
    shown = [as_integer(index, "an index") for index in in_order(indexes, "the indexes")]
    for before, index in zip([-1, *shown], shown, strict=False):
        if not 0 <= index < count:
            cause = f"is out of range: there are {count} messages, and they count from 0"
        elif index == before:
            cause = "is repeated: the indexes must be in ascending order"
        elif index < before:
            cause = f"is out of order: it follows {before}, and the indexes must ascend"
        else:
            continue
        number = f" {index}" if abs(index) < 2**64 else ""
        raise Refused(f"the disclosed index{number} {cause}", "SX_ERR_DISCLOSURE")
    return shown


def hidden_in(proof: bytes) -> int:
    """How many messages a proof hides, which its size tells."""
    hidden, rest = divmod(len(proof) - _LEAST_PROOF_BYTES, SCALAR_BYTES)
    if hidden < 0 or rest:
        wanted = f"{_LEAST_PROOF_BYTES}, and {SCALAR_BYTES} more for each hidden message"
        raise Refused(f"the proof has {len(proof)} bytes, and needs {wanted}", "SX_ERR_LENGTH")
    return hidden


def disclosed_by(proof: bytes, indexes: Sequence[int], disclosed: int) -> list[int]:
    """Checks the indexes of a proof that comes with so many messages."""
    given, count = list(in_order(indexes, "the indexes")), hidden_in(proof) + disclosed
    if len(given) != disclosed:
        text = f"there are {len(given)} disclosed indexes, but {disclosed} disclosed messages"
        raise Refused(text, "SX_ERR_MISMATCH")
    _check_count(count)
    return checked_indexes(given, count)


def _check_count(count: int) -> None:
    if count > MAX_MESSAGES:
        text = f"there are {count:,} messages, and the limit is {MAX_MESSAGES:,}"
        raise Refused(text, "SX_ERR_LENGTH")


def _listed(messages: Iterable[Data]) -> list[bytes]:
    listed = [as_bytes(message, "a message") for message in in_order(messages, "the messages")]
    _check_count(len(listed))
    return listed


def _sized(name: str, value: Data) -> dict[str, int | bytes | Fields]:
    data, size = with_size(value, f"the {name}")
    return {name: data, f"{name}_size": size}


def _array(messages: list[bytes]) -> Fields:
    rows: list[dict[str, int | bytes]] = [{"bytes": m, "size": len(m)} for m in messages]
    return Fields.of("sx_bbs_message", *rows)


def _content(header: Data, messages: list[bytes]) -> Fields:
    members = _sized("header", header)
    members |= {"messages": _array(messages), "count": len(messages)}
    return Fields.of("sx_bbs_content", members)


def _presentation(header: Data, indexes: list[int]) -> Fields:
    members = _sized("header", header)
    members |= {"indexes": Fields(indexes), "count": len(indexes)}
    return Fields.of("sx_bbs_presentation", members)
