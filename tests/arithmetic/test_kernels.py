"""Both forms of the UMAAL kernels against Python's integers, over their whole range [0, 9p/8)."""

from dataclasses import replace

import pytest

from sextic.generate.bounds import MAX_FACTOR, Estimator
from sextic.machine.model import ModelMachine
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import FIRMWARE, Variant, m33_image
from support.checks import kernels
from support.checks.kernels import Kernels

# The kernels need no prime. These are the largest and the smallest that eight words may hold.
MODULI = {name: curve.p for name, curve in CURVES.items()}
MODULI |= {"widest": 2**254 - 1, "narrowest": 2**235 + 1}
# One for each shape of the looped form: no loop, a loop, and a loop with a narrow strip after it.
SHAPES = ("bn254n", "bls12_381", "bn462")
CASES = [pytest.param((False, name), id=name) for name in MODULI]
CASES += [
    pytest.param((True, name), id=f"looped-{name}", marks=[pytest.mark.slow] * (name not in SHAPES))
    for name in MODULI
]


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    """By whether their kernels are looped. They hold nothing else."""
    sources = sorted((FIRMWARE / "src" / "generated").glob("umaal_*.S"))
    flags = [f"-I{FIRMWARE / 'include'}", f"-I{FIRMWARE / 'src'}", "-Wl,--no-gc-sections"]
    kernels_alone = Variant(sources=sources, flags=flags, root=tmp_path_factory.mktemp("kernels"))
    images = (
        m33_image(None, replace(kernels_alone, defines=[f"SX_KERNELS_IN_FLASH={flag}"]))
        for flag in (0, 1)
    )
    return [ModelMachine(image) for image in images]


@pytest.fixture(params=CASES)
def k(request, machines):
    looped, name = request.param
    machine = machines[looped]
    assert ("sx_plain_add_8" in machine._image.functions.values()) == looped
    assert Estimator(MODULI[name]).holds()
    kernels = Kernels(machine, MODULI[name])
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
