"""`make rtl`: what it writes stands alone, and fits a Zynq."""

import re

import pytest

from sextic.bench import figures
from sextic.toolchain import ROOT, run
from sextic.toolchain.fpga import commands as fpga
from sextic.toolchain.fpga import ip
from sextic.toolchain.fpga.rtl import verilog
from sextic.toolchain.fpga.synthesis import cells, synthesise

XC7Z020 = figures.load()["xc7_parts"].rows["XC7Z020"]


def test_the_files_stand_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(ip, "BUILD", tmp_path)
    assert fpga.main(["rtl", "--profile", "medium"]) == 0
    folder, log = tmp_path / "ip" / "medium", tmp_path / "log"
    for top in ip.BUS_TOPS.values():
        lint = ["verilator", "--lint-only", "--top-module", top, f"{top}.v"]
        run("Linting", lint, log=log, cwd=folder)
    program = '#include "sextic_registers.h"\n_Static_assert(SX_REG_STATUS == 0x18, "");\n'
    (folder / "user.c").write_text(program)
    run("Compiling", ["gcc", "-Wall", "-Werror", "-c", "user.c"], log=log, cwd=folder)


@pytest.mark.parametrize("option", ["--bus", "--profile"])
def test_an_unknown_choice_is_named(option, capsys):
    assert fpga.main(["rtl", option, "other"]) == 2
    assert f"there is no {option[2:]} other. Choose from" in capsys.readouterr().err


def test_the_vivado_script_agrees_with_the_overlay_the_verilog_and_the_pins():
    script = (ROOT / "boards" / "zybo" / "vivado.tcl").read_text()
    overlay = (ROOT / "boards" / "zybo" / "zephyr.overlay").read_text()
    address = re.search(r"set address (\w+)", script)[1]
    assert f"reg = <{address} 0x1000>" in overlay and "-range 4K" in script

    ports = verilog("large", "SexticAxi4Lite").read_text().partition(");")[0]
    for name in re.findall(r"\bsextic/(\w+)", script):
        assert re.search(rf" {name}(\b|_awvalid)", ports), name

    pins = (ROOT / "constraints" / "zybo-z7-20.xdc").read_text()
    placed = re.findall(r"PACKAGE_PIN \w+ \[get_ports (\w+)\]", pins)
    assert sorted(placed) == sorted(re.findall(r"create_bd_port [^]]* (\w+)\]", script))


@pytest.mark.slow
def test_the_large_profile_fits_an_xc7z020(on_record):
    command = "synth_xilinx -family xc7 -flatten -noiopad -top SexticAxi4Lite"
    found = cells(synthesise("xc7", verilog("large", "SexticAxi4Lite"), [command]))

    def count(pattern):
        return sum(number for cell, number in found.items() if re.fullmatch(pattern, cell))

    used = {
        "lut": count(r"LUT\d|INV|SRL.*") + 4 * count(r"RAM\d+(M|X1D)"),
        "ff": count(r"FD[RSCP]E"),
        "dsp": count("DSP48E1"),
        "bram36": count("RAMB36E1") + count("RAMB18E1") / 2,
    }
    assert all(0 < used[kind] <= XC7Z020[kind] for kind in XC7Z020), used
    on_record({"xc7": {"large profile": used}})
