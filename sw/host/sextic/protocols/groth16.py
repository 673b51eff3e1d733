"""Groth16 verification by the C library.

Points are `(x, y)`, `(x0, x1, y0, y1)` or None. A key for which anyone can forge proofs raises
InputError, unless Verifier is given `allow_forgeable_key=True`.

With gnark's commitments, a Key's `commitment_base` is gnark's G, and each Commitment comes from
GSigmaNeg and PublicAndCommitmentCommitted. A Proof's `knowledge` is CommitmentPok.
"""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from sextic.api import api
from sextic.errors import InputError
from sextic.library import Library, Out
from sextic.library.context import Argument, converted
from sextic.library.groups import Points, as_point, scratch_of
from sextic.library.operands import as_integer, in_order, instance
from sextic.protocols.verdicts import Verdict, reworded, verdict
from sextic.reference import Point

__all__ = ["Commitment", "Key", "Proof", "Verifier"]

FORGEABLE = (
    "anyone can forge proofs for this key, as two of its beta, gamma and delta are equal or "
    "opposite. A set-up with no phase 2 contribution leaves gamma equal to delta"
)
VOID = "anyone can forge a proof for these inputs, as with them the key's IC adds up to infinity"
UNBOUND = (
    "anyone can forge commitments for this key, as two of the points that check them are equal or "
    "opposite"
)
ADVICE = "For a test, pass allow_forgeable_key=True"
MAX_COMMITMENTS = api().value("SX_GROTH16_MAX_COMMITMENTS")


@dataclass(frozen=True)
class Commitment:
    """What a key of gnark's says of one commitment."""

    scaled_base: Point  # -sigma times the key's commitment_base: gnark's GSigmaNeg
    hashed: Sequence[int]  # positions from 1, in the inputs and then the earlier commitments


@dataclass(frozen=True)
class Key:
    alpha: Point
    beta: Point
    gamma: Point
    delta: Point
    ic: Sequence[Point]  # one more than there are public inputs and commitments
    commitment_base: Point = None  # in G2
    commitments: Sequence[Commitment] = ()

    @property
    def input_count(self) -> int:
        return len(self.ic) - 1 - len(self.commitments)

    def encode(self, library: Library) -> bytes:
        """What sx_groth16_key_load() reads, in SX_FORMAT_RAW."""
        g1, g2 = library.g1, library.g2
        points = [(g1, self.alpha), (g2, self.beta), (g2, self.gamma), (g2, self.delta)]
        return _raw(library, [*points, *((g1, point) for point in self.ic)])

    def encode_commitments(self, library: Library) -> bytes:
        """The commitment key of sextic/groth16_commitments.h."""
        points = [self.commitment_base, *(each.scaled_base for each in self.commitments)]
        lists = (list(in_order(each.hashed, "the positions")) for each in self.commitments)
        return (
            _numbers(library, len(self.commitments))
            + _raw(library, [(library.g2, point) for point in points])
            + b"".join(_numbers(library, len(positions), *positions) for positions in lists)
        )


@dataclass(frozen=True)
class Proof:
    a: Point
    b: Point
    c: Point
    commitments: Sequence[Point] = ()
    knowledge: Point = None  # of the commitments: gnark's CommitmentPok

    def encode(self, library: Library) -> bytes:
        """What the C verifier reads, in SX_FORMAT_RAW."""
        g1, commitments = library.g1, list(in_order(self.commitments, "the commitments"))
        plain = _raw(library, [(g1, self.a), (library.g2, self.b), (g1, self.c)])
        if not commitments:
            return plain
        points = [(g1, point) for point in (*commitments, self.knowledge)]
        return plain + _numbers(library, len(commitments)) + _raw(library, points)


class _PlacedKey:
    """An sx_groth16_key and its arrays, which are copied into the machine for each use."""

    def __init__(
        self, library: Library, count: int, load: str, encoded: bytes, lines: bool
    ) -> None:
        self._machine, self._count, self._word = library.machine, count, library.pointer_bytes
        head = len(api().types["sx_groth16_key"].members) * self._word  # the public ones
        self._bases = bytes(self._count * library.sizeof("sx_g1"))
        self._lines = bytes(2 * library.sizeof("sx_g2_lines") if lines else 0)
        self._private = bytes(library.sizeof("sx_groth16_key") - head)
        with ExitStack() as memory:
            address, bases, tables = self._place(memory)
            form = library.constant("SX_FORMAT_RAW")
            self.setup = library.operate(load, address, form, encoded, len(encoded))
            self._bases = self._machine.read(bases, len(self._bases))
            self._lines = self._machine.read(tables, len(self._lines))
            self._private = self._machine.read(address + head, len(self._private))

    def argument(self, memory: ExitStack) -> Argument:
        return self._place(memory)[0]

    def _place(self, memory: ExitStack) -> tuple[int, int, int]:
        """Copies the key into the machine. Returns its address, and those of its two arrays."""
        machine = self._machine

        def put(data: bytes) -> int:
            address = machine.allocate(len(data))
            memory.callback(machine.release, address)
            machine.write(address, data)
            return address

        bases, lines = put(self._bases), put(self._lines)
        members = self._count, bases, lines if self._lines else 0
        head = b"".join(member.to_bytes(self._word, "little") for member in members)
        return put(head + self._private), bases, lines


class _RemoteKey:
    """The same on a board, whose firmware places the arrays."""

    def __init__(
        self, library: Library, count: int, load: str, encoded: bytes, lines: bool
    ) -> None:
        function = f"{load}_lined" if lines else load
        form = library.constant("SX_FORMAT_RAW")
        self._key = library.make(
            function, count, form, encoded, len(encoded), c_type="sx_groth16_key"
        )
        self.setup = converted(self._key, lambda _: None)

    def argument(self, _: ExitStack) -> Argument:
        return self._key.value


class Verifier:
    """A key, checked and prepared once. `lines` trades two tables of memory for speed."""

    def __init__(
        self, library: Library, key: Key, *, lines: bool = True, allow_forgeable_key: bool = False
    ) -> None:
        key = replace(instance(key, Key, "the key"), ic=list(in_order(key.ic, "IC")))
        listed = in_order(key.commitments, "the commitments")
        key = replace(key, commitments=[instance(c, Commitment, "a commitment") for c in listed])
        if key.input_count < 0:
            raise library.refusal("SX_ERR_LENGTH")
        kind = _PlacedKey if library.has_memory else _RemoteKey
        allowed = instance(allow_forgeable_key, bool, "allow_forgeable_key")
        load = "sx_groth16_key_load_forgeable" if allowed else "sx_groth16_key_load"
        with reworded("SX_ERR_FORGEABLE_KEY", f"{FORGEABLE}. {ADVICE}"):
            self._key = kind(library, len(key.ic) - 1, load, key.encode(library), lines)
        self._library, self.setup = library, self._key.setup
        self._function, self._commitment_key = "sx_groth16_verify_vartime", list[Argument]()
        if key.commitments:
            self._admit_commitments(key.encode_commitments(library))

    def _admit_commitments(self, encoded: bytes) -> None:
        self._function = "sx_groth16_commitments_verify_vartime"
        self._commitment_key = [encoded, len(encoded)]
        with ExitStack() as memory, reworded("SX_ERR_FORGEABLE_KEY", f"{UNBOUND}. {ADVICE}"):
            key = self._key.argument(memory)
            self._library.operate("sx_groth16_commitments_check_key", key, *self._commitment_key)

    def verify(self, inputs: Sequence[int], proof: Proof) -> Verdict:
        """Whether the proof is valid. A bad point or input is an error instead."""
        library, encoded = self._library, instance(proof, Proof, "the proof").encode(self._library)
        inputs = [as_integer(value, "a public input") for value in in_order(inputs, "the inputs")]
        scalars = b"".join(self._scalar(value, index) for index, value in enumerate(inputs, 1))
        with ExitStack() as memory:
            result = library.call(
                self._function,
                library.context,
                self._key.argument(memory),
                *self._commitment_key,
                scalars,
                len(inputs),
                library.constant("SX_FORMAT_RAW"),
                encoded,
                len(encoded),
                scratch_of(),
            )
        with reworded("SX_ERR_FORGEABLE_KEY", f"{VOID}. {ADVICE}"):
            return verdict(library, result, "SX_ERR_PROOF")

    def _scalar(self, value: int, index: int) -> bytes:
        library, size = self._library, self._library.scalar_bytes
        out = Out(library.sizeof("sx_scalar"))
        if 0 <= value < 256**size:
            encoded = value.to_bytes(size, "big")
            status = library.call("sx_scalar_decode", library.context, out, encoded, size).value
            if library.succeeded(status, unless="SX_ERR_RANGE"):
                return out.data
        cause = "negative" if value < 0 else "not below the group order r"
        raise InputError(f"public input {index} is out of range: it is {cause}")


def _numbers(library: Library, *numbers: int) -> bytes:
    values = [as_integer(number, "a position") for number in numbers]
    if not all(0 <= value < 2**32 for value in values):
        raise library.refusal("SX_ERR_RANGE")
    return b"".join(value.to_bytes(4, "big") for value in values)


def _raw(library: Library, points: Sequence[tuple[Points, Point]]) -> bytes:
    """Joins points, each given with its group."""
    width, values = library.field_bytes, list[int]()
    for group, given in points:
        point = as_point(given)
        count = group.size("raw") // width
        if point is not None and len(point) != count:
            raise library.refusal("SX_ERR_LENGTH")
        if point is not None and not any(point):  # its bytes would mean infinity
            raise library.refusal("SX_ERR_NOT_ON_CURVE")
        values += point or [0] * count
    if not all(0 <= value < 256**width for value in values):
        raise library.refusal("SX_ERR_RANGE")
    return b"".join(value.to_bytes(width, "big") for value in values)
