"""One bench over every bus port of `make rtl`."""

import random

import cocotb
import pytest
from cocotb.triggers import FallingEdge, RisingEdge, with_timeout

from bench import LIMIT, PERIOD_NS, Bench
from bus_masters import MASTERS
from runner import run_bench
from sextic.accel import registers as reg
from sextic.accel.isa import Op, encode
from sextic.toolchain.fpga.rtl import BUS_TOPS
from stimulus import random_program

PAUSES = [0, 0.6]
TOKEN, ID = reg.TOKEN.offset, reg.ID.offset


class PortBench(Bench):
    def connect(self, pause=0):
        self.master = MASTERS[self.dut._name](self.dut, pause)

    async def read(self, register):
        (word,) = await self.master.run([(register.offset, None)])
        self.checksum.follow(register.offset, None, word)
        return word

    async def write(self, register, *words):
        if words:
            await self.master.run([(register.offset, word) for word in words])
        for word in words:
            self.checksum.follow(register.offset, word)

    async def assert_unmapped(self):
        assert await self.read(reg.ERRORS) == reg.Error.UNMAPPED_ACCESS
        await self.write(reg.CONTROL, reg.CONTROL["RESET"].put())


@cocotb.test(**LIMIT)
@cocotb.parametrize(pause=PAUSES)
async def a_pipelined_read_sees_the_write_before_it(dut, pause):
    bench = await PortBench.start(dut, pause)
    token = 0
    for _ in range(12):
        accesses, expected = [], []
        for kind in "wr" + "".join(random.choices("wri", k=6)):
            if kind == "w":
                token = random.getrandbits(32)
                accesses.append((TOKEN, token))
            else:
                accesses.append((TOKEN if kind == "r" else ID, None))
                expected.append(token if kind == "r" else reg.ID_VALUE)
        assert await bench.master.run(accesses) == expected


@cocotb.test(**LIMIT)
@cocotb.parametrize(pause=PAUSES)
async def each_transfer_acts_exactly_once(dut, pause):
    """The queues would show a transfer that was dropped or repeated."""
    bench = await PortBench.start(dut, pause)
    await bench.configure(2, bench.random_modulus(2))
    await random_program(bench, window=2)
    room = bench.depth["OUTPUT"] // (bench.model.bits // 32)
    stores = [encode(Op.STORE, 0, register) for register in range(min(3, room))]
    bench.model.output.clear()
    bench.model.run(stores)
    await bench.write(reg.COMMAND, *stores)
    while (await bench.fields(reg.STATUS))["BUSY"]:
        pass
    expected = list(bench.model.output)
    assert await bench.master.run([(reg.OUTPUT.offset, None)] * len(expected)) == expected
    assert await bench.read(reg.ERRORS) == 0


@cocotb.test(**LIMIT)
@cocotb.parametrize(pause=PAUSES)
async def an_unmapped_access_gets_an_error_response_and_interrupts(dut, pause):
    bench = await PortBench.start(dut, pause)
    await bench.write(reg.IRQ_ENABLE, reg.IRQ_ENABLE["ERROR"].put())
    for access in (0x800 | TOKEN, None), (0x800 | TOKEN, 1), (ID, 1), (reg.COMMAND.offset, None):
        await bench.idle(3)
        assert not dut.irq.value
        await bench.master.run([access], error=True)
        assert await bench.read(reg.TOKEN) == 0
        assert dut.irq.value
        await bench.assert_unmapped()


@cocotb.test(**LIMIT)
async def a_write_of_part_of_a_word_is_refused(dut):
    if dut._name == "SexticApb3":
        pytest.skip("APB3 has only whole words")
    bench = await PortBench.start(dut)
    for size in 1, 2:
        await bench.master.run([(TOKEN, 0x5A)], error=True, size=size)
        assert await bench.read(reg.TOKEN) == 0
        await bench.assert_unmapped()


@cocotb.test(**LIMIT)
async def ahb_ignores_transfers_for_other_slaves_and_idle_ones(dut):
    if dut._name != "SexticAhbLite":
        pytest.skip("for AHB-Lite")
    bench = await PortBench.start(dut)
    dut.HADDR.value, dut.HWRITE.value, dut.HSIZE.value, dut.HWDATA.value = TOKEN, 1, 2, 7
    idle, busy, non_sequential, sequential = range(4)
    for selected, kind in (0, non_sequential), (0, sequential), (1, busy), (1, idle), (1, idle):
        dut.HSEL.value, dut.HTRANS.value = selected, kind
        await RisingEdge(dut.clk)
        assert dut.HREADYOUT.value
    assert await bench.read(reg.TOKEN) == 0


@cocotb.test(**LIMIT)
@cocotb.parametrize(pause=PAUSES)
async def axi_reads_and_writes_do_not_block_each_other(dut, pause):
    if dut._name != "SexticAxi4Lite":
        pytest.skip("for AXI4-Lite")
    bench = await PortBench.start(dut, pause)
    writes = cocotb.start_soon(bench.write(reg.TOKEN, *range(1, 41)))
    seen = await bench.master.run([(TOKEN, None)] * 40)
    await writes
    assert seen == sorted(seen) and len(set(seen)) > 10 and seen[-1] <= 40

    responses = bench.master.master.write_if.b_channel
    responses.clear_pause_generator()
    responses.pause = True
    stuck = cocotb.start_soon(bench.write(reg.TOKEN, 99))
    await bench.idle(60)
    assert await with_timeout(bench.read(reg.TOKEN), 100 * PERIOD_NS, "ns") == 99
    assert not stuck.done()


@cocotb.test(**LIMIT)
async def wishbone_takes_two_cycles_and_needs_both_its_strobes(dut):
    if dut._name != "SexticWishbone":
        pytest.skip("for Wishbone")
    bench = await PortBench.start(dut)
    dut.wb_adr_i.value, dut.wb_we_i.value, dut.wb_sel_i.value = TOKEN // 4, 1, 0b1111

    async def answers(cycle, strobe, data):
        await RisingEdge(dut.clk)
        dut.wb_cyc_i.value, dut.wb_stb_i.value, dut.wb_dat_i.value = cycle, strobe, data
        await FallingEdge(dut.clk)
        return int(dut.wb_ack_o.value)

    assert [await answers(1, 1, data) for data in (5, 5, 6, 6)] == [0, 1, 0, 1]
    for cycle, strobe in (0, 1), (0, 1), (1, 0), (1, 0), (0, 0):
        assert not await answers(cycle, strobe, 7)
    assert await bench.read(reg.TOKEN) == 6


@pytest.mark.profiles("narrow32")
@pytest.mark.parametrize(
    "bus", [pytest.param(x, marks=[pytest.mark.slow] if x == "wishbone" else []) for x in BUS_TOPS]
)
def test_ports(bus, profile):
    run_bench("test_ports", BUS_TOPS[bus], profile)
