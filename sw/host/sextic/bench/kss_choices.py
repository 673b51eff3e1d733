"""The Miller loops and splits that the KSS curves could use, from sw/firmware/bench/kss."""

from functools import partial

from sextic.bench.operations import Call, Group, Operation, element, scalar
from sextic.library import Library
from sextic.machine import Timed
from sextic.reference import Curve
from sextic.toolchain.firmware.library import FIRMWARE, Variant

VARIANT = Variant(
    sources=sorted((FIRMWARE / "bench" / "kss").glob("*.c")),
    exports=("bench_kss_miller", "bench_kss_mul_g2", "bench_kss_mul_gt"),
)
LOOPS = {
    "projective": "BENCH_PROJECTIVE_LOOP",
    "sparse": "BENCH_SPARSE_LOOP",
    "pseudo-sparse": "BENCH_PSEUDO_SPARSE_LOOP",
}
# The power of p by which each splits a scalar. 0 stands for u.
SPLITS = {
    "kss16_339": {"2 parts, by p^4": 4, "4 parts, by p^2": 2, "8 parts, by p": 1},
    "kss18_508": {"6 parts, by u": 0, "6 parts, by p": 1},
}
_MULS: tuple[tuple[str, Group], ...] = (("g2_mul", "g2"), ("gt_exp", "gt"))


def miller_loop(library: Library, loop: str, p: bytes, q: bytes) -> Timed[bytes]:
    return library.make("bench_kss_miller", p, q, library.abi_word(LOOPS[loop]), c_type="sx_miller")


def mul(library: Library, power: int, group: str, base: bytes, k: bytes) -> Timed[bytes]:
    """In "g2" or "gt". Keep to one power on a library that has an accelerator."""
    return library.make(f"bench_kss_mul_{group}", base, k, power, c_type=f"sx_{group}")


def _loop(loop: str, library: Library, _: Curve) -> Call:
    return partial(miller_loop, library, loop, element(library, "g1"), element(library, "g2"))


def _mul(power: int, group: Group, library: Library, _: Curve) -> Call:
    return partial(mul, library, power, group, element(library, group), scalar(library))


def operations(curve: str) -> list[Operation]:
    """Each has the name of the library's operation that it stands for, and its way as its label."""
    loops = [Operation("miller_loop", way, partial(_loop, way), VARIANT) for way in LOOPS]
    return loops + [
        Operation(name, way, partial(_mul, power, group), VARIANT)
        for way, power in SPLITS[curve].items()
        for name, group in _MULS
    ]
