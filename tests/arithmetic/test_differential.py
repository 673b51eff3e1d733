"""Each backend against Python's integers and the reference, on operands made to carry.

A word of all ones or all zeros turns up by chance once in 2^32, and it must be there in Montgomery
form to matter. So these tests choose that form, and divide by the engine's own radix.
"""

import random
import shutil
import struct
from contextlib import closing
from pathlib import Path

import pytest

from sextic.backends import BACKENDS, open_library
from sextic.generate.bounds import MAX_FACTOR
from sextic.library import Out
from sextic.reference import CURVES
from sextic.reference.fields import words_for
from sextic.toolchain.firmware.library import FIRMWARE, Variant
from support.subjects import MAIN_CURVES, Subject, add, in_one_build, targets

SOURCES = [Path(__file__).with_name(name) for name in ("arithmetic.c", "arithmetic_accel.c")]
WITH_INTERPRETER = Variant(
    sources=SOURCES, exports=["test_interpret", "test_radix_words", "test_loaded"]
)
OPERANDS, STEPS = 6, 18
SEXTIC_OVER_FP2 = [name for name, curve in CURVES.items() if curve.degree == 2]
FACTORS = [k for k in range(-MAX_FACTOR, MAX_FACTOR + 1) if k]


def dot(*factors):
    pairs = list(zip(factors[::2], factors[1::2], strict=True))
    return (
        sum(a[0] * b[0] - a[1] * b[1] for a, b in pairs),
        sum(a[0] * b[1] + a[1] * b[0] for a, b in pairs),
    )


# In the order of arithmetic.c. Each takes p, a small factor, and elements as (c0, c1).
VERBS = {
    "add": lambda p, k, a, b, *_: (a[0] + b[0], a[1] + b[1]),
    "sub": lambda p, k, a, b, *_: (a[0] - b[0], a[1] - b[1]),
    "neg": lambda p, k, a, *_: (-a[0], -a[1]),
    "scale": lambda p, k, a, *_: (k * a[0], k * a[1]),
    "add_scaled": lambda p, k, a, b, *_: (a[0] + k * b[0], a[1] + k * b[1]),
    "mul": lambda p, k, *x: dot(*x[:2]),
    "sqr": lambda p, k, a, *_: dot(a, a),
    "dot2": lambda p, k, *x: dot(*x[:4]),
    "dot3": lambda p, k, *x: dot(*x),
    "if_zero": lambda p, k, a, b, c, *_: c if any(a) else b,
    "invert": lambda p, k, a, *_: (a[0] and pow(a[0], -1, p), 0),
    "conj": lambda p, k, a, *_: (a[0], -a[1]),
    "add_i": lambda p, k, a, b, *_: (a[0] - b[1], a[1] + b[0]),
    "mul_fp": lambda p, k, a, b, *_: dot(a, (b[0], 0)),
}
COMMON = list(VERBS)[:10]


def carry_heavy(draw, modulus):
    """Runs of ones and of zeros, the modulus's own words and their neighbours, or an edge."""
    bits, kind = modulus.bit_length(), draw.randrange(8)
    if kind == 0:
        return (draw.choice([0, modulus // 2, modulus // 3]) + draw.randint(-2, 2)) % modulus
    if kind == 1:
        return ((1 << draw.randrange(bits)) - (1 << draw.randrange(bits))) % modulus
    width = draw.choice([32, 64, 128])  # the words of the Cortex-M33, the host and the accelerator
    ones, value = (1 << width) - 1, 0
    for shift in range(0, bits, width):
        own = modulus >> shift
        words = [0, 0, ones, ones, ones, 1, ones - 1, ones // 2, ones // 2 + 1, own, own - 1, ~own]
        value |= (draw.choice([*words, draw.getrandbits(width)]) & ones) << shift
    top = (bits - 1) // 32 * 32
    if value >= modulus:  # lower the top word alone, which leaves the others as they are
        value = value % (1 << top) + (draw.choice([0, (modulus >> top) - 1]) << top)
    return value


def uniform(draw, modulus):
    return draw.randrange(modulus)


class Operands:
    """Plain integers whose Montgomery forms on this engine are of a chosen shape."""

    def __init__(self, on, seed, shape=carry_heavy):
        self.p, self.draw, self.shape = on.curve.p, random.Random(seed), shape
        words = on.library.call("test_radix_words", on.library.context).value & 0xFFFFFFFF
        self.radix = 1 << 32 * words

    def plain(self, form):
        return form * pow(self.radix, -1, self.p) % self.p

    def number(self):
        return self.plain(self.shape(self.draw, self.p))

    def element(self, degree):
        return self.number(), self.number() if degree == 2 else 0

    def inputs(self, degree):
        """The last two make a sum and a product of that shape, with the first."""
        x = [self.element(degree) for _ in range(OPERANDS)]
        a, p = x[0], self.p
        x[-2] = (x[-2][0] - a[0]) % p, (x[-2][1] - a[1]) % p
        if any(a):
            scale = pow(a[0] ** 2 + a[1] ** 2, -1, p)
            x[-1] = tuple(part * scale % p for part in dot(x[-1], (a[0], -a[1])))
        return x

    def steps(self, degree, inverts):
        """Half of the operands are inputs. Results need not be reduced, so some are used again."""
        verbs = COMMON + (list(VERBS)[-3:] if degree == 2 else [])
        steps = [("add", 1, [0, OPERANDS - 2] * 3), ("mul", 1, [0, OPERANDS - 1] * 3)]
        steps += [("invert", 1, [1] * OPERANDS)] * (inverts and degree == 1)
        while len(steps) < STEPS:
            reach = self.draw.choice([OPERANDS, OPERANDS + len(steps)])
            places = [self.draw.randrange(reach) for _ in range(OPERANDS)]
            steps.append((self.draw.choice(verbs), self.draw.choice(FACTORS), places))
        return steps


def interpret(on, degree, inputs, steps):
    width = 4 * words_for(on.curve.p)
    data = b"".join(part.to_bytes(width, "little") for x in inputs for part in x[:degree])
    code = b"".join(struct.pack("Bb6B", list(VERBS).index(v), k, *x) for v, k, x in steps)
    out = Out(len(steps) * degree * width)
    on.library.operate("test_interpret", out, data, code, len(steps), degree)
    parts = [int.from_bytes(out.data[k : k + width], "little") for k in range(0, out.size, width)]
    return [(*parts[k : k + degree], 0)[:2] for k in range(0, len(parts), degree)]


def check_programs(on, count, seed=1, shape=carry_heavy):
    operands, p = Operands(on, seed, shape), on.curve.p
    for trial in range(count):
        degree = 1 + trial % 2 * (on.curve.name in SEXTIC_OVER_FP2)
        x, steps = operands.inputs(degree), operands.steps(degree, inverts=trial % 16 == 0)
        for (verb, k, places), found in zip(steps, interpret(on, degree, x, steps), strict=True):
            given = [x[place] for place in places]
            x.append(tuple(part % p for part in VERBS[verb](p, k, *given)))
            assert found == x[-1], (trial, verb, k, given)


@pytest.fixture(scope="module")
def on(request):
    backend, curve = request.param
    with closing(in_one_build(backend, curve, variant=WITH_INTERPRETER)) as library:
        yield Subject(library, CURVES[curve], backend)


def over(curves, backends=BACKENDS):
    return pytest.mark.parametrize("on", list(targets(curves, backends)), indirect=True)


PROGRAMS = {"native": 150, "m33": 50, "accel": 32}


@over(CURVES)
def test_field_programs(on):
    check_programs(on, PROGRAMS[on.backend])


@pytest.mark.slow
@over(CURVES)
def test_many_field_programs(on):
    check_programs(on, 10 * PROGRAMS[on.backend], seed=2)


@over(CURVES, ["native", "m33"])
def test_the_kernels_see_the_chosen_form(on):
    operands, size = Operands(on, 3), 4 * words_for(on.curve.p)
    for _ in range(20):
        form, out = carry_heavy(operands.draw, on.curve.p), Out(size)
        plain = operands.plain(form).to_bytes(size, "little")
        on.library.call("test_loaded", on.library.context, out, plain)
        assert int.from_bytes(out.data, "little") in (form, form + on.curve.p)


@over(CURVES, ["native", "m33"])
def test_scalars(on):
    draw, r, scalars = random.Random(4), on.curve.r, on.library.scalars
    for _ in range(40 if on.backend == "native" else 4):
        a, b = carry_heavy(draw, r), carry_heavy(draw, r)
        x, y = scalars(a), scalars(b)
        found = [f(x, y).value for f in (scalars.add, scalars.sub, scalars.mul)]
        found += scalars.invert([x]).value
        expected = [a + b, a - b, a * b, a and pow(a, -1, r)]
        assert [scalars.integer(k) for k in found] == [k % r for k in expected], (a, b)


def point_with_heavy_x(curve, operands, degree):
    b = curve.twist_b if degree == 2 else curve.xi.make(curve.b)
    while True:
        x = b.make(*operands.element(degree))
        y = (x * x * x + b).sqrt()
        if y and (degree == 2 or not y.c1):
            return (*(x.c0, x.c1)[:degree], *(y.c0, y.c1)[:degree])


@over(MAIN_CURVES)
def test_points(on):
    """Decompression, sums and a multiple through the public functions."""
    operands, curve, library = Operands(on, 5), on.curve, on.library
    for degree, whole in [(1, library.e1), (2, library.e2)] * (4 if on.backend == "native" else 1):
        a, b = (point_with_heavy_x(curve, operands, degree) for _ in range(2))
        x = whole.decode(whole.encode(whole(a).value, "compressed").value, "compressed").value
        for other in (a, b):
            total = whole.add(x, whole(other).value).value
            assert whole.integers(total) == add(curve, f"g{degree}", a, other), (a, other)
    k = carry_heavy(operands.draw, curve.r)
    on.expect("g1", library.g1.mul(library.g1.generator(), library.scalars(k)), k)


@over(["bn254n"])
def test_a_pairing(on):
    """Every point of a BN curve is in G1, so its x can be chosen."""
    p, library = point_with_heavy_x(on.curve, Operands(on, 6), 1), on.library
    value = library.pairing([(library.g1(p).value, library.g2.generator())]).value
    assert library.gt.integers(value) == on.curve.pairing(p, on.curve.g2)


# Each loses the carry or the borrow that passes through a whole word, in the host's kernels.
PLANTED = {
    "carry": ("add_limbs(limb a, limb b, limb *carry)\n{", "if (!~(a + b)) *carry = 0;"),
    "borrow": ("subtract_limbs(limb a, limb b, limb *borrow)\n{", "if (a == b) *borrow = 0;"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("place", "fault"), PLANTED.values(), ids=PLANTED)
def test_a_lost_carry_is_caught_where_uniform_operands_miss_it(tmp_path, place, fault):
    for folder in ("include", "src"):
        shutil.copytree(FIRMWARE / folder, tmp_path / folder)
    limbs = tmp_path / "src" / "engine" / "soft" / "limbs.h"
    assert place in limbs.read_text()
    limbs.write_text(limbs.read_text().replace(place, f"{place}\n{fault}"))
    variant = Variant(["SX_WITH_ALT_BN128=1"], SOURCES, flags=["-O1"], root=tmp_path)
    with closing(open_library("native", "alt_bn128", variant=variant)) as library:
        faulty = Subject(library, CURVES["alt_bn128"])
        check_programs(faulty, PROGRAMS["native"], shape=uniform)
        with pytest.raises(AssertionError):
            check_programs(faulty, PROGRAMS["native"])
