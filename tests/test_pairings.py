"""Bilinearity, and products of pairings in all their forms."""

from contextlib import closing

import pytest

from sextic.backends import open_library
from sextic.cli.pair import OTHER_PAIRINGS
from sextic.library import Pair
from sextic.reference import CURVES, HASHED_CURVES
from subjects import Subject, everywhere, multiple, natively


def pairs_of(on, logs, divide=(), stored=()):
    """Pairs for these (a, b), and the logarithm of their product. The rest are sets of indices."""
    g1 = {a: on.element("g1", a) for a in {a for a, _ in logs}}
    g2 = {b: on.element("g2", b) for b in {b for _, b in logs}}
    pairs = [
        Pair(
            g1[a], on.library.lines(g2[b]).value if i in stored else g2[b], i in divide, i in stored
        )
        for i, (a, b) in enumerate(logs)
    ]
    return pairs, sum(-a * b if i in divide else a * b for i, (a, b) in enumerate(logs))


def check(on, logs, **forms):
    pairs, log = pairs_of(on, logs, **forms)
    on.expect("gt", on.library.pairing(pairs), log)


@everywhere
def test_bilinearity(on):
    a, b, c = on.scalars(3)
    for logs in [(a, b), *on.sample([(1, 1), (a + c, b), (a, b + c), (-1, b), (a, -1)], 1)]:
        check(on, [logs])


@everywhere
def test_long_products_and_quotients(on):
    a, b, c = on.scalars(3)
    logs = [(a, b), (c, 1), (2, b), (a, b), (c, 3), (1, 1), (a, 3), (2, 1), (c, b)]
    for count in (2, 3, 4, 5, 8, 9) if on.backend == "native" else (5,):
        check(on, logs[:count], divide={1, 4, 7})


@natively
def test_infinity_in_every_place_of_a_product(on):
    a, b = on.scalars(2)
    for place in range(6):
        logs = [(a, b)] * 5
        logs.insert(place, [(0, b), (a, 0), (0, 0)][place % 3])
        check(on, logs, divide={place} if place > 2 else ())
    check(on, [(0, b), (a, 0), (0, 0)] * 2)


@everywhere
def test_stored_lines(on):
    a, b = on.scalars(2)
    two_fit = on.curve.name == "bn638" and on.backend != "native"  # 81 KB each, in 256 KB of RAM
    for stored in [{0, 2}, {0, 3}] if two_fit else [{0, 2, 3}]:
        check(on, [(a, b), (2, 3), (a, 0), (0, b)], stored=stored, divide={0})
    if on.backend == "native":
        check(on, [(a, b)], stored={0})
        check(on, [(a, b), (2, 3)] * 3, stored={1, 4, 5}, divide={5})


@everywhere
def test_whether_a_product_is_one(on):
    a, b = on.scalars(2)
    assert on.library.pairing_check(pairs_of(on, [(a, b), (a * b, 1)], divide={1})[0]).value
    assert not on.library.pairing_check(pairs_of(on, [(a, b), (a * b, 1)])[0]).value
    assert on.library.pairing_check([]).value


@everywhere
def test_the_two_halves(on):
    library, (a, b) = on.library, on.scalars(2)
    pairs, log = pairs_of(on, [(a, b), (2, 3), (0, b)], divide={1})
    first, rest = library.miller_loop(pairs[:1]).value, library.miller_loop(pairs[1:]).value
    both = library.miller_mul(first, rest).value
    on.expect("gt", library.final_exponentiation(both), log)
    exact = library.final_exponentiation(both, exact=True)
    on.expect("gt", exact, log * pow(on.curve.fast_power, -1, on.curve.r))
    on.expect("gt", library.final_exponentiation(library.miller_loop([]).value), 0)


@natively
def test_the_halves_work_in_place(on):
    library = on.library
    value = library.miller_loop(pairs_of(on, [(2, 3)])[0]).value
    with on.memory(value) as x:
        library.operate("sx_miller_mul", x, x, x, library.secrecy)
        fast = library.constant("SX_EXPONENT_FAST")
        library.operate("sx_final_exponentiation", x, x, fast, library.secrecy)
        result = library.machine.read(x, len(value))
    assert library.gt.integers(result) == multiple(on.curve, "gt", 12)


@pytest.mark.parametrize("curve", HASHED_CURVES)
@pytest.mark.parametrize("kind", ["tate", "ate"])
def test_the_other_pairings_are_bilinear(curve, kind):
    with closing(open_library("native", curve, variant=OTHER_PAIRINGS)) as library:
        on = Subject(library, CURVES[curve])

        def product(logs, **forms):
            loop = library.miller_loop(pairs_of(on, logs, **forms)[0], kind)
            return library.gt.integers(library.final_exponentiation(loop.value).value)

        base = product([(1, 1)])
        assert not library.gt.is_identity(library.gt(base).value)
        logs = [(5, 7), (0, 3), (2, 3), (2, 0), (1, 1)]
        assert product(logs, divide={2}) == on.curve.gt_pow(35 - 6 + 1, base)
