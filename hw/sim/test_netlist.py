"""The Tang Nano 4K's synthesised netlist, the one that is routed, against the model.

LUTs, adders and flip-flops have Yosys's own models. Those of Gowin's hard blocks are ours, and the
block RAMs give noise to a read that meets a write. The bench takes the place of the processor.
"""

import json
import os
import random
from pathlib import Path

import cocotb
import pytest

from bench import LIMIT, Bench
from runner import run_bench
from sextic.accel import registers as reg
from sextic.accel.isa import Op, encode
from sextic.machine.tangnano import FLASH_WAIT_STATES
from sextic.toolchain import cached, run
from sextic.toolchain.boards import board_named
from sextic.toolchain.fpga.bitstream import netlist
from stimulus import random_program

BOARD = board_named("tangnano4k")
BLOCKS = Path(__file__).with_name("gowin_blocks.sv")
FAULTY = "PLANTED_FAULTS" in os.environ

SCRIPT = [
    "read_json top.json",
    "read_verilog -overwrite -nowb +/gowin/cells_sim.v",
    "blackbox EMCU",
    f"hierarchy -top {BOARD.top}",
    "proc",
    "flatten",
    # Single bits and no names keep Verilator's C++ small.
    "opt_expr -fine",
    "splitnets",
    "opt_clean -purge",
    "write_verilog -noattr gates.v",
]


class GateBench(Bench):
    async def hard_reset(self):
        self.dut.ram_select.value = self.dut.fetch.value = 0
        await super().hard_reset()
        await self.idle(2)  # the reset's way through the top level

    async def check(self, commands, data=(), lazy=()):
        """The registers have no names left, so both halves of each are stored instead."""
        commands, spare = self.as_sent(commands), self.shape.registers - 2
        self.model.input.extend(data)
        self.model.output.clear()
        self.model.run(commands)
        stores = []
        for a in sorted(number for number in self.model.registers if number < spare):
            stores += [encode(Op.STORE, a=a), encode(Op.IMAG, spare, a), encode(Op.STORE, a=spare)]
        self.model.run(stores)
        assert await self.execute([*commands, *stores], data, lazy) == self.model.output
        self.model.registers.pop(spare)
        await self.confirm()


@cocotb.test(expect_fail=FAULTY, **LIMIT)
async def reset_values(dut):
    bench = await GateBench.start(dut)
    for errors in 0, reg.Error.INTERRUPTED:
        for register in reg.IRQ_ENABLE, reg.IRQ_STATUS, reg.TOKEN, reg.CYCLES:
            assert await bench.read(register) == 0, register.name
        assert await bench.read(reg.ERRORS) == errors
        assert await bench.read(reg.ID) == reg.ID_VALUE and await bench.read(reg.WORDS) == 2
        assert not (await bench.fields(reg.STATUS))["BUSY"] and not dut.led_busy.value
        await bench.configure(3, bench.random_modulus(3))
        await bench.write(reg.TOKEN, 0xFFFFFFFF)
        await bench.write(reg.IRQ_ENABLE, 3)
        await bench.write(reg.COMMAND, encode(Op.DIGIT))
        await bench.idle(5)
        assert dut.led_busy.value
        await bench.hard_reset()


@cocotb.test(expect_fail=FAULTY, **LIMIT)
async def random_programs(dut):
    """Few registers and starved queues make reads meet writes most often."""
    bench = await GateBench.start(dut)
    for words, window, lazy in [
        (2, 2, ()),
        (2, 2, ("QUEUE", "INPUT")),
        (2, 6, ("OUTPUT",)),
        (3, 3, ()),
        (bench.shape.max_words, 4, ()),
    ]:
        await bench.configure(words, bench.random_modulus(words))
        await random_program(bench, window, lazy)


@cocotb.test(**LIMIT)
async def the_processors_ram(dut):
    bench = await GateBench.start(dut)
    rows = [0, 2047, *(1 << bit for bit in range(11))]
    held = dict.fromkeys(rows, 0)
    accesses = [(row, 15) for row in rows]
    accesses += [
        (random.choice(rows), random.choice([0, 0, 0, 1, 2, 4, 8, 12])) for _ in range(300)
    ]
    for row, lanes in accesses:
        word, selected = random.getrandbits(32), lanes in (0, 15) or random.random() < 0.8
        dut.ram_select.value, dut.ram_address.value = selected, row
        dut.ram_write.value, dut.ram_in.value = lanes, word
        await bench.idle(1)
        if not lanes:
            assert dut.ram_out.value == held[row]
        elif selected:
            mask = sum(0xFF << 8 * lane for lane in range(4) if lanes >> lane & 1)
            held[row] = held[row] & ~mask | word & mask


@cocotb.test(**LIMIT)
async def the_processors_flash(dut):
    """Pipelined AHB reads, each with the wait states that the CPU model charges."""
    bench = await GateBench.start(dut)
    pending = None
    for _ in range(200):
        word = random.randrange(8192) if random.random() < 0.8 else None
        dut.fetch.value, dut.fetch_address.value = word is not None, 4 * (word or 0)
        if pending is not None:
            for _ in range(FLASH_WAIT_STATES):
                assert not dut.fetch_ready.value
                await bench.idle(1)
            assert dut.fetched.value == pending
        assert dut.fetch_ready.value
        await bench.idle(1)
        pending = word


def simulate(change=lambda cells: None):
    design = json.loads((netlist(BOARD) / "top.json").read_text())
    top = design["modules"][BOARD.top]
    change(top["cells"])
    for name, cell in list(top["cells"].items()):
        if cell["type"] == "SDPX9B":  # its model has no contents, and no modes but its widths
            cell["parameters"] = {k: v for k, v in cell["parameters"].items() if "WIDTH" in k}
        elif cell["type"] == "GSR":
            del top["cells"][name]
        elif cell["type"] == "PLLVR":  # which repeats its input
            pins = {"I": cell["connections"]["CLKIN"], "O": cell["connections"]["CLKOUT"]}
            top["cells"][name] = {"type": "IBUF", "connections": pins}
    text = json.dumps(design)

    def build(folder):
        (folder / "top.json").write_text(text)
        command = ["yosys", "-p", "; ".join(SCRIPT)]
        run("Flattening the netlist", command, log=folder / "yosys.log", cwd=folder)

    gates = cached("gates", [], [text, *SCRIPT], build) / "gates.v"
    run_bench("test_netlist", "SexticGates", BOARD.profile, [BLOCKS, gates])


@pytest.mark.slow
def test_netlist():
    simulate()


@pytest.mark.slow
def test_planted_faults_are_caught(monkeypatch):
    """Each fails one of the two tests of the accelerator, and neither touches the other two."""

    def plant(cells):
        def named(part, kind):
            return next(c for name, c in cells.items() if part in name and c["type"] == kind)

        # One bit of TOKEN loses its reset.
        named("accelerator.token_", "DFFRE")["connections"]["RESET"] = ["0"]
        # One RAM of the register file loses a bit of its read address.
        named("registers.banks_1", "SDPX9B")["connections"]["ADB"][5] = "0"

    monkeypatch.setenv("PLANTED_FAULTS", "1")
    simulate(plant)
