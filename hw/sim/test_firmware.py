"""The real firmware ELF down both paths. On the accelerated one, cocotb is its bus."""

import json
import os
from dataclasses import replace

import cocotb
import pytest
from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.task import bridge, resume
from cocotb.triggers import ClockCycles, FallingEdge, Timer

from runner import run_bench
from sextic.backends import open_library
from sextic.library import Library
from sextic.machine.bus import Response
from sextic.machine.model import ModelMachine
from sextic.toolchain.boards import default_board
from sextic.toolchain.boards.description import PROFILES
from sextic.toolchain.firmware.library import m33_image
from support.vectors import SHARED, curve_cases, reference_case

CURVE = "bn254n"
PERIOD_NS = 16


class CocotbBus:
    """An APB master for the CPU model, whose thread blocks while the simulation runs.

    A cycle runs from one falling edge to the next. Cycle 0 begins when this is made.
    """

    def __init__(self, dut):
        self.dut, self.origin = dut, get_sim_time("ns")

    @resume
    async def transfer(self, cycle, offset, data):
        dut = self.dut
        if idle := round(self.origin + cycle * PERIOD_NS - get_sim_time("ns")):
            await Timer(idle, "ns")
        dut.PADDR.value, dut.PWRITE.value, dut.PWDATA.value = offset, data is not None, data or 0
        dut.PSEL.value = 1
        await Timer(PERIOD_NS, "ns")
        dut.PENABLE.value = 1
        cycles, ready = 1, False
        while not ready:
            await Timer(PERIOD_NS // 4, "ns")
            cycles, ready = cycles + 1, bool(dut.PREADY.value)
            response = Response(int(dut.PRDATA.value), cycles, bool(dut.PSLVERR.value))
            await Timer(PERIOD_NS * 3 // 4, "ns")
        dut.PSEL.value = dut.PENABLE.value = 0
        return response

    def close(self):
        pass


def known_cases():
    return [reference_case(CURVE), *(curve_cases(CURVE)[-1:] if SHARED.is_dir() else [])]


def exercise(library, cases):
    """The values of the pairings, and the cycles of every step on the way."""
    values, cycles = [], [library.setup.cycles]
    for case in cases:
        p, q = library.g1(case.p), library.g2(case.q)
        pairing = library.pairing([(p.value, q.value)])
        values.append(library.gt.integers(pairing.value))
        cycles += [p.cycles, q.cycles, pairing.cycles]
    library.close()
    return values, cycles


@cocotb.test(timeout_time=1, timeout_unit="sec")
async def both_paths_agree(dut):
    cases = known_cases()
    dut.PSEL.value = dut.PENABLE.value = 0
    dut.reset.value = 1
    Clock(dut.clk, PERIOD_NS, "ns", impl="gpi").start()
    await ClockCycles(dut.clk, 4)
    await FallingEdge(dut.clk)
    dut.reset.value = 0
    machine = ModelMachine(m33_image(CURVE), CocotbBus(dut))

    @bridge
    def accelerated():
        return exercise(Library(machine, CURVE, machine.symbol("port_accelerator")), cases)

    values, cycles = await accelerated()
    assert values == [case.gt for case in cases]
    assert values == exercise(open_library("m33", CURVE), cases)[0]
    assert cycles == json.loads(os.environ["HARNESS_CYCLES"])


@pytest.mark.profiles("large")
def test_firmware(profile, monkeypatch):
    if profile not in PROFILES:
        pytest.skip(f"{profile} has too few registers for the library")
    board = replace(default_board(), profile=profile)
    # The C++ harness runs out here, as inside the simulator it would take on cocotb's time.
    _, cycles = exercise(open_library("accel", CURVE, board=board), known_cases())
    monkeypatch.setenv("HARNESS_CYCLES", json.dumps(cycles))
    run_bench("test_firmware", profile=profile)
