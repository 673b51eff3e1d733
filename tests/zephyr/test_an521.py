"""The AN521's image in Renode, with the RTL on its bus."""

import builds
import machines
from running_app import await_boot, unused_stack

from support.simulated import PATIENCE


def test_it_computes_on_the_accelerator_and_sleeps_on_its_interrupt(tmp_path):
    with machines.an521(tmp_path, builds.elf(builds.target("an521"))) as board:
        await_boot(board)
        assert "memory-mapped" in board.type("sextic info", PATIENCE)
        for case in ("pairing", "bls", "groth16"):
            board.monitor("fpga Interrupts 0")
            output = board.type(f"sextic auto {case}", PATIENCE)
            assert "matches the known answer" in output and "ran on the accelerator" in output
            assert board.number("fpga Interrupts") > 0 and "<wrn>" not in output + board.boot
        assert min(unused_stack(board).values()) >= 256
