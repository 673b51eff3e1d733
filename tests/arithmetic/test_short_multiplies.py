"""Products by halves, for cores without a safe long multiply, against Python's integers."""

import struct
from itertools import product

from secrecy.settings import CURVE, traced
from sextic.reference import CURVES

SETTING = "gcc -mcpu=cortex-m3 -Os -DSX_SMALL=1"
EDGES = [0, 1, 0xFFFF, 0x10000, 0x7FFF8000, 0x7FFFFFFF, 0x80000000, 0xFFFF0000, 0xFFFFFFFF]


def test_a_product_with_two_addends():
    """The second addend is the carry from the word before."""
    machine = traced(SETTING).machine
    at = machine.allocate(16)
    for a, k, r in product(EDGES, repeat=3):
        machine.write(at, struct.pack("<4I", r, r, a, a))
        top = machine.call("sx_words_add_product", at, at + 8, k, 2).value
        low = int.from_bytes(machine.read(at, 8), "little")
        assert top << 64 | low == (a * k + r) * (2**32 + 1)
    machine.release(at)


def test_signed_products_within_an_inversion():
    scalars, r = traced(SETTING).scalars, CURVES[CURVE].r
    for value in (1, 2, r - 1, r // 2, 2**240 - 1, *(edge * (r >> 32) for edge in EDGES[1:])):
        assert scalars.integer(scalars.invert([scalars(value)]).value[0]) == pow(value, -1, r)
