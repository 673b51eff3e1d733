"""The generated Verilog passes Verilator's lint and fits its FPGA."""

import pytest

from sextic.errors import ToolError
from sextic.toolchain import run
from sextic.toolchain.fpga import rtl
from sextic.toolchain.fpga.rtl import TOP, verilog
from sextic.toolchain.fpga.synthesis import cells, synthesise

# SpinalHDL puts every module in one file, and declares whole bundles and intermediate results.
WAIVERS = ["-Wno-DECLFILENAME", "-Wno-UNUSEDSIGNAL"]

LFE5U_85F = {"luts": 83_640, "flip-flops": 83_640, "multipliers": 156, "block RAMs": 208}


@pytest.mark.parametrize("profile", ["large", "small", "narrow64", "narrow32"])
def test_lint(profile, tmp_path):
    command = ["verilator", "--lint-only", "-Wall", *WAIVERS, "--top-module", TOP, verilog(profile)]
    run("Linting the Verilog", command, log=tmp_path / "lint.log")


def test_lint_of_the_links(tmp_path):
    # The last is for the parities and stop bits of spinal.lib's UART that 8N1 leaves out.
    flags = ["-Wall", *WAIVERS, "-Wno-UNUSEDPARAM"]
    design = verilog("narrow32", "SexticLinks")
    run("Linting the links", ["verilator", "--lint-only", *flags, design], log=tmp_path / "log")


def test_large_profile_fits_an_lfe5u_85f():
    found = cells(synthesise("ecp5-large", verilog(), [f"synth_ecp5 -top {TOP}", "check -assert"]))
    used = {
        "luts": found["LUT4"] + 2 * found["CCU2C"] + 6 * found["TRELLIS_DPR16X4"],
        "flip-flops": found["TRELLIS_FF"],
        "multipliers": found["MULT18X18D"],
        "block RAMs": found["DP16KD"],
    }
    assert all(used[kind] <= LFE5U_85F[kind] for kind in used), used
    assert used["multipliers"] == 3 * (8 + 28)  # three tiles: each limb, and each pair of limbs


def test_fresh_verilog_needs_no_maven(monkeypatch):
    path = verilog()
    monkeypatch.setattr(rtl, "run", lambda *_, **__: pytest.fail("Maven ran again"))
    assert verilog() == path


def test_an_unknown_profile_is_named():
    with pytest.raises(ToolError, match=r"'huge'.*large"):
        verilog("huge")
