"""An accelerator that fails never gives a wrong result or a hang, and is taken up again."""

import math
from contextlib import closing
from typing import NamedTuple

import pytest

from sextic.accel import registers
from sextic.library import Fields
from sextic.reference import CURVES
from support import frames
from support.rigs import BUSY, NARROW, NEXT_MAJOR, RIGS, UNCHECKED, MappedRig
from support.vectors import reference_case


def absent(level):
    def strike(rig):
        rig.reset()
        rig.floating = level

    return strike


def reloaded(register, value):
    """Another bitstream takes the accelerator's place."""

    def strike(rig):
        rig.reset()
        rig.forged[register.offset] = value

    return strike


def hung(rig):
    rig.forged[registers.STATUS.offset] = BUSY


def noisy(wire):
    return lambda rig: setattr(rig, "wire", wire)


def once(wire):
    return lambda rig: setattr(rig, "wire", lambda *both: (rig.repair(), wire(*both))[1])


def bad_request(out, exchange):
    return exchange(frames.flipped(out, 33))  # in the first word written, or else in the CRC


def bad_reply(out, exchange):
    return frames.flipped(exchange(out), -33)


class Fault(NamedTuple):
    strike: object
    before: str  # the reason when it strikes between two operations
    during: str
    links: tuple = ("mmio", "spi")


FAULTS = {
    "absent-low": Fault(absent(0), "ABSENT", "RESET", ("mmio",)),
    "absent-high": Fault(absent(1), "ABSENT", "RESET", ("mmio",)),
    "miso-low": Fault(absent(0), "ABSENT", "LINK", ("spi",)),
    "miso-high": Fault(absent(1), "ABSENT", "LINK", ("spi",)),
    "version": Fault(reloaded(registers.VERSION, NEXT_MAJOR), "VERSION", "RESET"),
    "unchecked": Fault(reloaded(registers.VERSION, UNCHECKED), "VERSION", "RESET"),
    "narrow": Fault(reloaded(registers.DATAPATH, NARROW), "TOO_SMALL", "RESET"),
    "hung": Fault(hung, "TIMEOUT", "TIMEOUT"),
    "reset": Fault(lambda rig: rig.reset(), "OK", "RESET"),
    "error-bit": Fault(lambda rig: rig.upset(), "OK", "FAULT"),
    "bad-request": Fault(once(bad_request), "OK", "LINK", ("spi",)),
    "bad-reply": Fault(once(bad_reply), "OK", "LINK", ("spi",)),
    "bad-requests": Fault(noisy(bad_request), "LINK", "LINK", ("spi",)),
    "bad-replies": Fault(noisy(bad_reply), "LINK", "LINK", ("spi",)),
}
# How far through a pairing's steps each strikes. The last is the final look at STATUS.
POINTS = {"before": 0, "early": 0.04, "middle": 0.3, "late": 0.8, "last": 1}


def status(name):
    return "SX_OK" if name == "OK" else f"SX_ERR_ACCEL_{name}"


class Bench:
    """A context on a rig, and a pairing whose value the reference model gave."""

    def __init__(self, rig, seed=0, **options):
        self.rig, self.case = rig, reference_case("bn254n", seed)
        self.library = rig.library(**options)
        self.pair = self.library.g1(self.case.p).value, self.library.g2(self.case.q).value

    def check(self, expected):
        value = self.library.pairing([self.pair]).value
        reason = self.library.fallback_reason()
        assert self.library.gt.integers(value) == self.case.gt
        assert reason == status(expected)

    def steps(self):
        """Those of a pairing, before its final look at STATUS."""
        began = self.rig.steps
        self.check("OK")
        return self.rig.last_poll - began

    def arm(self, strike, after):
        self.rig.strike, self.rig.strike_at = strike, self.rig.steps + after


@pytest.fixture(scope="module")
def benches():
    """One for each link, with the steps of a pairing whose routines are already stored."""
    made = {}

    def get(link):
        if link not in made:
            bench = Bench(RIGS[link](), fallback=True)
            made[link] = bench, bench.steps()
        made[link][0].rig.repair()
        return made[link]

    yield get
    for bench, _ in made.values():
        bench.rig.close()


@pytest.fixture(params=RIGS)
def rig(request):
    with closing(RIGS[request.param]()) as rig:
        yield rig


def cases():
    for index, (name, fault) in enumerate(FAULTS.items()):
        for link in fault.links:
            for place, point in enumerate(POINTS):
                quick = (index + place) % len(POINTS) in ((0, 2) if link == "mmio" else (0,))
                marks = [] if quick else [pytest.mark.slow]
                yield pytest.param(link, fault, point, id=f"{link}-{name}-{point}", marks=marks)


@pytest.mark.parametrize(("link", "fault", "point"), list(cases()))
def test_a_fault_in_a_pairing(benches, link, fault, point):
    bench, steps = benches(link)
    bench.arm(fault.strike, math.ceil(POINTS[point] * steps))
    bench.check(fault.before if point == "before" else fault.during)
    if bench.rig.floating is not None or bench.rig.forged:
        bench.check(fault.before)
    bench.rig.repair()
    bench.check("OK")


@pytest.mark.parametrize("name", ["COMMAND", "INPUT", "OUTPUT", "CHECK"])
def test_a_flipped_bit_on_the_mapped_bus(benches, name):
    """The driver reaches these without its transport, which test_faults.py cannot show."""
    bench, _ = benches("mmio")
    bench.rig.flips = getattr(registers, name).offset
    bench.check("FAULT")
    bench.check("OK")


def test_a_start_without_the_accelerator(rig):
    rig.floating = 1
    bench = Bench(rig, fallback=True)
    bench.check("ABSENT")
    rig.repair()
    bench.check("OK")


def test_a_required_accelerator_fails_and_leaves_the_output(rig):
    bench = Bench(rig)
    library, began = bench.library, rig.steps
    bench.check("OK")
    steps = rig.steps - began
    pattern = b"\xa7" * library.sizeof("sx_gt")
    out = rig.machine.allocate(len(pattern))
    rig.machine.write(out, pattern)
    bench.arm(lambda rig: rig.reset(), steps - 1)  # the whole result has been read by then
    for name in ("RESET", "ABSENT"):
        pairs = Fields([*bench.pair, 0, 0])
        returned = library.call("sx_pairing", library.context, out, pairs, 1, library.secrecy)
        assert returned.value == library.constant(status(name))
        assert library.fallback_reason() == status(name)
        assert rig.machine.read(out, len(pattern)) == pattern
        rig.floating = 0


def test_secrets_cross_only_a_trusted_link(rig):
    bench = Bench(rig, fallback=True, secret=True)
    library, began = bench.library, rig.steps
    if isinstance(rig, RIGS["spi"]):
        bench.check("OFF_CHIP")
        assert rig.steps == began
        trust = library.constant("SX_TRUST_LINK")
        library.operate("sx_init", library.descriptor, rig.transport, trust)
    bench.check("OK")


def test_the_hooks(rig):
    bench = Bench(rig, fallback=True, hooks=True)
    for strike, reason in [(lambda rig: None, "OK"), (hung, "TIMEOUT"), (absent(0), "ABSENT")]:
        strike(rig)
        rig.events.clear()
        bench.check(reason)
        first, *inside, last = rig.events
        assert (first, last) == ("lock", "unlock")
        assert set(inside) <= {"step", "wait"}
        if reason == "TIMEOUT":
            assert inside.count("wait") == 1
        elif reason == "OK":
            assert "wait" in inside


def test_it_does_not_sleep_while_a_number_overfills_the_output_queue():
    """The small profile stalls there until it is read, and raises no interrupt."""
    curve = CURVES["bn254n"]
    with closing(MappedRig("small")) as rig:
        g1 = rig.library(hooks=True).g1
        assert g1.integers(g1.add(*[g1.generator()] * 2).value) == curve.g1_mul(2, curve.g1)
        assert "overslept" not in rig.events


def test_two_contexts_share_the_accelerator(rig):
    first, second = Bench(rig, fallback=True), Bench(rig, seed=1, fallback=True)
    second.arm(lambda rig: rig.upset(), first.steps() // 2)
    second.check("FAULT")
    first.check("OK")
    second.check("OK")
