"""A flipped bit, a stuck output or a stale context never gives a wrong answer.

Each kind of flip also meets a blind rig, where it must give one. test_soak_bits.py has many more.
These faults have a check of their own, besides the checksum, the parity and the ticket:

- A bit of STATUS: a count that is too large, or an early end of BUSY, halts the accelerator.
- A stuck ticket: it must change in many bits, and is never all zeros or all ones.
- A memory that gives all zeros or all ones: a word's parity bits are odd and even in turn.
- A datapath that is stuck at the set-up: two known integers must come back through both lanes.
  With routines, sx_init also checks both generators.
- A stuck verdict on a point: it is p - 1 for "passed" or 1 for "failed", and nothing else.
- A ticket that a power cycle has repeated: the checksum includes a token, which is made from the
  context's address and the modulus.
"""

import functools
import itertools
import re
from contextlib import closing

import pytest

from sextic.accel import checksum, registers
from sextic.library import AcceleratorFailed, Refused
from sextic.machine.verilated import VerilatedAccelerator
from sextic.protocols.groth16 import Proof, Verifier
from sextic.toolchain.fpga.rtl import verilog
from support import fault_rig
from support.fault_rig import ONES, FaultRig, Strike, is_buffer, stuck
from support.groth16_files import example_parts

COMMAND, INPUT, OUTPUT, STATUS, TICKET = (
    getattr(registers, name).offset for name in ("COMMAND", "INPUT", "OUTPUT", "STATUS", "TICKET")
)
FAULT, RESET = "SX_ERR_ACCEL_FAULT", "SX_ERR_ACCEL_RESET"
PROFILES = ["large", "small", pytest.param("medium", marks=pytest.mark.slow)]

jobs = functools.cache(lambda curve="bn254n": fault_rig.jobs(5, curve))


@pytest.fixture
def rig(request):
    with closing(FaultRig(getattr(request, "param", "large"))) as opened:
        yield opened


@pytest.fixture
def blind():
    with closing(FaultRig(blind=True)) as opened:
        yield opened


def survives(rig, library, job, strike):
    """The reason for the fallback, after which the accelerator must work again."""
    reason = rig.attempt(library, job, strike)
    assert strike.struck and rig.attempt(library, job) == "SX_OK"
    return reason


def test_the_checksums_step_has_the_longest_period():
    """So it is a CRC, and no run of one error, nor any two errors on one line, can cancel."""

    def product(a, b):
        return [
            functools.reduce(int.__xor__, (a[i] for i in range(32) if x >> i & 1), 0) for x in b
        ]

    def is_identity(exponent):
        result = identity = [1 << i for i in range(32)]
        square = [checksum.step(bit, 0) for bit in identity]
        for i in range(32):
            result = product(square, result) if exponent >> i & 1 else result
            square = product(square, square)
        return result == identity

    assert is_identity(ONES) and not any(is_identity(ONES // q) for q in (3, 5, 17, 257, 65537))


BUS_FAULTS = {
    "data": fault_rig.data_bit(0),
    "address": fault_rig.address_bit(2),
    "unmapped address": fault_rig.address_bit(9),
    "direction": fault_rig.direction_bit,
}


@pytest.mark.parametrize("fallback", [True, False], ids=["fallback", "required"])
def test_a_flipped_bit_in_an_operation(rig, fallback):
    library = rig.library("bn254n", fallback=fallback)
    for name in "COMMAND", "INPUT", "OUTPUT", "CHECK":
        for effect in BUS_FAULTS.values():
            strike = Strike(effect, getattr(registers, name).offset, skip=2 * (name != "CHECK"))
            assert survives(rig, library, jobs()["gt_mul"], strike) != "SX_OK", name
    assert not rig.bus_errors, "they would trap the processor"


SET_UP = ["DATAPATH", "MEMORY", "TIMING", "CONTROL", "TOKEN", "TICKET", "IRQ_ENABLE", "WORDS"]
SET_UP += ["MODULUS", "INVERSE", "PROGRAM_ADDRESS", "PROGRAM_DATA"]


def test_a_flipped_bit_in_the_set_up(rig):
    library = rig.library("bn254n", fallback=True)
    for name in SET_UP:
        rig.rtl.reset()
        strike = Strike(fault_rig.data_bit(1), getattr(registers, name).offset, name == "TICKET")
        assert survives(rig, library, jobs()["gt_mul"], strike) != "SX_OK", name


@pytest.mark.parametrize("offset", [COMMAND, INPUT, OUTPUT])
def test_unchecked_a_flipped_bit_on_the_bus_is_believed(blind, offset):
    library = blind.library("bn254n")
    with pytest.raises(AssertionError, match="wrong"):
        for skip in range(20):  # the first commands have no effect on the result
            blind.attempt(library, jobs()["gt_mul"], Strike(fault_rig.data_bit(0), offset, skip))


def in_memory(rig, path, bit):
    """In every word, so that one is sure to be read. A buffer is empty, so also in its next."""
    words = [*range(rig.rtl.memories[path].words), *[None] * is_buffer(path)]
    return Strike(fault_rig.memory_bit(path, words, bit), COMMAND, 0)


@pytest.mark.parametrize("rig", PROFILES, indirect=True)
def test_a_flipped_bit_in_each_memory(rig):
    library, job = rig.library("bn254n", fallback=True), jobs()["gt_mul"]
    assert rig.attempt(library, job) == "SX_OK"
    serial = not rig.sound(registers.TIMING.offset)
    for path, memory in rig.rtl.memories.items():
        # Synthesis removes the first. The second is set before each use, and has the next test.
        unread = (serial and path.endswith("signs")) or path == "program_address"
        for bit in 0, memory.bits // 2, memory.bits - 1:
            reason = survives(rig, library, job, in_memory(rig, path, bit))
            assert reason == ("SX_OK" if unread else FAULT), f"{path}, bit {bit}"


def test_a_flipped_bit_in_the_address_while_a_program_is_stored(rig):
    library = rig.library("bn254n", fallback=True)
    for bit in 0, 5:
        rig.rtl.reset()
        flip = fault_rig.memory_bit("program_address", [0], bit)
        strike = Strike(flip, registers.PROGRAM_DATA.offset, skip=3)
        assert rig.attempt(library, jobs()["gt_mul"], strike) == FAULT
        assert rig.sound(registers.ERRORS.offset) & registers.Error.BAD_PARITY


@pytest.mark.parametrize("profile", PROFILES)
def test_the_harness_shows_every_memory(profile):
    declared = set(re.findall(r"\breg \[\d+:0\] (\w+) \[0:\d+\];", verilog(profile).read_text()))
    with closing(VerilatedAccelerator(profile)) as rtl:
        shown = {path.rpartition(".")[2] for path, kind in rtl.memories.items() if kind.words > 1}
    assert shown == declared


@pytest.mark.parametrize("level", [0, 1])
def test_a_word_of_zeros_or_of_ones_is_never_sound(rig, level):
    """A memory whose output is stuck. WIPE has left known words: zeros, under their parity."""
    library, path = rig.library("bn254n", fallback=True), "core.datapath.registers.banks_1"
    bits = rig.rtl.memories[path].bits
    ones = range(16, bits, 2 * 17)  # a parity bit follows each 16, and every other one is odd
    for bit in (bit for bit in range(bits) if (bit in ones) != level):
        rig.rtl.flip(path, 0, bit)  # in register 0, the constant zero
    assert rig.attempt(library, jobs()["g1_add"]) == FAULT
    assert rig.sound(registers.ERRORS.offset) == registers.Error.BAD_PARITY


@pytest.mark.parametrize("name", ["banks_0", "program_1", "lanes_1_lowWords", "modulus.slices_0"])
def test_unchecked_a_flipped_bit_in_a_memory_is_believed(blind, name):
    """This is also what a program from before the checks sees: nothing halts it."""
    library, job = blind.library("bn254n"), jobs()["gt_mul"]
    blind.attempt(library, job)
    (path,) = (path for path in blind.rtl.memories if path.endswith(name))
    with pytest.raises(AssertionError, match="wrong"):
        blind.attempt(library, job, in_memory(blind, path, 0))


def test_no_flipped_bit_of_a_verdict_admits_a_point_outside_g2(rig):
    library, job = rig.library("bn254n", fallback=True), jobs()["outside G2"]
    assert survives(rig, library, job, Strike(fault_rig.data_bit(0), OUTPUT, 8)) == FAULT


STUCK = {
    "zeros": (0, ONES),
    "ones": (ONES, ONES),
    "bit 0 low": (0, 1),
    "bit 31 high": (ONES, 1 << 31),
}


@pytest.mark.parametrize("how", STUCK)
def test_a_stuck_output(rig, how):
    library = rig.library("bn254n", fallback=True)
    for register in OUTPUT, None:
        for name in "off the curve", "gt_mul":
            strike = Strike(stuck(*STUCK[how], register), COMMAND, lasts=True)
            assert survives(rig, library, jobs()[name], strike) != "SX_OK"


@pytest.mark.parametrize("register", [OUTPUT, TICKET])
def test_an_output_that_keeps_its_last_word(rig, register):
    library = rig.library("bn254n", fallback=True)
    strike = Strike(fault_rig.frozen(register), TICKET, lasts=True)
    assert survives(rig, library, jobs()["gt_mul"], strike) == FAULT


@pytest.mark.parametrize("level", [0, ONES], ids=["zeros", "ones"])
class TestAnOutputThatIsStuckBeforeTheChecksum:
    def test_it_fails_the_known_answer(self, blind, level):
        library = blind.library("bn254n")
        blind.sound(registers.CHECK.offset)  # a new ticket, so the next operation sets it up again
        strike = Strike(stuck(level, register=OUTPUT), COMMAND, lasts=True)
        assert blind.attempt(library, jobs()["gt_mul"], strike) == FAULT

    def test_it_is_no_verdict(self, blind, level):
        library = blind.library("bn254n")
        for name in "point", "off the curve", "outside G2":
            strike = Strike(stuck(level, register=OUTPUT), COMMAND, lasts=True)
            assert survives(blind, library, jobs()[name], strike) == FAULT


def test_a_datapath_that_refuses_the_generators_fails_sx_init(blind):
    library, failed = blind.library("bn254n"), itertools.cycle([1, *[0] * 7])

    def refuses(rig, offset, data):
        word = rig.sound(offset, data)
        return next(failed) if offset == OUTPUT else word

    blind.strike = Strike(refuses, OUTPUT, skip=16, lasts=True)  # after the two known integers
    with pytest.raises(AcceleratorFailed):
        library.restart()


def test_groth16_on_an_output_of_zeros(rig):
    key, inputs, proof = example_parts()
    rig.strike = Strike(stuck(0, register=OUTPUT), COMMAND, lasts=True)
    library = rig.library("alt_bn128", fallback=True)
    assert library.fallback_reason() == FAULT
    verifier = Verifier(library, key)
    assert verifier.verify(inputs, proof).value
    assert not verifier.verify([inputs[0] + 1, *inputs[1:]], proof).value
    with pytest.raises(Refused, match="curve"):
        verifier.verify(inputs, Proof((proof.a[0], proof.a[1] + 1), proof.b, proof.c))
    with pytest.raises(AcceleratorFailed):
        rig.library("alt_bn128")


class Variable:
    """One sx_context, into which others are copied. Two processes may have it at one address."""

    def __init__(self, rig, **options):
        self.rig = rig
        self.libraries = {name: rig.library(name, **options) for name in ("bn254n", "alt_bn128")}
        self.address = self.libraries["bn254n"].context
        for library in self.libraries.values():
            library.context = self.address

    def start(self, curve):
        self.libraries[curve].restart()
        return self.saved(curve)

    def saved(self, curve):
        return curve, self.rig.machine.read(
            self.address, self.libraries[curve].sizeof("sx_context")
        )

    def run(self, saved, name):
        curve, contents = saved
        self.rig.machine.write(self.address, contents)
        return self.rig.attempt(self.libraries[curve], jobs(curve)[name])


def test_contexts_of_two_curves_in_one_variable(rig):
    variable = Variable(rig)
    for saved in [variable.start("bn254n"), variable.start("alt_bn128")]:
        assert variable.run(saved, "g1_mul") == "SX_OK"


def test_a_copy_that_stores_other_routines(rig):
    variable = Variable(rig)
    earlier = variable.start("bn254n")
    assert variable.run(earlier, "g1_add") == "SX_OK"
    later = variable.saved("bn254n")
    assert variable.run(earlier, "gt_square") == variable.run(earlier, "g1_mul") == "SX_OK"
    assert variable.run(later, "g1_add") == "SX_OK"


def test_a_context_that_moves_keeps_the_device(rig):
    library = rig.library("bn254n")
    contents = rig.machine.read(library.context, library.sizeof("sx_context"))
    library.context = rig.machine.allocate(len(contents))
    rig.machine.write(library.context, contents)
    assert rig.attempt(library, jobs()["point"]) == "SX_OK"
    assert not rig.accesses[registers.CONTROL.offset]


@pytest.mark.parametrize(("delay", "reason"), [(1, "SX_OK"), (0, RESET)])
def test_a_context_from_before_a_power_cycle(rig, delay, reason):
    """A set-up in the very same cycle repeats the ticket, and then the token tells them apart."""
    variable, saved = Variable(rig, fallback=True), []
    for curve, accesses in ("bn254n", 0), ("alt_bn128", delay):
        rig.rtl.close()
        rig.rtl, rig.cycle = VerilatedAccelerator(), 0
        for _ in range(accesses):
            rig.sound(registers.ID.offset)
        saved.append(variable.start(curve))
    assert variable.run(saved[0], "g1_add") == reason
