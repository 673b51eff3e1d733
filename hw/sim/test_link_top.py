"""Both links on the real accelerator: one computes, and the interrupt pin says when it is done."""

import random

import cocotb
import pytest

from link_hosts import SpiHost, UartHost, start
from runner import run_bench
from sextic.accel import registers as reg
from sextic.accel.isa import Op, encode
from sextic.toolchain.boards import default_board

P, R = (1 << 61) - 1, 1 << 64  # two words of the profile narrow32


def number(value):
    return [value & 0xFFFFFFFF, value >> 32]


@cocotb.test()
async def a_product_over_each_link(dut):
    await start(dut, 1.005 * default_board().clock_hz)  # near the rate that set its baud
    for host in (SpiHost(dut), UartHost(dut)):
        a, b = random.randrange(P), random.randrange(P)
        program = [
            encode(Op.LOAD, 1),
            encode(Op.LOAD, 2),
            encode(Op.MUL, 3, 1, 2),
            encode(Op.STORE, a=3),
        ]
        writes = [
            (reg.TOKEN, [0x1234]),
            (reg.IRQ_ENABLE, [reg.IRQ_ENABLE["DONE"].put()]),
            (reg.WORDS, [2]),
            (reg.MODULUS, number(P)),
            (reg.INVERSE, number(pow(P, -1, R))),
            (reg.COMMAND, program),
        ]
        await host.open()
        await host.expect(host.frame(read=(reg.TOKEN.offset, 1)), [0])
        frame = host.frame([(r.offset, words) for r, words in writes], (reg.TOKEN.offset, 1))
        await host.expect(frame, [0x1234])
        assert not dut.irq.value
        await host.expect(host.frame([(reg.INPUT.offset, number(a) + number(b))]))
        assert dut.irq.value
        await host.expect(
            host.frame(read=(reg.OUTPUT.offset, 2)), number(a * b * pow(R, -1, P) % P)
        )


@pytest.mark.slow
def test_link_top():
    run_bench("test_link_top", "SexticLinks", "narrow32")
