"""The kernels on 64-bit limbs and on NEON, and NEON's other forms, against Python's integers."""

import platform
from contextlib import ExitStack, closing
from functools import cache
from itertools import product

import pytest

from sextic.bench.kernels import FORMS
from sextic.generate.bounds import MAX_FACTOR, MAX_TERMS, Estimator
from sextic.machine.native import NativeMachine
from sextic.machine.user import UserMachine
from sextic.reference import CURVES
from sextic.reference.fields import words_for
from sextic.toolchain.firmware.library import Variant, native_library
from support.checks import kernels
from support.cortex_a import ARCHITECTURES, FEW, KERNEL_FIELD, with_forms

# One curve for each width, and one of FEW where there is a choice.
WIDTHS = {words_for(CURVES[name].p): name for name in [*CURVES, *FEW]}


def moduli(n):
    """A curve's, the largest, one with long carries, and one that leaves the top word empty."""
    top = 2 ** (32 * n - 2)
    return [CURVES[WIDTHS[n]].p, top - 1, top - 2 ** (16 * n) + 1, 2 ** (32 * n - 33) + 1]


def on_each_width(*places):
    cases = [
        pytest.param(place, n, marks=[] if place == "native" or name in FEW else pytest.mark.slow)
        for place, (n, name) in product(places, WIDTHS.items())
    ]
    return pytest.mark.parametrize(("place", "n"), cases)


@pytest.fixture(scope="module")
def machines():
    with ExitStack() as stack:
        started = {}

        @cache
        def get(place, n):
            if place == "native":
                if platform.machine() not in ("x86_64", "aarch64"):
                    pytest.skip("this host has no kernels on 64-bit limbs")
                return NativeMachine(native_library(Variant(sources=[KERNEL_FIELD])))
            key = place, WIDTHS[n] in FEW
            if key not in started:
                machine = UserMachine(place, with_forms(WIDTHS[n]))
                started[key] = stack.enter_context(closing(machine))
            return started[key]

        yield get


class Kernels(kernels.Kernels):
    """A set of them, beside the scalar kernels of that place."""

    def __init__(self, machine, place, kind, p):
        self.pointer_words = 1 if place == "armv7" else 2
        super().__init__(machine, p, None if place == "armv7" else p - 1)
        scalar = self.n if place == "armv7" else f"wide_{self.n}"
        self.set = scalar if kind == "scalar" else f"{kind}_{self.n}"
        if self.set != self.n:
            self.most = p - 1
        sums = (machine.symbol(f"sx_fp_{name}_{scalar}") for name in ("add", "sub"))
        self.field = machine.call("kernel_field", self.table, *sums).value

    def function(self, name):
        return f"bench_{self.set}" if name == "twin_dot" else super().function(name)


def each_modulus(machines, place, kind, n):
    machine = machines(place, n)
    for p in moduli(n):
        if place != "armv7" or Estimator(p).holds():
            k = Kernels(machine, place, kind, p)
            yield k
            machine.release(k.first)


@on_each_width("native", *ARCHITECTURES)
def test_scalar_kernels(machines, place, n):
    for k in each_modulus(machines, place, "scalar", n):
        kernels.sums_of_every_two_edges(k)
        for factor in range(1, MAX_FACTOR + 1):
            (a,), (b,) = k.element(1), k.element(1)
            k.check("fp_add_scaled", [a + factor * b], [[a], [b]], factor, in_place=factor % 3)
            k.check("fp_sub_scaled", [a - factor * b], [[a], [b]], factor, in_place=factor % 3)
        kernels.products_in_fp(k)
        kernels.products_in_fp2(k)
        kernels.sums_of_products(k, "fp_dot", 1)
        kernels.sums_of_products(k, "fp2_dot", 2)
        kernels.lookup_finds_every_entry(k)


@on_each_width(*ARCHITECTURES)
def test_neon_kernels(machines, place, n):
    for k in each_modulus(machines, place, "neon", n):
        kernels.products_in_fp2(k)
        kernels.sums_of_products(k, "fp2_dot", 2)


@on_each_width(*ARCHITECTURES)
@pytest.mark.parametrize("form", FORMS)
def test_forms(machines, place, n, form):
    for k in each_modulus(machines, place, form.lower(), n):
        ones = 2 ** (k.limit.bit_length() - 1) - 1
        for terms in range(1, 2 * MAX_TERMS + 1):
            extremes = [[k.limit, ones] * 2 * terms, [0, k.limit] * 2 * terms]
            for trial, values in enumerate(extremes + [k.element(4 * terms) for _ in range(4)]):
                factors = [[value] for value in values]
                expected = [*k.dot(factors[0::2]), *k.dot(factors[1::2])]
                k.check("twin_dot", expected, factors, terms, in_place=trial % 3)
