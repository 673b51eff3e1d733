"""The register map through cocotbext-apb's master: access rules, errors, interrupts and resets."""

import logging
import random

import cocotb
import pytest
from cocotb.triggers import FallingEdge
from cocotbext.apb import Apb3Bus, ApbHost

from bench import CHECKED_RESET, LIMIT, Bench
from runner import PROFILES, run_bench
from sextic.accel import isa
from sextic.accel import registers as reg
from sextic.accel.isa import Op, call, encode, operand
from sextic.accel.model import Fault
from sextic.accel.registers import Error

RESET = reg.CONTROL["RESET"].put()
DONE, FAILED = reg.IRQ_STATUS["DONE"].put(), reg.IRQ_STATUS["ERROR"].put()
NOTHING = encode(Op.TEST)
WAIT_FOR_INPUT = encode(Op.DIGIT)


class ApbBench(Bench):
    """The master fails any transfer that waits, or whose PSLVERR is not the one expected."""

    def __init__(self, dut):
        super().__init__(dut)
        names = ["psel", "pwrite", "paddr", "pwdata", "pready", "prdata"]
        pins = {name: name.upper() for name in names}
        optional = {"penable": "PENABLE", "pslverr": "PSLVERR"}
        self.host = ApbHost(Apb3Bus(dut, None, pins, optional), dut.clk, timeout_max=1)
        self.host.return_int = True
        self.host.log.setLevel(logging.WARNING)

    async def transfer(self, offset, data=None, error=False):
        if data is None:
            return await self.host.read(offset, error_expected=error)
        return await self.host.write(offset, data, error_expected=error)

    async def ready(self):
        """A reset, and then a product that shows the accelerator to work."""
        await self.configure(2, self.random_modulus(2))
        await self.place([self.random_element()])
        await self.check([encode(Op.SQR, 1, 0), encode(Op.STORE, 0, 1)])

    async def assert_empty(self, error):
        assert await self.fields(reg.STATUS) == {
            "BUSY": 0,
            "ERROR": error,
            "QUEUE_FREE": self.depth["QUEUE"],
            "INPUT_FREE": self.depth["INPUT"],
            "OUTPUT_COUNT": 0,
        }

    async def assert_halts(self, error):
        await self.idle(30)
        assert Error(await self.read(reg.ERRORS)) == error
        await self.assert_empty(error=1)
        await self.ready()
        assert await self.read(reg.ERRORS) == 0

    async def assert_rejects(self, commands, error):
        with pytest.raises(Fault, match=error.name):
            self.model.run(commands)
        await self.write(reg.COMMAND, *commands)
        await self.assert_halts(error)


@cocotb.test(**LIMIT)
async def identity_and_reset_values(dut):
    bench = await ApbBench.start(dut)
    assert await bench.read(reg.ID) == reg.ID_VALUE
    assert await bench.fields(reg.VERSION) == {
        "MAJOR": reg.VERSION_MAJOR,
        "MINOR": reg.VERSION_MINOR,
    }
    written = {reg.TOKEN: 0xFFFFFFFF, reg.IRQ_ENABLE: 3, reg.WORDS: 3}
    if bench.depth["PROGRAM"]:
        written[reg.PROGRAM_ADDRESS] = 77
    for register, value in written.items():
        await bench.write(register, value)
    assert {register: await bench.read(register) for register in written} == written
    await bench.write(reg.COMMAND, NOTHING, 0)
    await bench.idle(20)
    await bench.hard_reset()
    for register in *written, reg.ERRORS, reg.IRQ_STATUS, reg.CYCLES, reg.TICKET:
        assert await bench.read(register) == (2 if register is reg.WORDS else 0), register.name
    await bench.assert_empty(error=0)
    assert not dut.irq.value


@cocotb.test(**LIMIT)
async def unmapped_accesses(dut):
    bench = await ApbBench.start(dut)
    await bench.write(reg.CONTROL, RESET)
    offsets = [reg.REGISTERS[-1].offset + 4, 0xFFC]
    offsets += [reg.TOKEN.offset | 1 << bit for bit in (0, 1, 7, 8, 9, 10, 11)]
    accesses = [(offset, data) for offset in offsets for data in (None, 1)]
    accesses += [
        (r.offset, 1 if r.access == "r" else None) for r in reg.REGISTERS if r.access != "rw"
    ]
    for offset, data in accesses:
        assert not await bench.transfer(offset, data, error=True)
        assert await bench.read(reg.ERRORS) == Error.UNMAPPED_ACCESS
        assert await bench.read(reg.TOKEN) == 0
        await bench.write(reg.CONTROL, RESET)
    await bench.transfer(0xFFC, error=True)
    await bench.assert_halts(Error.UNMAPPED_ACCESS)


@cocotb.test(**LIMIT)
async def under_the_checks_a_stray_access_halts_without_a_bus_error(dut):
    bench = await ApbBench.start(dut)
    for data in None, 1:
        await bench.ready()
        assert not await bench.transfer(0xFFC, data, error=False)
        assert await bench.read(reg.TICKET) == 0
        await bench.assert_halts(Error.UNMAPPED_ACCESS)


@cocotb.test(**LIMIT)
async def a_check_passes_only_when_right_idle_and_enabled(dut):
    bench = await ApbBench.start(dut)

    async def refused(wrong_bits=0):
        await bench.write(reg.CHECK, bench.checksum.claim ^ wrong_bits)
        assert await bench.read(reg.TICKET) == 0
        await bench.assert_halts(Error.BAD_CHECK)

    await refused()
    for bit in 0, 13, 31:
        await bench.write(reg.TOKEN, random.getrandbits(32))
        await bench.confirm()
        await refused(1 << bit)
    await bench.write(reg.COMMAND, WAIT_FOR_INPUT)
    await refused()


@cocotb.test(**LIMIT)
async def no_reset_brings_a_ticket_back(dut):
    bench = await ApbBench.start(dut)
    tickets = []
    for reset in [bench.hard_reset, lambda: bench.write(reg.CONTROL, RESET)] * 2:
        for _ in range(2):
            await bench.write(reg.CONTROL, CHECKED_RESET)
            tickets.append(await bench.read(reg.TICKET))
        await bench.confirm()
        tickets.append(await bench.read(reg.TICKET))
        await reset()
        assert await bench.read(reg.TICKET) == 0
    assert len(set(tickets)) == len(tickets) and {ticket % 4 for ticket in tickets} == {1}


@cocotb.test(**LIMIT)
async def faulty_instructions(dut):
    bench = await ApbBench.start(dut)
    await bench.ready()
    for code in sorted(set(range(isa.OP.mask + 1)) - set(Op)):
        await bench.assert_rejects([isa.OP.put(code)], Error.ILLEGAL_INSTRUCTION)
    if depth := bench.depth["PROGRAM"]:
        for word in encode(Op.BIND), call(0, 1):
            await bench.store_routine(0, [word])
            await bench.assert_rejects([call(0, 1)], Error.ILLEGAL_INSTRUCTION)
        await bench.store_routine(depth - 1, [NOTHING])
        for op in Op.CALL, Op.RUN:
            await bench.assert_rejects([call(depth - 1, 2, op=op)], Error.PROGRAM_RANGE)
        await bench.store_routine(0, [call(0, 1, op=Op.RUN)])
        for op in Op.CALL, Op.RUN:
            await bench.assert_rejects([call(0, 1, op=op)], Error.ILLEGAL_INSTRUCTION)
    else:
        for op in Op.CALL, Op.RUN:
            await bench.assert_rejects([call(0, 1, op=op)], Error.ILLEGAL_INSTRUCTION)

    last = bench.shape.registers - 1
    for field in "dab":
        for base in last, isa.D.mask:
            add = encode(Op.ADD, **{field: operand(1, base=2)})
            await bench.assert_rejects([encode(Op.BIND, 0, base, 0), add], Error.REGISTER_RANGE)

    mac = encode(Op.MAC)
    await bench.assert_rejects([mac] * bench.shape.max_terms, Error.BAD_SUM)
    for word in encode(Op.ADD), encode(Op.BIND), NOTHING:
        await bench.assert_rejects([mac, word], Error.BAD_SUM)


@cocotb.test(**LIMIT)
async def queue_limits(dut):
    bench = await ApbBench.start(dut)
    await bench.ready()
    await bench.write(reg.COMMAND, WAIT_FOR_INPUT)
    await bench.idle(10)
    while free := (await bench.fields(reg.STATUS))["QUEUE_FREE"]:
        await bench.write(reg.COMMAND, *[NOTHING] * free)
    assert await bench.read(reg.ERRORS) == 0
    await bench.write(reg.COMMAND, NOTHING)
    await bench.assert_halts(Error.QUEUE_OVERFLOW)

    await bench.write(reg.INPUT, *range(bench.depth["INPUT"]))
    status = await bench.fields(reg.STATUS)
    assert (status["INPUT_FREE"], status["ERROR"]) == (0, 0)
    await bench.write(reg.INPUT, 0)
    await bench.assert_halts(Error.INPUT_OVERFLOW)

    assert await bench.read(reg.OUTPUT) == 0
    await bench.assert_halts(Error.OUTPUT_UNDERFLOW)


@cocotb.test(**LIMIT)
async def faulty_configuration(dut):
    bench = await ApbBench.start(dut)
    await bench.ready()
    for words in 0, 1, bench.shape.max_words + 1, 1 << 31 | 3:
        await bench.write(reg.WORDS, words)
        assert await bench.read(reg.WORDS) == 2
        await bench.assert_halts(Error.BAD_LENGTH)
    for register in reg.MODULUS, reg.INVERSE:
        await bench.write(register, 0)
        await bench.assert_halts(Error.BAD_LENGTH)

    for register in reg.WORDS, reg.MODULUS, reg.INVERSE:
        await bench.write(reg.WORDS, 2)
        await bench.write(reg.COMMAND, WAIT_FOR_INPUT)
        await bench.write(register, 3)
        assert await bench.read(reg.ERRORS) == Error.CONFIG_WHILE_BUSY
        await bench.write(reg.CONTROL, RESET)
        await bench.check([encode(Op.SQR, 1, 0)])  # the write changed nothing

    depth = bench.depth["PROGRAM"]
    await bench.write(reg.PROGRAM_ADDRESS, depth)
    await bench.assert_halts(Error.PROGRAM_RANGE)
    if depth:
        await bench.store_routine(depth - 1, [NOTHING])
    await bench.write(reg.PROGRAM_DATA, NOTHING)
    await bench.assert_halts(Error.PROGRAM_RANGE)


@cocotb.test(**LIMIT)
async def a_halt_outlasts_its_error_bits(dut):
    bench = await ApbBench.start(dut)
    await bench.ready()
    await bench.write(reg.WORDS, 0)
    await bench.read(reg.OUTPUT)
    await bench.write(reg.ERRORS, Error.BAD_LENGTH)
    assert await bench.read(reg.ERRORS) == Error.OUTPUT_UNDERFLOW
    await bench.write(reg.ERRORS, 0xFFFFFFFF)
    await bench.write(reg.COMMAND, encode(Op.LOAD, 0), encode(Op.STORE, 0, 1))
    await bench.write(reg.INPUT, *bench.model.bus_words(1))
    await bench.idle(30)
    assert bench.peek(0) == bench.model.registers[0]
    await bench.assert_halts(Error(0))


@cocotb.test(**LIMIT)
async def reset_at_any_moment(dut):
    """The modulus, the program and the other registers survive; nothing else does."""
    bench = await ApbBench.start(dut)
    await bench.ready()
    work = [encode(Op.MAC, 0, 0, 1), encode(Op.MUL, 2, 0, 1), encode(Op.SUB, 3, 0, 1)]
    work += [encode(Op.SQR, 4, 0), encode(Op.STORE, 0, 0), encode(Op.LOAD, 5)]
    probe = [encode(Op.SELECT, 2, 0, operand(1, 1)), encode(Op.TEST, 0, 1, 1)]
    probe += [encode(Op.SELECT, 3, 0, 1), encode(Op.MUL, 4, 2, 3), encode(Op.SUB, 5, 4, 0)]
    await bench.store_routine(0, work + probe)
    for delay in range(64):
        await bench.write(reg.TOKEN, 7)
        await bench.write(reg.INPUT, 1, 1, 1)
        await bench.write(reg.COMMAND, encode(Op.BIND, 1, 1, 1), encode(Op.DIGIT), NOTHING)
        await bench.write(reg.COMMAND, *bench.as_sent([call(0, len(work), 9)]))
        await bench.idle(delay)
        await bench.write(reg.CONTROL, RESET)
        await bench.assert_empty(error=0)
        assert await bench.read(reg.TOKEN) == await bench.read(reg.IRQ_STATUS) == 0
        assert await bench.read(reg.ERRORS) == Error.INTERRUPTED
        await bench.check([call(len(work), len(probe)), encode(Op.STORE, 0, 5)])


@cocotb.test(**LIMIT)
async def only_a_reset_while_busy_is_an_error(dut):
    bench = await ApbBench.start(dut)
    for reset in bench.hard_reset, lambda: bench.write(reg.CONTROL, RESET):
        for clear in reset, lambda: bench.write(reg.ERRORS, Error.INTERRUPTED):
            await bench.write(reg.COMMAND, WAIT_FOR_INPUT)
            await bench.idle(5)
            await reset()
            assert await bench.read(reg.ERRORS) == Error.INTERRUPTED
            await bench.assert_empty(error=0)
            await clear()
            assert await bench.read(reg.ERRORS) == 0
    await bench.ready()


@cocotb.test(**LIMIT)
async def busy_covers_every_stored_word(dut):
    bench = await ApbBench.start(dut)
    await bench.ready()
    for delay in range(4):
        await bench.write(reg.COMMAND, encode(Op.STORE))
        await bench.idle(delay)
        assert (await bench.fields(reg.STATUS))["BUSY"]
        while (status := await bench.fields(reg.STATUS))["BUSY"]:
            pass
        assert status["OUTPUT_COUNT"] == bench.model.bits // 32
        await bench.execute([])


@cocotb.test(**LIMIT)
async def routines_can_be_stored_while_busy(dut):
    bench = await ApbBench.start(dut)
    if not bench.depth["PROGRAM"]:
        pytest.skip("there is no program memory")
    await bench.ready()
    await bench.store_routine(0, [encode(Op.SQR, 0, 0)])
    bench.model.run([call(0, 1, 20)])
    await bench.write(reg.COMMAND, call(0, 1, 20))
    await bench.store_routine(1, [encode(Op.ADD, 1, 1, random.randrange(2)) for _ in range(30)])
    assert (await bench.fields(reg.STATUS))["BUSY"]
    assert await bench.read(reg.PROGRAM_ADDRESS) == 31
    await bench.check([call(1, 30)])


@cocotb.test(**LIMIT)
async def interrupts(dut):
    bench = await ApbBench.start(dut)

    async def state():
        await bench.idle(20)
        return await bench.read(reg.IRQ_STATUS), bool(dut.irq.value)

    await bench.write(reg.COMMAND, WAIT_FOR_INPUT)
    assert await state() == (0, False)
    await bench.write(reg.INPUT, 0)
    assert await state() == (DONE, False)
    await bench.write(reg.IRQ_ENABLE, DONE)
    await bench.write(reg.IRQ_STATUS, FAILED)
    assert await state() == (DONE, True)
    await bench.write(reg.IRQ_STATUS, DONE)
    assert await state() == (0, False)

    await bench.write(reg.COMMAND, 0)
    assert await state() == (FAILED, False)
    await bench.write(reg.IRQ_ENABLE, FAILED)
    assert await state() == (FAILED, True)
    await bench.write(reg.CONTROL, RESET)
    assert await state() == (0, False)
    assert await bench.read(reg.IRQ_ENABLE) == FAILED


@cocotb.test(**LIMIT)
async def cycle_counter(dut):
    """Against a count of clock edges, from the COMMAND write to the interrupt."""
    bench = await ApbBench.start(dut)
    await bench.ready()
    await bench.write(reg.IRQ_ENABLE, DONE)
    for command in encode(Op.SQR, 0, 0), encode(Op.WIPE, bench.shape.registers - 20):
        await bench.write(reg.IRQ_STATUS, DONE)
        await bench.write(reg.CYCLES, 1234)
        await bench.write(reg.COMMAND, command)
        edges = 0
        while not dut.irq.value:
            await FallingEdge(dut.clk)
            edges += 1
        await bench.idle(10)
        assert await bench.read(reg.CYCLES) == edges - 2  # IRQ_STATUS and irq are registers


@pytest.mark.profiles(*PROFILES)
def test_bus(profile):
    run_bench("test_bus", profile=profile)
