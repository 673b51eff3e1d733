"""sx_harden: the results are the reference's, and what leads to them is fresh each time."""

import random
from contextlib import closing

import pytest

from sextic.accel import registers
from sextic.backends import BACKENDS, open_library
from sextic.library import StatusError
from sextic.machine.verilated import VerilatedAccelerator
from sextic.reference import CURVES
from support.subjects import GROUPS, Subject


class Hardened(Subject):
    def __post_init__(self):
        super().__post_init__()
        self.library.secrecy = self.library.constant("SX_SECRET")
        word = self.library.sizeof("sx_random_pool") // 2
        self.pool = self.library.machine.allocate(2 * word)
        self.bytes = self.library.machine.allocate(4096)
        source = self.library.machine.allocate(2 * word)
        self.write = lambda at, *words: self.library.machine.write(
            at, b"".join(w.to_bytes(word, "little") for w in words)
        )
        self.write(source, self.library.machine.symbol("sx_random_pool_fill"), self.pool)
        self.library.operate("sx_harden", source)
        self.refill(0)

    def refill(self, seed, size=4096):
        self.library.machine.write(self.bytes, random.Random(seed).randbytes(size))
        self.write(self.pool, self.bytes, size)


@pytest.fixture(scope="module", params=BACKENDS)
def opened(request):
    with closing(open_library(request.param, "bn254n")) as library:
        yield Hardened(library, CURVES["bn254n"], request.param)


@pytest.fixture
def hardened(opened):
    """With the same scalars and randomness, whatever ran before."""
    opened.random.seed(0)
    opened.refill(1)
    return opened


@pytest.mark.parametrize("group", GROUPS)
def test_multiples(hardened, group):
    on, scalar = hardened, hardened.library.scalars
    a, b, k = on.scalars(3)
    first, second = on.element(group, a), on.element(group, b)
    on.expect(group, on.group(group).multi_mul([(first, scalar(k)), (second, scalar(0))]), a * k)
    if group == "g1":
        on.expect(
            group, on.library.g1.table_mul(on.library.g1.table(first).value, scalar(k)), a * k
        )
        on.expect(group, on.library.g1.multi_mul([]), 0)


def test_the_miller_value_follows_the_randomness_and_the_pairing_does_not(hardened):
    on, (a, b) = hardened, hardened.scalars(2)
    pairs = [(on.element("g1", a), on.element("g2", b))]
    values = []
    for seed in 2, 2, 3:
        on.refill(seed)
        values.append(on.library.miller_loop(pairs).value)
    assert values[0] == values[1] != values[2]
    on.expect("gt", on.library.final_exponentiation(values[2]), a * b)


def test_the_accelerator_sees_other_digits_and_coordinates_each_time(monkeypatch):
    with closing(open_library("accel", "bn254n")) as library:
        on = Hardened(library, CURVES["bn254n"], "accel")
        base, k = on.element("g1", 5), library.scalars(7)
        transfer, inputs = VerilatedAccelerator.transfer, []

        def watch(self, cycle, offset, data):
            if offset == registers.INPUT.offset:
                inputs[-1].append(data)
            return transfer(self, cycle, offset, data)

        monkeypatch.setattr(VerilatedAccelerator, "transfer", watch)
        for seed in 1, 2:
            inputs.append([])
            on.refill(seed)
            on.expect("g1", library.g1.mul(base, k), 35)
    differing = [(x, y) for x, y in zip(*inputs, strict=True) if x != y]
    assert sum(x < 16 for x, _ in differing) > 100  # of 128 digits
    assert sum(x >= 16 for x, _ in differing) == 2 * 7  # each share's factor


def test_without_randomness_a_secret_operation_fails_and_a_public_one_runs(hardened):
    on = hardened
    base, k = on.element("g1", 5), on.library.scalars(7)
    for size in 0, 60:  # none for the share, and then none for the factor
        on.refill(1, size)
        with pytest.raises(StatusError) as failure:
            on.library.g1.mul(base, k)
        assert failure.value.name == "SX_ERR_NO_RANDOM"
    on.expect("g1", on.library.g1.multi_mul([(base, k)], vartime=True), 35)
