"""Builds the Verilated accelerator that the CPU model drives."""

from pathlib import Path

from sextic.toolchain.cache import cached
from sextic.toolchain.paths import ROOT
from sextic.toolchain.rtl import verilog
from sextic.toolchain.steps import run
from sextic.toolchain.tools import identity

WAVEFORM_FORMATS = ("fst", "vcd")
_SIM = ROOT / "hw" / "sim"


def harness_library(profile: str, waveform: str | None) -> Path:
    """The RTL and its harness as a shared library. Tracing is slower, so it is a separate build."""
    return _library("harness", verilog(profile), "SexticApb3", profile, waveform)


def pins_library(profile: str = "large", waveform: str | None = None) -> Path:
    """The same for the top with SPI and UART pins, and hw/sim/pins.cpp."""
    return _library("pins", verilog(profile, "SexticLinks"), "SexticLinks", profile, waveform)


def _library(name: str, design: Path, top: str, profile: str, waveform: str | None) -> Path:
    sources = [_SIM / "watched.vlt", design, _SIM / f"{name}.cpp"]
    flags = ["--cc", "--exe", "--build", "-O3", "--top-module", top, "--prefix", "Vtop"]
    flags += ["-CFLAGS", "-fPIC -fvisibility=hidden", "-LDFLAGS", "-shared"]
    flags += ["-MAKEFLAGS", "OPT_FAST=-O2", "-o", "harness.so"]
    if waveform:
        flags += [f"--trace-{waveform}"]

    def build(folder: Path) -> None:
        command: list[str | Path] = ["verilator", *flags, "-j", "0", "--Mdir", folder, *sources]
        run("Compiling the accelerator with Verilator", command, log=folder / "build.log")

    inputs, recipe = [*sources, *sorted(_SIM.glob("*.h"))], [identity("verilator"), *flags]
    return cached(f"{name}-{profile}", inputs, recipe, build) / "harness.so"
