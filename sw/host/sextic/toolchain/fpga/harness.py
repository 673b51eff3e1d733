"""Builds the Verilated accelerator that the CPU model drives."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.cache import cached
from sextic.toolchain.fpga.rtl import verilog
from sextic.toolchain.fpga.system import VERILOG, system_folder
from sextic.toolchain.paths import ROOT
from sextic.toolchain.steps import run
from sextic.toolchain.tools import find, identity

WAVEFORM_FORMATS = ("fst", "vcd")
_SIM = ROOT / "hw" / "sim"
_OUTPUT = "harness.so"
# Short functions compile faster, and to faster code. Several files would need precompiled headers,
# which take longer than the model does unless it is a netlist.
_SPLITS = ["--output-split-cfuncs", "500", "--output-split", "200000"]


def harness_library(profile: str, waveform: str | None) -> Path:
    """The RTL and its harness as a shared library. Tracing is slower, so it is a separate build."""
    return _library("harness", verilog(profile), "SexticApb3", profile, waveform)


def pins_library(profile: str = "large", waveform: str | None = None) -> Path:
    """The same for the top with SPI and UART pins, and hw/sim/pins.cpp."""
    return _library("pins", verilog(profile, "SexticLinks"), "SexticLinks", profile, waveform)


def system_program(board: FpgaBoard) -> Path:
    """A whole system, from the Verilog that is synthesised and hw/sim/system.cpp."""
    files = [_SIM / "ecp5_pll.sv", system_folder(board) / VERILOG, _SIM / "system.cpp"]
    flags = ["--cc", "--exe", "--build", "-O3", "--top-module", board.top, "--prefix", "Vtop"]
    flags += ["-Wno-fatal", "--no-timing", "--timescale", "1ns/1ps", "-MAKEFLAGS", "OPT_FAST=-O2"]

    def build(folder: Path) -> None:
        verilate([*flags, *(file.name for file in files)], files, folder, "system")

    return cached(f"program-{board.name}", files, recipe_of(flags), build) / "system"


def _library(name: str, design: Path, top: str, profile: str, waveform: str | None) -> Path:
    sources = [_SIM / "watched.vlt", design, _SIM / f"{name}.cpp"]
    flags = ["--cc", "--exe", "--build", "-O3", "--top-module", top, "--prefix", "Vtop"]
    flags += ["-CFLAGS", "-fPIC -fvisibility=hidden", "-LDFLAGS", "-shared"]
    flags += ["-MAKEFLAGS", f"OPT_FAST={'-O1' if waveform else '-O2'}"]
    if waveform:
        flags += [f"--trace-{waveform}"]

    files = [*sources, *sorted(_SIM.glob("*.h"))]

    def build(folder: Path) -> None:
        verilate([*flags, *(file.name for file in sources)], files, folder)

    return cached(f"{name}-{profile}", files, recipe_of(flags), build) / _OUTPUT


def recipe_of(flags: Sequence[str]) -> list[str]:
    """The cache's recipe for what `verilate` builds with these flags."""
    return [identity("verilator"), *flags, *_SPLITS]


def verilate(
    arguments: Sequence[str],
    files: Sequence[Path],
    folder: Path,
    output: str = _OUTPUT,
    links: Mapping[str, Path] | None = None,
) -> None:
    """Builds from copies of the files in a temporary folder, and leaves `output` in `folder`.

    Verilator's launcher and makefiles take no path with a space, its own included. `links` are
    further files or folders, by the relative paths that the arguments give them.
    """
    step, log = "Compiling the accelerator with Verilator", folder / "build.log"
    with TemporaryDirectory(prefix="sextic-") as name:
        place = Path(name)
        for file in files:
            shutil.copyfile(file, place / file.name)
        for link, target in (links or {}).items():
            (place / link).parent.mkdir(parents=True, exist_ok=True)
            (place / link).symlink_to(target)
        program, root = place / "verilator_bin", place / "root"
        program.symlink_to(find("verilator").resolve().with_name(program.name))
        env = {"VERILATOR_BIN": str(program)}
        asked = run(step, ["verilator", "--getenv", "VERILATOR_ROOT"], log=log, env=env)
        root.symlink_to(asked.splitlines()[-1])
        env["VERILATOR_ROOT"] = str(root)
        command = ["verilator", *arguments, *_SPLITS, "-j", "0", "--Mdir", ".", "-o", output]
        run(step, command, log=log, cwd=place, env=env)
        shutil.copy(place / output, folder)
