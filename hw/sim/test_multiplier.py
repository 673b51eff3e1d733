"""The multiplier: edge operands and moduli at every length, and the timing that TIMING promises."""

import itertools
import random

import cocotb
import pytest

from bench import LIMIT, Bench
from runner import PROFILES, run_bench
from sextic.accel import registers as reg
from sextic.accel.isa import Op, call, encode

SOURCES = 12


def random_sum(bench, d, sources):
    def pick():
        return random.randrange(sources)

    terms = [
        encode(Op.MAC, 0, pick(), pick()) for _ in range(random.randrange(bench.shape.max_terms))
    ]
    return [*terms, encode(random.choice([Op.MUL, Op.SQR, Op.MULFP]), d, pick(), pick())]


async def check_products(bench, routine):
    """From program memory, so that the products come back to back and their passes interleave."""
    await bench.store_routine(0, routine)
    await bench.check([call(0, len(routine))])
    p = bench.modulus
    assert all(-p <= half < p for value in bench.model.registers.values() for half in value)


@cocotb.test(**LIMIT)
async def edge_operands(dut):
    bench = await Bench.start(dut)
    for n in bench.lengths:
        top = 1 << n * bench.shape.word_bits - 4
        for p in bench.largest_modulus(n), top - 1, top + 1, 3, bench.random_modulus(n):
            await bench.configure(n, p)
            await bench.place([bench.random_element() for _ in range(SOURCES)])
            sums = [random_sum(bench, d, SOURCES) for d in range(SOURCES, SOURCES + 32)]
            await check_products(bench, list(itertools.chain(*sums)))


@cocotb.test(**LIMIT)
async def longest_sums_of_the_largest_operands(dut):
    bench = await Bench.start(dut)
    for n in bench.lengths:
        p = bench.largest_modulus(n)
        await bench.configure(n, p)
        await bench.place([*itertools.product([-p, p - 1], repeat=2), (-1, -1)])
        routine = []
        for d, (a, b) in enumerate(itertools.product(range(5), repeat=2), start=5):
            routine += [encode(Op.MAC, 0, a, b)] * (bench.shape.max_terms - 1)
            routine += [encode(Op.MUL, d, a, b)]
        await check_products(bench, routine)


@cocotb.test(**LIMIT)
async def timing(dut):
    bench = await Bench.start(dut)
    if bench.serial:
        pytest.skip("test_datapath has its formulas")
    timing = await bench.fields(reg.TIMING)
    for n in bench.lengths:
        await bench.configure(n, bench.random_modulus(n))
        await bench.place([bench.random_element() for _ in range(2)])
        for op, terms in itertools.product([Op.MUL, Op.MULFP], {1, bench.shape.max_terms}):
            product, low, reduction = terms * n * n, n * (n + 1) // 2, n * n
            tile = product + low + reduction
            macs = [encode(Op.MAC, 0, 1, 1)] * (terms - 1)
            latency = max(product, (terms - 1) * low + timing["PASS"]) + max(low, timing["PASS"])
            latency += reduction + timing["MUL"]
            assert await bench.period([*macs, encode(op, 0, 0, 1)], runs=1) == latency
            if bench.shape.word_bits == 128:  # with its four slots, the tiles hardly idle
                independent = [word for d in range(2, 10) for word in [*macs, encode(op, d, 0, 1)]]
                idle = await bench.period(independent, runs=1) - 8 * tile
                assert 0 <= idle <= (2 if n == 2 else 0)


@cocotb.test(**LIMIT)
async def a_waiting_product_lets_additions_pass(dut):
    bench = await Bench.start(dut)
    if bench.serial:
        pytest.skip("instructions never overlap")
    n = bench.shape.max_words
    await bench.configure(n, bench.random_modulus(n))
    await bench.place([bench.random_element() for _ in range(2)])
    products = [encode(Op.MUL, 2, 0, 1), encode(Op.MUL, 3, 0, 1)]
    # A chain that lasts longer than the products, so that a late start would show.
    chain = [encode(Op.MOV, 4, 0)] + [encode(Op.ADD, 4, 4, 1)] * 60
    delay = await bench.cycles(products + chain) - await bench.cycles(chain)
    assert delay <= 3 + 2 * n  # their issue, and the write port for their results


@pytest.mark.profiles(*PROFILES)
def test_multiplier(profile):
    run_bench("test_multiplier", profile=profile)
