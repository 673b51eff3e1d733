"""Hosts on the SPI and UART pins. Their timing has nothing to do with the core's clock."""

import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, Timer

from support import frames


async def start(dut, core_hz):
    dut.spi_sck.value = dut.spi_mosi.value = dut.spi_cs_n.value = 0
    dut.uart_rx.value = 1
    Clock(dut.clk, 2 * round(5e11 / core_hz), "ps", impl="gpi").start()
    await Timer(1, "ns")
    dut.spi_cs_n.value = 1  # Verilator applies an asynchronous reset only at its edge
    await reset(dut)


async def reset(dut):
    dut.reset.value = 1
    await ClockCycles(dut.clk, 4)
    dut.reset.value = 0
    await ClockCycles(dut.clk, 4)


class Host:
    sequence = 0

    def frame(self, writes=(), read=(0, 0), flags=0):
        self.sequence += 1
        return frames.request(self.sequence, writes, read, flags)

    async def expect(self, request, words=(), verdict=frames.ACCEPTED):
        reply = frames.reply(request, words, verdict)
        assert (await self.exchange(request, len(reply))).hex(" ") == reply.hex(" ")

    async def open(self):
        self.sequence = random.randrange(256)
        await self.expect(self.frame(flags=frames.OPEN))


class SpiHost(Host):
    """MOSI holds for only 10 ns around the rising edge. MISO must be valid 50 ns before it."""

    def __init__(self, dut, hz=8e6):
        self.dut, self.half = dut, round(5e11 / hz)

    async def shift(self, bits):
        dut, received = self.dut, []
        for bit in bits:
            await Timer(self.half - 50_000, "ps")
            early = int(dut.spi_miso.value)
            await Timer(40, "ns")
            dut.spi_mosi.value = bit
            await Timer(10, "ns")
            assert int(dut.spi_miso.value) == early
            dut.spi_sck.value = 1
            await Timer(10, "ns")
            dut.spi_mosi.value = 1 - bit
            await Timer(self.half - 10_000, "ps")
            assert int(dut.spi_miso.value) == early
            dut.spi_sck.value = 0
            received.append(early)
        return received

    async def transfer(self, data, bits=None):
        """Raises chip select after `bits` bits, if that is given."""
        await Timer(random.randrange(1, 40_000), "ps")
        assert not self.dut.spi_miso_enable.value
        self.dut.spi_cs_n.value = 0
        got = await self.shift(bits_of(data)[:bits])
        assert self.dut.spi_miso_enable.value
        self.dut.spi_cs_n.value = 1
        await Timer(200, "ns")
        return bytes(int("".join(map(str, got[i : i + 8])), 2) for i in range(0, len(got), 8))

    async def exchange(self, request, length):
        return (await self.transfer(request + bytes(2 + length)))[-length:]


def bits_of(data):
    return [byte >> shift & 1 for byte in data for shift in range(7, -1, -1)]


class UartHost(Host):
    def __init__(self, dut, baud=1e6):
        self.dut, self.bit, self.heard = dut, round(1e12 / baud), bytearray()
        cocotb.start_soon(self._listen())

    async def _listen(self):
        while True:
            await FallingEdge(self.dut.uart_tx)
            await Timer(self.bit // 2, "ps")
            bits = 0
            for index in range(9):
                await Timer(self.bit, "ps")
                bits |= int(self.dut.uart_tx.value) << index
            assert bits >> 8, "no stop bit"
            self.heard.append(bits & 0xFF)

    async def send(self, data):
        for byte in data:
            for bit in (0, *(byte >> shift & 1 for shift in range(8)), 1):
                self.dut.uart_rx.value = bit
                await Timer(self.bit, "ps")

    async def drain(self):
        """All that was heard, once the line rests."""
        count = -1
        while count != len(self.heard):
            count = len(self.heard)
            await Timer(25 * self.bit, "ps")
        heard, self.heard = bytes(self.heard), bytearray()
        return heard

    async def exchange(self, request, length):
        await self.send(request)
        return await self.drain()
