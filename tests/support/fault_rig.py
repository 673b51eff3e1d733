"""The host's build of the library on the RTL, with single faults on its bus and in its memories."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sextic.accel import registers
from sextic.library import AcceleratorFailed, Library, Refused
from sextic.machine.native import NativeMachine
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import STANDARD, native_library
from support.host_rig import POLL_CYCLES, HostRig
from support.subjects import multiple

STATUS, CONTROL, CHECK, TICKET = (
    r.offset for r in (registers.STATUS, registers.CONTROL, registers.CHECK, registers.TICKET)
)
CHECKED = registers.CONTROL["CHECKED"].put()
ONES = 0xFFFFFFFF
# After this many equal polls the RTL has stalled for good, so a time-out need not be simulated.
STALLED = 1500


@dataclass
class Strike:
    """`effect(rig, offset, data)` stands in for one access to `offset`, after `skip` of them.

    If it `lasts`, it also stands in for every later access.
    """

    effect: Callable
    offset: int
    skip: int = 0
    lasts: bool = False
    struck: bool = False

    def takes(self, offset):
        if self.struck:
            return self.lasts
        self.skip -= offset == self.offset
        self.struck = self.skip < 0
        return self.struck


def data_bit(bit):
    return lambda rig, offset, data: (
        rig.sound(offset, None if data is None else data ^ 1 << bit) ^ 1 << bit
    )


def address_bit(bit):
    return lambda rig, offset, data: rig.sound(offset ^ 1 << bit, data)


def direction_bit(rig, offset, data):
    return rig.sound(offset, 0 if data is None else None)


def stuck(level, lines=ONES, register=None):
    """Those lines of the read data, for one register or for all."""

    def effect(rig, offset, data):
        word = rig.sound(offset, data)
        return word & ~lines | level & lines if register in (None, offset) else word

    return effect


def frozen(register):
    """A register that keeps giving the same word."""
    held = []

    def effect(rig, offset, data):
        word = rig.sound(offset, data)
        if offset == register and not held:
            held.append(word)
        return held[0] if offset == register else word

    return effect


def is_buffer(path):
    """Whether that memory's words pass through it, and do not stay."""
    return path.endswith(("logic_ram", "Words"))


def memory_bit(path, words, bit):
    """In each of those words. None stands for the next to be written."""

    def effect(rig, offset, data):
        for word in words:
            rig.rtl.flip(path, word, bit)
        return rig.sound(offset, data)

    return effect


class FaultRig(HostRig):
    """While it is `blind`, the device's checks stay off, and the rig accepts every checksum."""

    def __init__(self, profile="large", blind=False):
        super().__init__(profile, STANDARD)
        self.blind, self.strike, self.accesses, self.bus_errors = blind, None, Counter(), 0
        self._ticket, self._status, self._equal_polls = 1, None, 0

    def access(self, offset, data=None):
        self.accesses[offset] += 1
        if self.strike and self.strike.takes(offset):
            return self.strike.effect(self, offset, data)
        return self.sound(offset, data)

    def sound(self, offset, data=None):
        if self.blind and offset in (CHECK, TICKET):
            self._ticket += registers.TICKET_STEP * (offset == CHECK)
            return self._ticket & ONES
        if self.blind and offset == CONTROL:
            data &= ~CHECKED
        self.cycle += POLL_CYCLES * (offset == STATUS and self._equal_polls < STALLED)
        response = self.rtl.transfer(self.cycle, offset, data)
        self.cycle += response.cycles
        self.bus_errors += response.error
        status = response.data if offset == STATUS else None
        self._equal_polls = self._equal_polls + 1 if status == self._status is not None else 0
        self._status = status
        return response.data

    def attempt(self, library, job, strike=None):
        """Holds the job to its answer. Returns SX_OK, or why the accelerator did not give it."""
        self.strike = strike
        self.accesses.clear()
        try:
            found = job.run(library)
        except Refused as refusal:
            found = refusal.name
        except AcceleratorFailed as failure:
            return failure.name
        finally:
            self.strike = None
        assert found == job.expected, "the result is wrong"
        return library.fallback_reason()

    def _attach(self, context):
        transport = super()._attach(context)
        self.machine.write(transport + 3 * context.pointer_bytes, b"\1")  # off_chip: less patience
        return transport


class Job(NamedTuple):
    run: Callable
    expected: object  # the reference model's integers, or the name of a refusal


def jobs(k, name="bn254n"):
    """Operations whose operands and results differ with k."""
    curve, software = CURVES[name], Library(NativeMachine(native_library()), name)
    x, y = multiple(curve, "g1", k)
    p, q, e = (getattr(software, g)(multiple(curve, g, k)).value for g in ("g1", "g2", "gt"))
    scalar = software.scalars(curve.r - k)
    software.close()

    def giving(group, log, call):
        return Job(
            lambda on: getattr(on, group).integers(call(on).value), multiple(curve, group, log)
        )

    return {
        "point": giving("g1", k, lambda on: on.g1((x, y))),
        "off the curve": Job(lambda on: on.g1((x, y + 1)), "SX_ERR_NOT_ON_CURVE"),
        "gt_mul": giving("gt", 2 * k, lambda on: on.gt.add(e, e)),
        "gt_square": giving("gt", 2 * k, lambda on: on.gt.square(e)),
        "g1_add": giving("g1", 2 * k, lambda on: on.g1.add(p, p)),
        "in G2": giving("g2", k, lambda on: on.g2(multiple(curve, "g2", k))),
        "outside G2": Job(lambda on: on.g2(curve.first_point(2)), "SX_ERR_NOT_IN_SUBGROUP"),
        "g1_mul": giving("g1", -k * k, lambda on: on.g1.mul(p, scalar)),
        "pairing": giving("gt", k * k, lambda on: on.pairing([(p, q)])),
    }
