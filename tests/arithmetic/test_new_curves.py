"""A new curve is one table entry: no C, assembly or RTL. A bad entry is refused with its cause."""

import dataclasses
import shutil
from contextlib import closing

import pytest

from sextic import generate
from sextic.backends import BACKENDS, open_library
from sextic.errors import InputError
from sextic.generate import derive
from sextic.generate.bounds import Estimator
from sextic.reference import CURVES, Curve
from sextic.reference.fields import words_for
from sextic.toolchain.firmware.library import FIRMWARE, Variant
from support.checks import encodings, groups
from support.subjects import Subject, in_one_build, refusal, tour

BN222 = Curve("bn222", "bn", u=2**54 + 0x973, b=2, xi_real=1)
# u = 5422 mod 21961, where the short subgroup test has too large a kernel.
BN190 = Curve("bn190", "bn", u=-0x400000FDE257, b=3, xi_real=5)
# The top word of p is empty, which leaves the assembly nothing to estimate a quotient from.
BN192 = Curve("bn192", "bn", u=0x60000000023B, b=12, xi_real=1)
NEW = [BN222, BN190, BN192]


@pytest.fixture(scope="module")
def variant(tmp_path_factory):
    """A copy of the firmware, generated from a table with those entries."""
    repository = tmp_path_factory.mktemp("repository")
    root = repository / "sw" / "firmware"
    for folder in ("include", "src"):
        shutil.copytree(FIRMWARE / folder, root / folder)
    for name, text in generate.files([CURVES["bls12_381"], *NEW]).items():
        file = repository / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return Variant(root=root)


def test_the_entries_reach_what_the_table_does_not():
    assert words_for(BN222.p) not in {words_for(curve.p) for curve in CURVES.values()}
    assert [derive.order_test(curve) for curve in NEW] == [0, 1, 0]  # short, long and short
    assert [Estimator(curve.p).holds() for curve in NEW] == [True, True, False]
    assert (BN222.twist, BN190.twist) == ("D", "M")


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("curve", NEW, ids=lambda curve: curve.name)
def test_a_new_curve_pairs(variant, backend, curve):
    with closing(in_one_build(backend, curve.name, variant=variant)) as library:
        on = Subject(library, curve, backend)
        tour(on)
        groups.the_whole_curve(on, "g2")
        encodings.gt_membership(on)


def test_the_long_subgroup_test_refuses_what_the_short_one_would_pass(variant):
    c, small = BN190, 21961
    point = c.g2_mul(c.h2 * c.r // small, c.first_point(2))
    assert point is not None and c.g2_mul(small, point) is None
    with closing(open_library("native", c.name, variant=variant)) as library:
        for outside in (point, c.g2_add(point, c.g2)):
            assert refusal(library.g2, outside) == "SX_ERR_NOT_IN_SUBGROUP"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "BN-222"}, "lower-case C identifier"),
        ({"u": BN222.u + 2}, "p and r prime"),
        ({"u": 2**54 + 2098}, "7 mod 12"),
        ({"xi_real": 0}, "xi_real must be from 1"),
        ({"xi_real": 25}, "xi_real must be from 1"),
        ({"xi_real": 3}, "neither a square nor a cube"),
        ({"b": 1}, "b must give the curve"),
        ({"standard_g1": (1, 1)}, "each generator must have order r"),
        ({"standard_g2": BN222.first_point(2)}, "each generator must have order r"),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else "",
)
def test_a_bad_entry_is_refused(change, cause):
    entry = dataclasses.replace(BN222, **change)
    with pytest.raises(InputError, match=f"curve {entry.name}: .*{cause}"):
        generate.files([entry])
