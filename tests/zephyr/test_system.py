"""Zephyr's image for the whole system of hw/litex, on that system's Verilog."""

import subprocess
from pathlib import Path

import builds

from sextic.machine.system import simulated_system
from sextic.toolchain import find
from sextic.toolchain.boards import board_named
from sextic.toolchain.tools import RISCV_GCC
from support.terminals import Terminal


def test_the_sample_runs_on_the_accelerator(monkeypatch):
    board = board_named("ulx3s-85f-soc")
    monkeypatch.setenv("ZEPHYR_TOOLCHAIN_VARIANT", "cross-compile")
    gcc = find(RISCV_GCC)
    monkeypatch.setenv("CROSS_COMPILE", str(gcc).removesuffix("gcc"))
    ask = [gcc, "-march=rv32im", "-mabi=ilp32", "-print-libgcc-file-name"]
    libgcc = Path(subprocess.check_output(ask, text=True).strip())
    folder = builds.project(
        board.name,
        "litex_vexriscv",
        "sample",
        f"-DEXTRA_DTC_OVERLAY_FILE={board.file.with_name('zephyr.overlay')}",
        f"-DEXTRA_CONF_FILE={board.file.with_name('zephyr.conf')}",
        "-DCONFIG_MINIMAL_LIBC=y",
        f"-DEXTRA_LDFLAGS=-L{libgcc.parent}",
    )
    with simulated_system(board, folder / "zephyr" / "zephyr.bin") as line:
        said = Terminal(line).read_until(r"It ran .*\n", 600)
    assert "The check says: success\n" in said and "It ran on the accelerator" in said
