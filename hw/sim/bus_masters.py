"""The public cocotbext masters of APB3, AHB-Lite, AXI4-Lite and Wishbone, behind one interface.

`run` takes accesses, each an offset with a word to write or None to read. It overlaps them as far
as the bus keeps their order, and returns the words read. With `pause` above 0, each cycle in which
the bus could stall does so with that probability.
"""

import itertools
import logging
import random

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge
from cocotbext.ahb import AHBBus, AHBLiteMaster, AHBResp
from cocotbext.apb import Apb3Bus, ApbHost
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from cocotbext.wishbone.driver import WBOp, WishboneMaster


def _pins(names):
    return {name: name.upper() for name in names.split()}


def _stall(pause):
    return sum(1 for _ in itertools.takewhile(lambda _: random.random() < pause, range(20)))


class Apb3:
    """APB has no stall on the master's side but a gap between transfers."""

    def __init__(self, dut, pause):
        self.clock, self.pause = dut.clk, pause
        optional = _pins("penable pslverr")
        bus = Apb3Bus(dut, None, _pins("psel pwrite paddr pwdata pready prdata"), optional)
        self.host = ApbHost(bus, dut.clk)
        self.host.log.setLevel(logging.WARNING)

    async def run(self, accesses, error=False):
        for offset, data in accesses:
            if data is None:
                self.host.read_nowait(offset, error_expected=error)
            else:
                self.host.write_nowait(offset, data, error_expected=error)
            if cycles := _stall(self.pause):
                await self.host.wait()
                await ClockCycles(self.clock, cycles)
        await self.host.wait()
        words = [int.from_bytes(word, "little") for word, _ in self.host.queue_rx]
        self.host.queue_rx.clear()
        return words


class AhbLite:
    """A stall is another slave's wait states, which hold this one's address phase."""

    def __init__(self, dut, pause):
        self.dut, self.pause, self.waits = dut, pause, 0
        pins = _pins("haddr hsize htrans hwdata hrdata hwrite hready hresp")
        bus = AHBBus(dut, None, signals=pins, optional_signals=_pins("hsel hburst"))
        self.master = AHBLiteMaster(bus, dut.clk, dut.reset)
        cocotb.start_soon(self._multiplexer())

    async def _multiplexer(self):
        while True:
            await FallingEdge(self.dut.clk)
            self.dut.HREADY.value = 0 if self.waits else self.dut.HREADYOUT.value
            self.waits = max(0, self.waits - 1)

    async def run(self, accesses, error=False, size=4):
        await RisingEdge(self.dut.clk)
        self.waits = _stall(self.pause)
        answers = await self.master.custom(
            [offset for offset, _ in accesses],
            [data or 0 for _, data in accesses],
            [int(data is not None) for _, data in accesses],
            [size] * len(accesses),
        )
        expected = AHBResp.ERROR if error else AHBResp.OKAY
        assert [answer["resp"] for answer in answers] == [expected] * len(accesses)
        pairs = zip(accesses, answers, strict=True)
        return [int(answer["data"], 16) for (_, data), answer in pairs if data is None]


class Axi4Lite:
    """AXI orders reads among reads and writes among writes. All five channels stall."""

    def __init__(self, dut, pause):
        logging.getLogger(f"cocotb.{dut._name}.s_axi").setLevel(logging.WARNING)
        self.master = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axi"), dut.clk, dut.reset)
        writer, reader = self.master.write_if, self.master.read_if
        channels = [writer.aw_channel, writer.w_channel, writer.b_channel]
        for channel in [*channels, reader.ar_channel, reader.r_channel] if pause else []:
            channel.set_pause_generator(random.random() < pause for _ in itertools.count())

    async def run(self, accesses, error=False, size=4):
        words = []
        for reads, group in itertools.groupby(accesses, lambda access: access[1] is None):
            transfers = [
                self.master.read(offset, size)
                if reads
                else self.master.write(offset, data.to_bytes(size, "little"))
                for offset, data in group
            ]
            for task in [cocotb.start_soon(transfer) for transfer in transfers]:
                answer = await task
                assert answer.resp == (AxiResp.SLVERR if error else AxiResp.OKAY)
                if reads:
                    words.append(int.from_bytes(answer.data, "little"))
        return words


class Wishbone:
    """The accesses share one cycle. A stall lowers the strobe between two of them."""

    ACK, ERR = 1, 2

    def __init__(self, dut, pause):
        logging.getLogger(f"cocotb.{dut._name}.wb").setLevel(logging.WARNING)
        pins = {name: f"{name}_i" for name in ("cyc", "stb", "we", "adr", "sel")}
        pins |= {"datwr": "dat_i", "datrd": "dat_o", "ack": "ack_o", "err": "err_o"}
        self.master, self.pause = WishboneMaster(dut, "wb", dut.clk, signals_dict=pins), pause

    async def run(self, accesses, error=False, size=4):
        lanes = (1 << size) - 1
        answers = await self.master.send_cycle(
            [WBOp(offset // 4, data, _stall(self.pause), lanes) for offset, data in accesses]
        )
        expected = self.ERR if error else self.ACK
        assert [answer.ack for answer in answers] == [expected] * len(accesses)
        pairs = zip(accesses, answers, strict=True)
        return [int(answer.datrd) for (_, data), answer in pairs if data is None]


MASTERS = {f"Sextic{bus.__name__}": bus for bus in (Apb3, AhbLite, Axi4Lite, Wishbone)}
