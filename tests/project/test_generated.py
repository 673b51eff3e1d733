"""The committed files that are generated, and the arithmetic behind their constants."""

import random
import re

import pytest

from sextic.generate import bench_splits, bounds, derive, files
from sextic.reference import CURVES
from sextic.toolchain.paths import ROOT


def test_nothing_is_stale():
    generated = files()
    stale = [name for name, text in generated.items() if (ROOT / name).read_text() != text]
    assert not stale, "run `make generate`"
    present = (ROOT / "sw/firmware/src/generated").iterdir()
    assert {str(path.relative_to(ROOT)) for path in present} <= set(generated)


def test_the_bounds_are_checked_for_the_limits_that_the_c_uses():
    header = (ROOT / "sw/firmware/src/curve.h").read_text()
    limits = dict(re.findall(r"#define SX_(MAX_\w+) +(\d+)", header))
    assert limits == {"MAX_TERMS": str(bounds.MAX_TERMS), "MAX_FACTOR": str(bounds.MAX_FACTOR)}


@pytest.mark.parametrize("curve", CURVES.values(), ids=CURVES)
def test_parts_recombine_and_fit_their_bits(curve):
    shift = 32 * ((curve.r.bit_length() + 31) // 32 + 1)
    pick = random.Random(curve.name)
    compared = (split for _, split in bench_splits.splits(curve))
    for split in derive.g1_split(curve), derive.g2_split(curve), *compared:
        rounding, limit = split.rounding(shift), 2 ** (split.bits - 1)
        for k in [0, 1, curve.r - 1, *(pick.randrange(curve.r) for _ in range(200))]:
            parts = [k] + [0] * (split.dimension - 1)
            for g, vector in zip(rounding, split.basis, strict=True):
                nearest = (k * g + 2 ** (shift - 1)) >> shift
                parts = [c - nearest * v for c, v in zip(parts, vector, strict=True)]
            assert sum(c * split.x**j for j, c in enumerate(parts)) % curve.r == k
            assert all(-limit <= c < limit for c in parts)
        assert split.bits <= curve.r.bit_length() / split.dimension + (2 if curve.k == 12 else 4)


def test_digits_add_up():
    for k in range(-300, 300):
        for digits in (derive.signed_digits(k, width) for width in (2, 3, 4)):
            assert sum(d << i for i, d in enumerate(reversed(digits))) == k
