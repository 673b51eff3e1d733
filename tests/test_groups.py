"""The laws of G1, G2 and GT, and every way to multiply in them."""

import itertools

import pytest

from sextic.generate.bounds import words_for
from sextic.library.context import Fields
from subjects import each_group, each_point_group, everywhere, multiple, natively, with_whole_curve

PAINT = b"\xa5"


def edge_scalars(curve):
    r, bits = curve.r, curve.r.bit_length()
    small = [2, 3, 15, 16, 17, r - 2, r // 2, r // 2 + 1]
    carries = [2**32 - 1, 2**64, 2 ** (bits // 2) - 1, 2 ** (bits - 1), 2 ** (bits - 1) - 1]
    carries += [(2**bits - 1) // 3, (2**bits - 1) // 15 * 7]
    # Eigenvalues of the endomorphisms, at which parts of a split vanish.
    eigenvalues = [curve.u, curve.u**2, curve.p, curve.p**2 - 1, curve.p**3, curve.p**4]
    return [*small, *carries, *eigenvalues, 2**bits - 1, 2**700 + 1, -5]


@everywhere
@each_group
def test_addition_is_complete(on, group):
    g, (a, b) = on.group(group), on.scalars(2)
    elements = {k: on.element(group, k) for k in (0, a, -a, b)}
    for j, k in itertools.product(elements, repeat=2):
        on.expect(group, g.add(elements[j], elements[k]), j + k)
        assert g.equal(elements[j], elements[k]) == (j == k)
    for k, element in elements.items():
        on.expect(group, g.negate(element), -k)
        assert g.is_identity(element) == (k == 0)
    assert g.equal(g.identity(), elements[0])


@natively
@each_group
def test_associativity_and_distributivity(on, group):
    g, scalars = on.group(group), on.library.scalars
    base = on.element(group, 1)
    for _ in range(5):
        a, b, c = (g.mul(base, scalars(k)).value for k in on.scalars(3))
        j, k = on.scalars(2)
        assert g.equal(g.add(g.add(a, b).value, c).value, g.add(a, g.add(b, c).value).value)
        ja, ka, kb = (g.mul(x, scalars(n)).value for x, n in ((a, j), (a, k), (b, k)))
        assert g.equal(g.add(ja, ka).value, g.mul(a, scalars(j + k)).value)
        assert g.equal(g.add(ka, kb).value, g.mul(g.add(a, b).value, scalars(k)).value)
        assert g.equal(g.mul(ja, scalars(k)).value, g.mul(a, scalars(j * k)).value)
        assert not g.equal(ja, ka)


@everywhere
@each_point_group
def test_sums(on, group):
    g, (a, b) = on.group(group), on.scalars(2)
    assert g.integers(g.generator()) == getattr(on.curve, group)
    elements = {k: on.element(group, k) for k in (0, a, -a, b)}
    for logs in ([], [0], [a], [a, -a], [0, a, a, 0, b, -a, b]):
        on.expect(group, g.sum([elements[k] for k in logs]), sum(logs))


@everywhere
@each_group
def test_multiples(on, group):
    g, r = on.group(group), on.curve.r
    base = on.element(group, 1)
    table = None if group == "gt" else g.table(base).value
    others = [0, 1, r - 1, r, r + 1, *edge_scalars(on.curve)]
    for k in [*on.scalars(1), *on.sample(others)]:
        scalar = on.library.scalars(k)
        on.expect(group, g.mul(base, scalar), k)
        on.expect(group, g.multi_mul([(base, scalar)], vartime=True), k)
        if table:
            on.expect(group, g.table_mul(table, scalar), k)


@everywhere
@each_group
def test_multiples_of_infinity(on, group):
    g, k = on.group(group), on.library.scalars(*on.scalars(1))
    on.expect(group, g.mul(g.identity(), k), 0)
    on.expect(group, g.multi_mul([(g.identity(), k)], vartime=True), 0)
    if group != "gt":
        on.expect(group, g.table_mul(g.table(g.identity()).value, k), 0)


@natively
@each_group
def test_the_methods_agree_on_many_scalars(on, group):
    g, base = on.group(group), on.element(group, 1)
    table = None if group == "gt" else g.table(base).value
    running = g.identity()
    for k in range(34):
        assert g.equal(g.mul(base, on.library.scalars(k)).value, running)
        running = g.add(running, base).value
    for k in map(on.library.scalars, [*range(34), *on.scalars(20)]):
        product = g.mul(base, k).value
        assert g.equal(g.multi_mul([(base, k)], vartime=True).value, product)
        assert not table or g.equal(g.table_mul(table, k).value, product)


def element_words(on, group):
    """In working memory, where points are projective."""
    return {"g1": 3, "g2": 3 * on.curve.degree, "gt": on.curve.k}[group] * words_for(on.curve.p)


def sum_in_scratch(on, group, terms, words, vartime):
    """Checks the sum over (logarithm, scalar), and returns how many words of scratch it wrote."""
    library, guard = on.library, 256
    elements = {log: on.element(group, log) for log in {log for log, _ in terms}}
    bases = b"".join(elements[log] for log, _ in terms)
    scalars = b"".join(library.scalars(k) for _, k in terms)
    function = f"sx_{group}_multi_{'pow' if group == 'gt' else 'mul'}{'_vartime' * vartime}"
    size = 4 * words + 2 * guard
    with on.memory(PAINT * size) as address:
        arguments = [bases, scalars, len(terms), Fields([address + guard, words])]
        secrecy = [] if vartime else [library.secrecy]
        result = library.make(f"sx_{group}", function, *arguments, *secrecy)
        after = library.machine.read(address, size)
    on.expect(group, result, sum(log * k for log, k in terms))
    assert after[:guard] == after[-guard:] == PAINT * guard
    return -(-len(after[guard:].rstrip(PAINT)) // 4)


@everywhere
@each_group
@pytest.mark.parametrize("vartime", [False, True], ids=["constant", "vartime"])
def test_sums_of_multiples_in_any_scratch(on, group, vartime):
    a, b, j, k = on.scalars(4)
    terms = [(a, j), (0, k), (b, on.curve.r - 1), (-a, j), (b, 0), (a, k), (a, k)]
    table = 8 * element_words(on, group)
    if on.backend == "native":
        near_one_table = range(table, table + 200, 23)
        sizes = [0, 1, table // 2, table - 1, *near_one_table, 3 * table, 5 * table, 20 * table]
    else:
        terms, sizes = terms[:3], [3 * table]
    used = [sum_in_scratch(on, group, terms, words, vartime) for words in sizes]
    assert used[-1] or on.backend == "accel"  # whose tables are in its own registers
    assert sum_in_scratch(on, group, [], table, vartime) == 0


@natively
@each_group
def test_buckets(on, group):
    logs, size = [0, 1, -1, *on.scalars(2)], element_words(on, group)
    scalars = [0, 1, on.curve.r - 1, *edge_scalars(on.curve), *on.scalars(130)]
    terms = [(on.random.choice(logs), k) for k in scalars]
    # Eight buckets fill eight elements. wNAF would put its digits after a table of that size.
    assert sum_in_scratch(on, group, terms, 15 * size, vartime=True) == 8 * size


@pytest.mark.parametrize(
    ("on", "count", "room"),
    [
        (("m33", "bn254n"), 60, 15),
        pytest.param(("accel", "bn254n"), 500, 0, marks=pytest.mark.slow),
    ],
    indirect=["on"],
    ids=["m33", "accel"],
)
def test_buckets_in_software_and_combs_on_the_accelerator(on, count, room):
    terms = [(on.random.choice([0, 1, -1, 7]), k) for k in on.scalars(count)]
    on.library.machine.take_profile()
    sum_in_scratch(on, "g1", terms, room * element_words(on, "g1"), vartime=True)
    entries = {cost.name: cost.entries for cost in on.library.machine.take_profile()}
    if on.backend == "accel":
        assert entries["sx_split_odd"] >= count and "sx_booth_digit" not in entries
    else:
        assert entries["sx_booth_digit"] > count


@everywhere
@each_group
def test_the_output_may_be_an_input(on, group):
    library, (a, k) = on.library, on.scalars(2)
    add, mul, negate = ("mul", "pow", "invert") if group == "gt" else ("add", "mul", "negate")
    element, secrecy = on.element(group, a), library.secrecy
    with on.memory(element) as x:
        library.operate(f"sx_{group}_{add}", x, x, x, secrecy)
        library.operate(f"sx_{group}_{add}", x, element, x, secrecy)
        library.operate(f"sx_{group}_{negate}", x, x)
        library.operate(f"sx_{group}_{mul}", x, x, library.scalars(k), secrecy)
        library.operate(f"sx_{group}_multi_{mul}_vartime", x, x, library.scalars(5), 1, 0)
        result = library.machine.read(x, len(element))
    assert on.group(group).integers(result) == multiple(on.curve, group, -15 * a * k)


@everywhere
def test_squaring_and_frobenius_in_gt(on):
    for k in (0, *on.scalars(1)):
        element = on.element("gt", k)
        on.expect("gt", on.library.gt.square(element), 2 * k)
        on.expect("gt", on.library.gt.frobenius(element), on.curve.p * k)


def clearing_factor(curve, group):
    """The integer that the endomorphisms of each formula amount to."""
    u, p, r = curve.u, curve.p, curve.r
    if group == "g1":
        return 1 if curve.family == "bn" else 1 - u
    if curve.family == "bls12":
        return 3 * (u * u - 1) * curve.h2  # Budroni and Pintore
    return curve.h2 * ((u + 3 * u * p + u * p**2 + p**3) * pow(curve.h2, -1, r) % r)


@with_whole_curve
@each_point_group
def test_the_whole_curve(on, group):
    curve, degree = on.curve, int(group[1])
    whole, add = on.group(f"e{degree}"), getattr(curve, f"{group}_add")
    a, b = curve.first_point(degree, 100), curve.first_point(degree, 200)
    minus_a = getattr(curve, f"{group}_mul")(-1, a)
    for x, y in [(a, b), (a, a), (a, minus_a), (None, a), (None, None)]:
        assert whole.integers(whole.add(whole(x).value, whole(y).value).value) == add(x, y)
    cleared = on.group(group).integers(whole.clear_cofactor(whole(a).value).value)
    assert cleared == getattr(curve, f"{group}_mul")(clearing_factor(curve, group), a)
    on.group(group)(cleared)
    on.expect(group, whole.clear_cofactor(whole(None).value), 0)
