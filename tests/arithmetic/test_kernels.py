"""The UMAAL kernels against Python's integers, over their whole range [0, 9p/8)."""

from contextlib import closing

import pytest

from sextic.generate.bounds import MAX_FACTOR, Estimator
from sextic.machine.model import ModelMachine
from sextic.reference import CURVES
from sextic.reference.fields import words_for
from sextic.toolchain.firmware.library import Variant, m33_image
from support.checks import kernels
from support.checks.kernels import Kernels

# The kernels need no prime. These are the largest and the smallest that eight words may hold.
MODULI = {name: curve.p for name, curve in CURVES.items()}
MODULI |= {"widest": 2**254 - 1, "narrowest": 2**235 + 1}


@pytest.fixture(scope="module")
def machine():
    """No curve links the Fp2 kernels of the KSS curves' widths, but a new one would."""
    names = ["add", "sub", "add_scaled", "sub_scaled", "add_i", "mul", "sqr", "dot", "mul_fp"]
    kept = [f"sx_fp2_{name}_{words_for(curve.p)}" for name in names for curve in CURVES.values()]
    with closing(ModelMachine(m33_image(None, Variant(exports=kept)))) as machine:
        yield machine


@pytest.fixture(params=MODULI)
def k(request, machine):
    assert Estimator(MODULI[request.param]).holds()
    kernels = Kernels(machine, MODULI[request.param])
    yield kernels
    machine.release(kernels.first)


def test_sums_of_every_two_edges(k):
    kernels.sums_of_every_two_edges(k)


def test_sums_in_fp2(k):
    for trial in range(40):
        a, b, factor = k.element(2), k.element(2), 1 + trial % MAX_FACTOR
        for op, sign in (("add", 1), ("sub", -1)):
            plain, scaled = ([a[j] + sign * m * b[j] for j in (0, 1)] for m in (1, factor))
            k.check(f"fp2_{op}", plain, [a, b], in_place=trial % 2)
            k.check(f"fp2_{op}_scaled", scaled, [a, b], factor, in_place=trial % 2)
        k.check("fp2_add_i", [a[0] - b[1], a[1] + b[0]], [a, b], in_place=trial % 2)


def test_products_in_fp(k):
    kernels.products_in_fp(k)


def test_products_in_fp2(k):
    kernels.products_in_fp2(k)


@pytest.mark.parametrize(("name", "degree"), [("fp_dot", 1), ("fp2_dot", 2)])
def test_sums_of_products(k, name, degree):
    kernels.sums_of_products(k, name, degree)


def test_lookup_finds_every_entry(k):
    kernels.lookup_finds_every_entry(k)


def test_the_bound_refuses_a_top_word_too_short_to_estimate_from():
    assert not Estimator(2**228 + 1).holds()
