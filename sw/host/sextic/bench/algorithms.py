"""Times rival algorithms, and checks every result against the reference model."""

import random
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from statistics import mean

from sextic.backends import open_library
from sextic.bench.contenders import PAIRINGS, SECTIONS, Contender
from sextic.bench.figures import Measured, Rows
from sextic.errors import SexticError
from sextic.library import Library, Out, StatusError
from sextic.library.context import Fields
from sextic.library.groups import SCRATCH_BYTES, Points
from sextic.machine import Timed
from sextic.reference import CURVES, Curve
from sextic.reference.curve import Point
from sextic.toolchain.firmware.library import FIRMWARE, Variant
from sextic.toolchain.progress import progress

SOURCES = FIRMWARE / "bench"
PAIRING_SECTION = "Pairings"
THRESHOLDS = "bases from which the library takes buckets"  # its row among the figures
TABLE_BYTES = 96 * 1024  # for a variant's table. The library's own methods get SCRATCH_BYTES

_DISTINCT_BASES = 16  # longer sums repeat them, which only complete formulas are given
_GROUPS = ("g1", "g2")  # in the order of sx_group
_CYCLE_LIMIT = 5_000_000_000
_NO_ROOM = ("SX_ERR_LENGTH", "SX_ERR_ACCEL_TOO_SMALL")


class WrongResult(SexticError):
    exit_status = 1


@dataclass(frozen=True)
class Row:
    """`cycles` is None on native, and where the table does not fit."""

    backend: str
    section: str
    label: str
    subject: str  # "g1" or "g2"; for a pairing "miller_loop" or "pairing"
    cached: bool = False
    cycles: int | None = None
    fits: bool = True


@dataclass(frozen=True)
class Results:
    curve: Curve
    rows: list[Row]
    # By backend and group: the bases from which multi_mul_vartime takes buckets, or 0 for never.
    thresholds: dict[tuple[str, str], int]


def variant() -> Variant:
    return Variant(
        defines=("SX_WITH_OTHER_PAIRINGS=1",),
        sources=sorted(SOURCES.glob("*.c")),
        exports=("bench_multiply", "bench_bucket_threshold", "bench_affine_miller"),
    )


def measure(curve: Curve, backends: Sequence[str]) -> Results:
    results = Results(curve, [], {})
    for backend in backends:
        with closing(Bench(backend, curve)) as bench:
            for section, contenders in SECTIONS.items():
                with progress(f"{section}: {curve.name} on {backend}"):
                    for contender in contenders:
                        results.rows.extend(bench.multiplication(section, contender))
            with progress(f"{PAIRING_SECTION}: {curve.name} on {backend}"):
                for kind in PAIRINGS:
                    results.rows.extend(bench.pairing(kind))
            for group in ("g1", "g2"):
                results.thresholds[backend, group] = bench.bucket_threshold(group)
    return results


def study() -> Measured:
    """What `make algorithms` records."""
    results = measure(CURVES["bn254n"], ["m33"])
    thresholds = {group: bases for (_, group), bases in results.thresholds.items()}
    return {"algorithms": as_figures(results.rows) | {THRESHOLDS: thresholds}}


def as_figures(rows: Iterable[Row]) -> Rows:
    figures: Rows = {}
    for row in rows:
        cells = figures.setdefault(row.label, {"section": row.section})
        cells[row.subject + " cached" * row.cached] = row.cycles
    return figures


def from_figures(figures: Rows) -> Results:
    """The results that `study` recorded."""
    rows = [
        Row("m33", cells["section"], label, name.split()[0], "cached" in name, n, n is not None)
        for label, cells in figures.items()
        for name, n in cells.items()
        if label != THRESHOLDS and name != "section"
    ]
    thresholds = {("m33", group): bases for group, bases in figures[THRESHOLDS].items()}
    return Results(CURVES["bn254n"], rows, thresholds)


class Bench:
    """The library and the variants on one backend."""

    def __init__(self, backend: str, curve: Curve) -> None:
        self._backend, self._curve = backend, curve
        self._library: Library = open_library(
            backend, curve.name, variant=variant(), cycle_limit=_CYCLE_LIMIT
        )
        # One lasting allocation, so that a call finds the table that the call before it left.
        self._memory = self._library.machine.allocate(TABLE_BYTES)
        self._base = cache(self._decode_base)
        self._scalar = cache(self._library.scalars)

    def close(self) -> None:
        self._library.close()

    def multiplication(self, section: str, contender: Contender) -> Iterator[Row]:
        # An accelerator inverts by a long power, which says all there is to say of affine points.
        if self._backend == "accel" and contender.coordinates == "AFFINE":
            return
        for group in contender.groups:
            self._library.restart()  # with every routine forgotten, those to come all fit
            for table in contender.tables:
                row = partial(Row, self._backend, section, contender.label, group)
                try:
                    yield row(table == "cached", self._average(contender, group, table == "cached"))
                except StatusError as error:
                    if error.name not in _NO_ROOM:
                        raise
                    yield row(table == "cached", fits=False)

    def _average(self, contender: Contender, group: str, cached: bool) -> int | None:
        points: Points = getattr(self._library, group)
        compute = self._computation(contender, points)
        bases = [self._base(group, i % _DISTINCT_BASES) for i in range(contender.bases)]

        def terms(sample: int) -> list[tuple[bytes, bytes]]:
            scalars = _scalars(self._curve, sample, contender.bases)
            return list(zip(bases, map(self._scalar, scalars), strict=True))

        if cached or self._backend == "accel":  # leaves the table, and records the routines
            compute(terms(0)[:_DISTINCT_BASES], False)
        cycles = []
        for sample in range(contender.samples):
            result = compute(terms(sample), cached)
            expected = _sum(self._curve, group, sample, contender.bases)
            self._check(points.integers(result.value) == expected, f"{contender.label} on {group}")
            cycles.append(result.cycles or 0)
        return round(mean(cycles)) or None

    def _computation(
        self, contender: Contender, points: Points
    ) -> Callable[[list[tuple[bytes, bytes]], bool], Timed[bytes]]:
        match contender.method:
            case "mul":
                return lambda terms, _: points.mul(*terms[0])
            case "multi_mul" | "multi_mul_vartime":
                vartime = contender.method.endswith("vartime")
                return lambda terms, _: points.multi_mul(terms, vartime=vartime)
            case "table_mul":
                table = points.table(self._base(points.name, 0)).value
                return lambda terms, _: points.table_mul(table, terms[0][1])
        return partial(self._run_variant, contender, points.name)

    def _run_variant(
        self, contender: Contender, group: str, terms: list[tuple[bytes, bytes]], cached: bool
    ) -> Timed[bytes]:
        names = contender.method, contender.coordinates
        method, coordinates = (self._library.abi_word(f"BENCH_{name}") for name in names)
        plan = struct.pack(
            "<6I",
            _GROUPS.index(group),
            method,
            coordinates,
            contender.width,
            contender.split,
            cached,
        )
        bases, scalars = (b"".join(column) for column in zip(*terms, strict=True))
        size = SCRATCH_BYTES if contender.method.startswith("LIBRARY") else TABLE_BYTES
        scratch = Fields([self._memory, size // 4])
        return self._library.make(
            "bench_multiply", plan, bases, scalars, len(terms), scratch, c_type=f"sx_{group}"
        )

    def bucket_threshold(self, group: str) -> int:
        count, scratch = Out(4), Fields([self._memory, SCRATCH_BYTES // 4])
        self._library.operate("bench_bucket_threshold", count, _GROUPS.index(group), scratch)
        return int.from_bytes(count.data, "little")

    def pairing(self, kind: str) -> Iterator[Row]:
        """The Miller loop, and that with the final exponentiation as a second call."""
        library, curve = self._library, self._curve

        def pair(p: bytes, q: bytes) -> tuple[Timed[bytes], Timed[bytes]]:
            if kind == "affine":
                loop = library.make("bench_affine_miller", p, q, c_type="sx_miller")
            elif kind == "optimal":
                loop = library.miller_loop([(p, q)])
            else:
                loop = library.miller_loop([(p, q)], "tate" if kind == "tate" else "ate")
            return loop, library.final_exponentiation(loop.value)

        library.restart()
        _, warm_up = pair(library.g1.generator(), library.g2.generator())
        loop, value = pair(self._base("g1", 0), self._base("g2", 0))
        # The other pairings are other maps, so they are held to being bilinear and non-degenerate.
        unit = library.gt.integers(warm_up.value) or ()
        if kind in ("optimal", "affine"):
            unit = _pairing_of_generators(curve)
        expected = curve.gt_pow(_logarithm(curve, 0) ** 2 % curve.r, unit)
        self._check(library.gt.integers(value.value) == expected != unit, PAIRINGS[kind])

        row = partial(Row, self._backend, PAIRING_SECTION, PAIRINGS[kind])
        yield row("miller_loop", cycles=loop.cycles)
        yield row("pairing", cycles=loop.cycles and loop.cycles + (value.cycles or 0))

    def _decode_base(self, group: str, index: int) -> bytes:
        points: Points = getattr(self._library, group)
        return points(_multiple(self._curve, group, _logarithm(self._curve, index))).value

    def _check(self, right: bool, what: str) -> None:
        if not right:
            raise WrongResult(f"{what} gives a wrong result ({self._curve.name}, {self._backend})")


def _logarithm(curve: Curve, base: int) -> int:
    """Each base is a known multiple of the generator, so that any sum is one too."""
    return random.Random(f"base {base % _DISTINCT_BASES}").randrange(1, curve.r)


def _scalars(curve: Curve, sample: int, count: int) -> list[int]:
    generator = random.Random(f"scalars {sample}")
    return [generator.randrange(1, curve.r) for _ in range(count)]


@cache
def _multiple(curve: Curve, group: str, k: int) -> Point:
    return curve.g1_mul(k, curve.g1) if group == "g1" else curve.g2_mul(k, curve.g2)


def _sum(curve: Curve, group: str, sample: int, count: int) -> Point:
    scalars = enumerate(_scalars(curve, sample, count))
    return _multiple(curve, group, sum(k * _logarithm(curve, i) for i, k in scalars) % curve.r)


@cache
def _pairing_of_generators(curve: Curve) -> tuple[int, ...]:
    return curve.pairing(curve.g1, curve.g2)
