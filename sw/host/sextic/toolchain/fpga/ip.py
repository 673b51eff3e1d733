"""The accelerator as an IP block: stand-alone Verilog and its C header."""

import shutil
from pathlib import Path

from sextic.errors import InputError
from sextic.toolchain.boards.description import PROFILES
from sextic.toolchain.firmware.library import FIRMWARE
from sextic.toolchain.fpga.rtl import BUS_TOPS, verilog
from sextic.toolchain.paths import BUILD


def export(profile: str, bus: str = "") -> list[Path]:
    """Writes the Verilog for one bus, or else for each, and the header, to build/ip/PROFILE."""
    if bus and bus not in BUS_TOPS:
        raise InputError(f"there is no bus {bus}. Choose from {', '.join(BUS_TOPS)}")
    if profile not in PROFILES:
        raise InputError(f"there is no profile {profile}. Choose from {', '.join(PROFILES)}")
    tops = [BUS_TOPS[bus]] if bus else BUS_TOPS.values()
    sources = {f"{top}.v": verilog(profile, top) for top in tops}
    sources["sextic_registers.h"] = FIRMWARE / "src" / "engine" / "accel" / "registers.h"
    folder = BUILD / "ip" / profile
    folder.mkdir(parents=True, exist_ok=True)
    return [Path(shutil.copy(source, folder / name)) for name, source in sources.items()]
