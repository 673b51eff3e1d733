"""The SPI and UART front ends, against a stub that logs each access. The bridge is for 27 MHz."""

import random

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge, Timer

from link_hosts import SpiHost, UartHost, bits_of, reset, start
from runner import run_bench
from support.frames import DAMAGED, FILLER, IDLE, OPEN, REFUSED, flipped, reply

SLOWEST_HZ = 27e6
RESET = (0x14, 1)  # CONTROL.RESET
HOSTS = {"spi": SpiHost, "uart": UartHost}


class Stub:
    """Logs (offset, word) for a write and (offset, None) for a read, which pops `supply`."""

    def __init__(self, dut):
        self.dut, self.log, self.supply = dut, [], []
        cocotb.start_soon(self._serve())

    async def _serve(self):
        dut = self.dut
        dut.PREADY.value = 0
        while True:
            await RisingEdge(dut.PSEL)
            await FallingEdge(dut.clk)
            assert not dut.PENABLE.value
            access = self._access()
            await ClockCycles(dut.clk, 1 + random.choice([0, 0, 4]))
            dut.PREADY.value = 1
            dut.PRDATA.value = self.supply.pop(0) if access[1] is None else 0
            await FallingEdge(dut.clk)
            assert dut.PSEL.value and dut.PENABLE.value and self._access() == access
            self.log.append(access)
            await RisingEdge(dut.clk)
            dut.PREADY.value, dut.PRDATA.value = 0, random.getrandbits(32)

    def _access(self):
        dut = self.dut
        return int(dut.PADDR.value), int(dut.PWDATA.value) if dut.PWRITE.value else None

    def take(self):
        log, self.log = self.log, []
        return log


async def opened(dut, host, core_hz=SLOWEST_HZ, **settings):
    await start(dut, core_hz)
    host, stub = HOSTS[host](dut, **settings), Stub(dut)
    await host.open()
    assert stub.take() == [RESET]
    return host, stub


def noise(count):
    return [random.getrandbits(32) for _ in range(count)]


async def round_trip(host, stub, bursts=(1,), reads=1):
    writes = [(4 * random.randrange(64), noise(count)) for count in bursts]
    offset, words = 4 * random.randrange(64), noise(reads)
    stub.supply = list(words)
    await host.expect(host.frame(writes, (offset, reads)), words)
    written = [(at, word) for at, burst in writes for word in burst]
    assert stub.take() == written + [(offset, None)] * reads


async def assert_closed(host, stub, sequences):
    """No frame gets through before OPEN and its reset."""
    await Timer(1, "us")  # a write that the last byte began may outlast chip select
    stub.take()
    for host.sequence in sequences:
        await host.expect(host.frame([(0x28, [1])], (0x4C, 1)), [0], REFUSED)
    await host.open()
    assert stub.take() == [RESET]


@cocotb.test()
@cocotb.parametrize(
    (("core_hz", "hz"), [(27e6, 8e6), (32e6, 8e6), (59.3e6, 8e6), (101e6, 7.1e6), (27e6, 2e6)])
)
async def spi_bursts(dut, core_hz, hz):
    host, stub = await opened(dut, "spi", core_hz, hz=hz)
    for bursts, reads in [((), 0), ((1, 0, 3), 0), ((), 2), ((2, 5), 7)]:
        await round_trip(host, stub, bursts, reads)


@cocotb.test()
@cocotb.parametrize(error=[-0.025, 0, 0.025])
async def uart_bursts_with_baud_error(dut, error):
    host, stub = await opened(dut, "uart", baud=1e6 * (1 + error))
    for bursts, reads in [((), 0), ((1, 0, 3), 0), ((20,), 20)]:
        await round_trip(host, stub, bursts, reads)


@cocotb.test()
@cocotb.parametrize(link=list(HOSTS))
async def longest_bursts_across_the_sequence_wrap(dut, link):
    host, stub = await opened(dut, link)
    host.sequence = 253
    await host.expect(host.frame(flags=OPEN))
    stub.take()
    await round_trip(host, stub, (63,), 63)
    await round_trip(host, stub)
    await round_trip(host, stub)


@cocotb.test()
@cocotb.parametrize(link=list(HOSTS))
async def a_bad_crc_reads_nothing_and_closes(dut, link):
    host, stub = await opened(dut, link)
    for bit in (32, 63, 96, 127):  # in the data, and in the CRC
        request = flipped(host.frame([(0x44, noise(1))], (0x4C, 2)), bit)
        await host.expect(request, [0, 0], DAMAGED)
        assert (0x4C, None) not in stub.log
        await assert_closed(host, stub, [host.sequence - 1, host.sequence])
    await round_trip(host, stub)


@cocotb.test()
async def no_damaged_header_gets_a_good_reply(dut):
    host, stub = await opened(dut, "spi")
    for bit in [*range(0, 24, 5), *range(24, 32), *range(64, 88, 5), *range(88, 96)]:
        request = host.frame([(0x44, noise(1))], (0x4C, 1))
        assert await host.exchange(flipped(request, bit), 10) != reply(request, [0])
        assert all(word is not None for _, word in stub.log)
        await assert_closed(host, stub, [host.sequence - 1, host.sequence] if stub.log else [])


@cocotb.test()
@cocotb.parametrize(link=list(HOSTS))
async def frames_out_of_sequence_do_nothing(dut, link):
    host, stub = await opened(dut, link)
    request = host.frame([(0x44, [7])])
    await host.expect(request)
    await host.expect(request, verdict=REFUSED)
    host.frame()  # dropped
    await host.expect(host.frame([(0x44, [8])]), verdict=REFUSED)
    assert stub.take() == [(0x44, 7)]


@cocotb.test()
async def spi_frames_cut_short(dut):
    host, stub = await opened(dut, "spi")
    for bits in [3, 8, 31, 37, 63, 64, 70, 96, 101, 127]:
        await host.transfer(host.frame([(0x44, noise(1))], (0x4C, 1)), bits)
        assert len(stub.log) <= 1
        await assert_closed(host, stub, [host.sequence - 1, host.sequence] if bits > 32 else [])
    for bits in range(128, 224, 13):  # within the reply
        stub.supply = noise(1)
        await host.transfer(host.frame([(0x44, noise(1))], (0x4C, 1)) + bytes(12), bits)
        await assert_closed(host, stub, [])
    await round_trip(host, stub)


@cocotb.test()
async def spi_ignores_another_slaves_traffic(dut):
    host, stub = await opened(dut, "spi")
    await host.shift(bits_of(host.frame([(0x44, [1])]))[:-3])
    host.sequence -= 1
    assert await host.transfer(bytes(5)) == bytes([IDLE] * 5)
    await round_trip(host, stub)


@cocotb.test()
@cocotb.parametrize(link=list(HOSTS))
async def a_reset_within_a_frame_closes(dut, link):
    host, stub = await opened(dut, link)
    request = host.frame([(0x44, [1, 2, 3, 4])])
    exchange = cocotb.start_soon(host.exchange(request, 6))
    await Timer(105 if link == "uart" else 10, "us")
    await reset(dut)
    assert await exchange != reply(request)
    if link == "uart":
        await host.exchange(FILLER, 0)
    await assert_closed(host, stub, [host.sequence - 1, host.sequence])


@cocotb.test()
async def filler_ends_the_longest_uart_frame(dut):
    host, stub = await opened(dut, "uart")
    await host.send(host.frame([(0x44, noise(63))])[:4])
    await host.exchange(FILLER, 0)
    await assert_closed(host, stub, [host.sequence - 1, host.sequence])


@cocotb.test()
async def text_and_a_break_do_not_upset_the_uart(dut):
    host, stub = await opened(dut, "uart")
    assert await host.exchange(bytes(range(128)), 0) == b""
    dut.uart_rx.value = 0
    await Timer(50, "us")
    dut.uart_rx.value = 1
    assert await host.drain() == b""
    await round_trip(host, stub)


@cocotb.test()
async def a_wrong_baud_rate_gets_no_answer(dut):
    spi, stub = await opened(dut, "spi")
    uart = UartHost(dut, baud=1.15e6)
    assert await uart.exchange(uart.frame(flags=OPEN), 6) == b""
    await round_trip(spi, stub)


@cocotb.test()
async def opening_one_link_closes_the_other(dut):
    spi, stub = await opened(dut, "spi")
    uart = UartHost(dut)
    request = spi.frame([(0x44, noise(40))])
    exchange = cocotb.start_soon(spi.exchange(request, 6))
    await uart.open()
    assert await exchange == reply(request, verdict=REFUSED)
    *written, last = stub.take()
    assert 0 < len(written) < 40 and last == RESET
    await round_trip(uart, stub)
    await assert_closed(spi, stub, [spi.sequence - 1, spi.sequence])
    await assert_closed(uart, stub, [uart.sequence])


def test_link_bridge():
    run_bench("test_link_bridge", "SexticLinkBridge")
