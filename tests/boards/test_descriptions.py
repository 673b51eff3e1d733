"""board.toml: a made-up board needs only its own folder, and a bad file is named with its key."""

import re
import shutil
import subprocess
import sys

import pytest

from sextic import cli
from sextic.errors import InputError, ToolError
from sextic.toolchain import ROOT, boards
from sextic.toolchain.boards.loader import load_boards
from sextic.toolchain.firmware import targets
from sextic.toolchain.firmware.tangnano import firmware_image
from sextic.toolchain.fpga import commands as fpga
from sextic.toolchain.fpga.rtl import board_verilog

HERON = """\
[fpga]
summary = "A made-up board"
fpga_family = "ecp5"
device = ["--45k", "--package", "CABGA256"]
pins = "heron.lpf"
top = "Heron"
profile = "medium"
oscillator_mhz = 20
clock_mhz = 50
leds_active_high = false
spi_link = false
loader_name = "heron"
loads_sram = true

[zephyr.heron-m4]
board = "heron/m4"
overlay = "zephyr.overlay"
"""
AS_GOWIN = {
    '"ecp5"': '"gowin"\nown_firmware = "tangnano4k"',
    ".lpf": ".cst",
    '"medium"': '"small"',
    "= 50": "= 20",
    "loads_sram = true": "loads_sram = false",
}
BARE_METAL = '[bare_metal]\ntarget = "heron-bare"\nport = "mps2-an505"\nmemory_map = "mps2-an505"\n'


@pytest.fixture
def add_heron(tmp_path, monkeypatch):
    """Puts it beside copies of the real boards, with those replacements, and returns its file."""
    for name in ("boards", "constraints"):
        shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.setattr(boards, "FOLDER", tmp_path / "boards")
    (folder := boards.FOLDER / "heron").mkdir()
    for name in ("heron.lpf", "heron.cst", "zephyr.overlay"):
        (folder / name).touch()

    def add(changes=None):
        text = HERON
        for old, new in (changes or {}).items():
            assert old in text
            text = text.replace(old, new)
        (folder / "board.toml").write_text(text)
        return folder / "board.toml"

    return add


def top_module():
    text = board_verilog(boards.board_named("heron")).read_text()
    return re.search(r"module Heron \(.*?endmodule", text, re.DOTALL)[0]


def test_a_made_up_board_is_listed_and_has_only_its_own_links(add_heron, capsys, sextic):
    add_heron()
    assert fpga.main(["boards"]) == 0
    assert "heron           medium  50 MHz  A made-up board\n" in capsys.readouterr().out
    status, _, err = sextic("compare", "--board", "heron", "--link", "spi")
    assert (status, err) == (2, "sextic: heron has no SPI link\n")


def test_a_made_up_board_gets_its_own_verilog(add_heron):
    add_heron()
    top = top_module()
    dividers = dict(re.findall(r"\.CLKO(\w)_DIV +\((\d+)", top))
    assert dividers == {"P": "30", "S": "12"}  # 600 MHz is 30 times 20, and 12 times 50
    assert re.search(r"assign led_busy = .* == 1'b0\);", top)


@pytest.mark.slow
def test_a_made_up_gowin_board_gets_its_own_verilog_and_firmware(add_heron):
    add_heron(AS_GOWIN)
    top = top_module()
    assert re.search(r'\.FCLKIN +\("20" *\)', top) and "assign led_busy = (! " in top
    heron, tang_nano = (firmware_image(boards.board_named(n)) for n in ("heron", "tangnano4k"))
    assert heron.read_bytes() != tang_nano.read_bytes()  # the UART's divisor


@pytest.mark.slow
def test_a_clock_that_the_pll_cannot_give(add_heron):
    file = add_heron({"= 50": "= 53"})
    with pytest.raises(ToolError, match=rf"(?s){re.escape(str(file))}.*multiple of 20 and 53 MHz"):
        top_module()


def test_a_made_up_target(add_heron, capsys):
    file = add_heron({"[zephyr.": f"{BARE_METAL}[zephyr."})
    target = boards.target_named("heron/m4")
    overlay, *_ = targets.zephyr_settings(target, ["bn638"])
    assert target.name == "heron-m4"
    assert overlay == f"-DEXTRA_DTC_OVERLAY_FILE={file.with_name('zephyr.overlay')}"
    assert targets.main(["--target", "heron-bare", "--flash"]) == 2
    assert "no loader is known for heron-bare" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "curve", "whole_ram"),
    [
        ("nrf9160dk", "bn254n", False),
        ("nrf9160dk", "bn462", True),
        ("feather", "bn462", True),
        ("feather-ns", "bn462", False),
        ("an521", "bn462", False),
    ],
)
def test_a_secure_nrf9160_gets_its_whole_ram_for_a_wide_curve(name, curve, whole_ram):
    overlays, *_ = targets.zephyr_settings(boards.target_named(name), [curve])
    assert overlays.endswith(f";{ROOT}/boards/nrf9160dk/whole-ram.overlay") == whole_ram


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"clock_mhz = 50\n": ""}, "fpga.clock_mhz is missing"),
        ({"clock_mhz": "clock_MHz"}, "fpga.clock_MHz is an unknown key. Did you mean clock_mhz?"),
        ({"= 50": '= "50"'}, "fpga.clock_mhz must be a whole number from 1 to 400, not '50'"),
        ({"= 50": "= true"}, "fpga.clock_mhz must be a whole number"),
        ({"= 50": "= 50_000_000"}, "fpga.clock_mhz must be a whole number from 1 to 400"),
        ({"= 50": "= 50 MHz"}, "this is not valid TOML: "),
        ({"sram = true": 'sram = "no"'}, "fpga.loads_sram must be true or false"),
        ({'"ecp5"': '"ice40"'}, "fpga.fpga_family must be ecp5 or gowin, not 'ice40'"),
        ({'"medium"': '"narrow32"'}, "fpga.profile must be large or medium or small"),
        ({'"Heron"': '"Heron,top=apb3"'}, "fpga.top must be a name for a Verilog module"),
        ({'"--45k", "--package"': '"--45k --package"'}, "fpga.device must be a list of"),
        ({'"--45k", "--package", "CABGA256"': ""}, "fpga.device is empty"),
        ({"heron.lpf": "gone.lpf"}, "fpga.pins names "),
        ({".lpf": ".cst"}, "fpga.pins must name a .lpf file"),
        ({"top =": "floorplan = true\ntop ="}, "fpga.floorplan is only for"),
        ({"top =": 'lut_products = ["x"]\ntop ='}, "fpga.lut_products must be a list of"),
        ({"top =": 'own_firmware = "tangnano4k"\ntop ='}, "fpga.own_firmware needs a processor"),
        ({**AS_GOWIN, 'own_firmware = "tangnano4k"': ""}, "fpga.own_firmware is missing"),
        ({**AS_GOWIN, "spi_link = false": "spi_link = true"}, "fpga.spi_link must be false"),
        ({**AS_GOWIN, "sram = false": "sram = true"}, "fpga.loads_sram must be false"),
        ({"[fpga]\n": ""}, "summary is an unknown key"),
        ({HERON: ""}, "it needs a table [fpga]"),
        ({"zephyr.heron-m4": "zephyr"}, "zephyr.board must be a table"),
        ({"heron-m4": '"../m4"'}, "zephyr.../m4 must be a name"),
        ({"heron-m4": "zybo"}, "zephyr.zybo repeats the name of a target of heron"),
        ({"[zephyr.": "[bootloader]\n[zephyr."}, "bootloader needs processor.nrf91_probe"),
        ({HERON: BARE_METAL.replace('map = "mps2', 'map = "x')}, "bare_metal.memory_map must be"),
    ],
)
def test_a_bad_file_is_named_with_its_key(add_heron, changes, message):
    file = add_heron(changes)
    if "repeats" in message:  # the later of the two is blamed
        file = boards.FOLDER / "zybo" / "board.toml"
    with pytest.raises(InputError, match=re.escape(f"{file}: {message}")):
        load_boards(boards.FOLDER)


def test_every_command_reports_a_bad_file_in_one_line(add_heron, capsys):
    message = f"{add_heron({'= 50': '= 0'})}: fpga.clock_mhz must be a whole number from 1 to 400"
    assert (cli.main(["curves"]), *capsys.readouterr()) == (2, "", f"sextic: {message}, not 0\n")
    assert (fpga.main(["boards"]), targets.main(["--target", "zybo"])) == (2, 2)
    assert capsys.readouterr().err == f"{message}, not 0\n" * 2


def test_a_folder_without_an_fpga_is_explained(add_heron):
    for name in ("heron", "zybo"):  # the first has no file yet
        with pytest.raises(InputError, match=rf"{name} has no board.toml with a table \[fpga\]"):
            boards.board_named(name)


def test_a_file_saved_on_windows(add_heron):
    file = add_heron()
    expected = load_boards(boards.FOLDER)
    file.write_text(HERON, encoding="utf-8-sig", newline="\r\n")
    assert load_boards(boards.FOLDER) == expected
    file.write_text(HERON, encoding="utf-16")
    with pytest.raises(InputError, match="not UTF-8"):
        load_boards(boards.FOLDER)


@pytest.mark.skipif(sys.version_info < (3, 11), reason="Python 3.10 needs tomli")
def test_make_firmware_reads_the_boards_with_no_package_installed():
    command = [sys.executable, "-S", "-m", targets.__name__, "--target", "none"]
    done = subprocess.run(command, cwd=ROOT / "sw" / "host", capture_output=True, text=True)
    assert done.returncode == 2 and "qemu-bare" in done.stderr
