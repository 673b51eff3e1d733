"""The laws of G1, G2 and GT, and every way to multiply in them."""

import pytest

from support.checks import groups
from support.checks.groups import element_words, sum_in_scratch
from support.subjects import (
    each_group,
    each_point_group,
    everywhere,
    multiple,
    natively,
    with_whole_curve,
)


@everywhere
@each_group
def test_addition_is_complete(on, group):
    groups.addition_is_complete(on, group)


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
    groups.sums(on, group)


@everywhere
@each_group
def test_multiples(on, group):
    groups.multiples(on, group)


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


@everywhere
@each_group
@pytest.mark.parametrize("vartime", [False, True], ids=["constant", "vartime"])
def test_sums_of_multiples_in_any_scratch(on, group, vartime):
    groups.sums_of_multiples_in_any_scratch(on, group, vartime)


@natively
@each_group
def test_buckets(on, group):
    groups.buckets(on, group)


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


@with_whole_curve
@each_point_group
def test_the_whole_curve(on, group):
    groups.the_whole_curve(on, group)
