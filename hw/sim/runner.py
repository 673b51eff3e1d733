"""Builds the RTL with Verilator, once for each profile, and runs a cocotb module on it."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import cocotb_tools.config as cocotb_config
import pytest
from cocotb_tools.runner import get_runner

from sextic.toolchain import BUILD, ROOT, cached
from sextic.toolchain.fpga.harness import recipe_of, verilate
from sextic.toolchain.fpga.rtl import TOP, verilog

PROFILES = [
    "large",
    "narrow64",
    "narrow32",
    "small",
    pytest.param("medium", marks=pytest.mark.slow),
]

_VISIBLE = Path(__file__).with_name("visible.vlt")


def run_bench(
    module: str,
    top: str = TOP,
    profile: str = "large",
    sources: Sequence[Path] = (),
    coverage: Path | None = None,
) -> None:
    """Runs the cocotb tests of `module`, and fails the calling test if one fails or none runs.

    `sources` replace the generated Verilog.
    WAVES=1 writes a waveform, and COCOTB_RANDOM_SEED replaces the fixed seed.
    `coverage` is a file for the counts of lines and toggles.
    """
    waves = os.environ.get("WAVES", "0") not in ("", "0")
    folder = BUILD / "sim" / f"{module.removeprefix('test_')}-{profile}"
    folder = coverage.with_suffix("") if coverage else folder
    waveform = folder / "waves.fst"
    # Whatever has no reset starts random, as it may in hardware.
    arguments = ["+verilator+rand+reset+2", "+verilator+seed+1"]
    if waves:
        arguments += ["--trace", "--trace-file", str(waveform)]
    if coverage:
        arguments += [f"+verilator+coverage+file+{coverage}"]
    environment = pytest.MonkeyPatch()
    environment.setenv("LD_LIBRARY_PATH", str(cocotb_config.libs_dir), prepend=os.pathsep)
    try:
        results = get_runner("verilator").test(
            test_module=module,
            hdl_toplevel=top,
            hdl_toplevel_lang="verilog",
            build_dir=_simulator(
                top, profile, sources or [verilog(profile, top)], waves, bool(coverage)
            ),
            test_dir=folder,
            test_args=arguments,
            seed=os.environ.get("COCOTB_RANDOM_SEED", 1),
        )
    finally:
        environment.undo()
        if waves:
            print(f"\nWaveform: {waveform}", file=sys.stderr)
    cases = ElementTree.parse(results).iter("testcase")
    assert any(case.find("skipped") is None for case in cases), f"no test of {module} ran"


def _simulator(top: str, profile: str, design: Sequence[Path], waves: bool, counts: bool) -> Path:
    """cocotb's own build step would expose every signal, which slows the model severalfold."""
    main = cocotb_config.share_dir / "lib" / "verilator" / "verilator.cpp"
    # The counts of coverage tell the profiles apart by these names.
    links = {str(file.relative_to(ROOT)): file for file in (_VISIBLE, *design)} | {main.name: main}
    flags = ["--cc", "--exe", "--build", "--vpi", "--top-module", top, "--prefix", "Vtop"]
    flags += ["-MAKEFLAGS", "OPT_FAST=-O1 OPT_GLOBAL=-O0"]
    flags += ["-LDFLAGS", "-Lcocotb -Wl,-rpath-link,cocotb -lcocotbvpi_verilator"]
    # Under its usual name, cocotb's time would be seen by any other model that a bench loads.
    flags += ["-CFLAGS", "-Dsc_time_stamp=cocotb_time_stamp"]
    if waves:
        flags += ["--trace-fst"]
    if counts:  # SYNTHESIS hides the code that only names states in a waveform
        flags += ["--coverage-line", "--coverage-toggle", "-DSYNTHESIS"]

    def build(folder: Path) -> None:
        verilate([*flags, *links], [], folder, top, links | {"cocotb": cocotb_config.libs_dir})

    return cached(f"cocotb-{profile}", [*links.values()], recipe_of(flags), build)
