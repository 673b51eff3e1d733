"""The system of hw/litex, for a board with a soft processor: its Verilog and its ROM."""

import struct
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from sextic.errors import InputError
from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.cache import cached
from sextic.toolchain.fpga.rtl import BUS_TOPS, verilog
from sextic.toolchain.fpga.synthesis import synthesise
from sextic.toolchain.paths import ROOT
from sextic.toolchain.steps import run

LITEX = ROOT / "hw" / "litex"
VERILOG, ROM = "system.v", "rom.init"
_PACKAGES = ("litex", "migen", "pythondata-cpu-vexriscv")
_NARROW_RAM = Path(__file__).with_name("ecp5_narrow_ram.txt")
_ELF_MAGIC = b"\x7fELF"


def system_folder(board: FpgaBoard) -> Path:
    """It holds VERILOG, whose ROM is noise, and LiteX's headers under generated/."""
    accelerator = verilog(board.profile, BUS_TOPS["wishbone"])
    keys = ("top", "oscillator_mhz", "clock_mhz", "leds_active_high", "held_high")
    options = [f"--{key.replace('_', '-')}={getattr(board, key)}" for key in keys]

    def build(folder: Path) -> None:
        command: list[str | Path] = [Path(sys.executable), "-B", LITEX / "system.py", *options]
        command.append(f"--accelerator={accelerator}")
        run(f"Generating the system of {board.name}", command, log=folder / "litex.log", cwd=folder)

    inputs = [*sorted(LITEX.glob("*.py")), accelerator]
    recipe = [*map(metadata.version, _PACKAGES), *options]
    return cached(f"system-{board.name}", inputs, recipe, build)


def system_netlist(board: FpgaBoard, first: Sequence[str]) -> Path:
    """The folder of its synthesis, which starts with those commands."""
    system, top = system_folder(board), board.top
    commands = [
        *first,
        f"synth_ecp5 -top {top} -run :map_ram",
        f"memory_libmap -lib {_NARROW_RAM.name} {top}/rom {top}/sram",
        "synth_ecp5 -run map_ram: -json top.json",
        "check -assert",
    ]
    return synthesise(board.name, system / VERILOG, commands, [system / ROM, _NARROW_RAM])


def rom_contents(board: FpgaBoard, firmware: Path) -> str:
    """A raw image, as the words that $readmemh and ecpbram read."""
    room = 4 * len((system_folder(board) / ROM).read_text().split())
    try:
        with firmware.open("rb") as file:
            image = file.read(room + 1)
    except OSError as error:
        raise InputError(f"cannot read the firmware {firmware}: {error.strerror}") from None
    if not image:
        raise InputError(f"the firmware {firmware} is empty")
    if image.startswith(_ELF_MAGIC) or firmware.suffix == ".hex":
        raise InputError(f"{firmware} is no raw image. Give the .bin that is linked for address 0")
    if len(image) > room:
        raise InputError(f"{firmware} is larger than the {room:,} bytes of {board.name}'s ROM")
    return "".join(
        f"{word:08x}\n" for (word,) in struct.iter_unpack("<I", image.ljust(room, b"\0"))
    )
