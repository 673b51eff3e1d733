"""Products of pairings."""

from sextic.library import Pair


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


def long_products_and_quotients(on):
    a, b, c = on.scalars(3)
    logs = [(a, b), (c, 1), (2, b), (a, b), (c, 3), (1, 1), (a, 3), (2, 1), (c, b)]
    for count in (2, 3, 4, 5, 8, 9) if on.backend == "native" else (5,):
        check(on, logs[:count], divide={1, 4, 7})


def infinity_in_every_place_of_a_product(on):
    a, b = on.scalars(2)
    for place in range(6):
        logs = [(a, b)] * 5
        logs.insert(place, [(0, b), (a, 0), (0, 0)][place % 3])
        check(on, logs, divide={place} if place > 2 else ())
    check(on, [(0, b), (a, 0), (0, 0)] * 2)


def stored_lines(on):
    a, b = on.scalars(2)
    two_fit = on.curve.name == "bn638" and on.backend != "native"  # 81 KB each, in 256 KB of RAM
    for stored in [{0, 2}, {0, 3}] if two_fit else [{0, 2, 3}]:
        check(on, [(a, b), (2, 3), (a, 0), (0, b)], stored=stored, divide={0})
    if on.backend == "native":
        check(on, [(a, b)], stored={0})
        check(on, [(a, b), (2, 3)] * 3, stored={1, 4, 5}, divide={5})


def the_two_halves(on):
    library, (a, b) = on.library, on.scalars(2)
    pairs, log = pairs_of(on, [(a, b), (2, 3), (0, b)], divide={1})
    first, rest = library.miller_loop(pairs[:1]).value, library.miller_loop(pairs[1:]).value
    both = library.miller_mul(first, rest).value
    on.expect("gt", library.final_exponentiation(both), log)
    exact = library.final_exponentiation(both, exact=True)
    on.expect("gt", exact, log * pow(on.curve.fast_power, -1, on.curve.r))
    on.expect("gt", library.final_exponentiation(library.miller_loop([]).value), 0)
