"""The accelerator as an IP block: its Verilog, a bench, and what other tools need to take it in."""

from pathlib import Path

from sextic.errors import InputError
from sextic.ip import fusesoc, ipxact, recording, svd, systemrdl, verilog_header
from sextic.ip.block import Block
from sextic.toolchain.boards.description import PROFILES
from sextic.toolchain.firmware.library import FIRMWARE
from sextic.toolchain.fpga.rtl import BUS_TOPS
from sextic.toolchain.fpga.system import LITEX
from sextic.toolchain.paths import BUILD, ROOT

_HEADER = FIRMWARE / "src" / "engine" / "accel" / "registers.h"
_BENCHES = ROOT / "hw" / "sim" / "replay"
_LITEX_CORE = LITEX / "sextic_litex.py"


def export(profile: str, bus: str = "") -> list[Path]:
    """Writes the files for one bus, or else for each, to build/ip/PROFILE."""
    if bus and bus not in BUS_TOPS:
        raise InputError(f"there is no bus {bus}. Choose from {', '.join(BUS_TOPS)}")
    if profile not in PROFILES:
        raise InputError(f"there is no profile {profile}. Choose from {', '.join(PROFILES)}")
    files = {
        "sextic_registers.h": _HEADER.read_text(),
        "sextic_registers.vh": verilog_header.text(),
        "sextic.svd": svd.text(),
        "sextic.rdl": systemrdl.text(),
        "replay.vh": (_BENCHES / "replay.vh").read_text(),
        "pairing.txt": recording.text(profile),
    }
    for block in (Block(profile, name) for name in ([bus] if bus else BUS_TOPS)):
        files[f"{block.top}.v"] = block.verilog
        files[f"{block.bench}.v"] = (_BENCHES / f"{block.bench}.v").read_text()
        files[f"{block.bus}.core"] = fusesoc.text(block)
        files |= {f"vivado/{block.bus}/{name}": text for name, text in ipxact.files(block).items()}
        if block.bus == "wishbone":
            files[_LITEX_CORE.name] = _LITEX_CORE.read_text()
    paths = {BUILD / "ip" / profile / name: text for name, text in files.items()}
    for path, text in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return list(paths)
