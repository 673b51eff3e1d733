"""Builds the application for the soft processor of hw/litex."""

from dataclasses import replace
from pathlib import Path

from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.bootstrap.setup import install_riscv_compiler
from sextic.toolchain.cache import cached
from sextic.toolchain.firmware.application import DEFAULT_CURVES, application
from sextic.toolchain.firmware.library import PORTS, riscv_image
from sextic.toolchain.fpga.system import system_folder
from sextic.toolchain.steps import run

_PORT = PORTS / "litex"


def system_firmware(board: FpgaBoard) -> Path:
    """The raw image of the ROM."""
    install_riscv_compiler()
    system, common = system_folder(board), application(_PORT, DEFAULT_CURVES)
    # -Os, for three curves to fit. The linker script is an input through APP_BUILD.
    flags = ["-Os", f"-I{system}", f"-L{system}", f"-T{_PORT / 'system.ld'}"]
    elf = riscv_image(replace(common, flags=[*common.flags, *flags]))

    def build(folder: Path) -> None:
        command: list[str | Path] = ["riscv64-unknown-elf-objcopy", "-O", "binary", elf, "rom.bin"]
        run("Writing the firmware", command, log=folder / "build.log", cwd=folder)

    return cached("firmware/rom", [elf], [], build) / "rom.bin"
