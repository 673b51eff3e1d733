"""The accelerator's model, which the benches trust, against plain modular arithmetic."""

import itertools

import pytest

from sextic.accel.isa import Op, encode
from sextic.accel.model import Model, Shape

# Words of 4 bits make R = 256, so that every product is exact as a Python complex.
TINY = Shape(word_bits=4, max_words=2, registers=4, max_terms=3, program_depth=1)

FORMULAS = {
    Op.MOV: lambda a, b: a,
    Op.ADD: lambda a, b: a + b,
    Op.SUB: lambda a, b: a - b,
    Op.NEG: lambda a, b: -a,
    Op.CONJ: lambda a, b: a.conjugate(),
    Op.MULXI: lambda a, b: a + 1j * b,
    Op.REAL: lambda a, b: a.real,
    Op.IMAG: lambda a, b: a.imag,
    Op.MUL: lambda a, b: a * b,
    Op.SQR: lambda a, b: a * a,
    Op.MULFP: lambda a, b: a * b.real,
}


def assert_represents(model, element, exact, scale):
    p = model.modulus
    for half, wanted in zip(element, (exact.real, exact.imag), strict=True):
        assert -p <= half < p
        assert (half * scale - int(wanted)) % p == 0


@pytest.mark.parametrize("op", FORMULAS, ids=lambda op: op.name)
@pytest.mark.parametrize("p", [3, 63])
def test_results_are_congruent_and_in_range(op, p):
    model = Model(TINY, 2, p)
    scale = model.radix if op in (Op.MUL, Op.SQR, Op.MULFP) else 1
    halves = {-p, 1 - p, -p // 2, -1, 0, 1, p // 2, p - 1}
    for a, b in itertools.product(itertools.product(halves, repeat=2), repeat=2):
        model.registers = {0: a, 1: b}
        model.run([encode(op, 2, 0, 1)])
        assert_represents(model, model.registers[2], FORMULAS[op](complex(*a), complex(*b)), scale)


def test_the_longest_sum_stays_in_range_at_the_largest_modulus():
    p = 41  # 6 p <= 256
    model = Model(TINY, 2, p)
    for a in itertools.product(range(-p, p), repeat=2):
        for b in itertools.product([-p, p - 1], repeat=2):
            model.registers = {0: a, 1: b}
            model.run([encode(Op.MAC, 0, 0, 1)] * 2 + [encode(Op.MUL, 2, 0, 1)])
            assert_represents(model, model.registers[2], 3 * complex(*a) * complex(*b), model.radix)


def test_both_representatives_store_and_test_alike():
    p = 63
    model = Model(TINY, 2, p)
    for value in range(-p, p):
        model.registers = {0: (value, -p)}
        model.run([encode(Op.STORE), encode(Op.ISZERO)])
        assert (model.output.pop(), model.flag) == (value % p, value % p == 0)
