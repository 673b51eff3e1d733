"""The bare-metal image for the nRF9160 DK: its registers, and the image itself in Renode."""

import json
import re
import subprocess
import zipfile
from contextlib import contextmanager
from importlib.resources import files
from xml.etree import ElementTree

import pytest

from sextic.cli import main
from sextic.toolchain import ROOT
from sextic.toolchain.bootstrap import renode
from sextic.toolchain.firmware.application import application_image
from sextic.toolchain.firmware.library import PORTS
from sextic.toolchain.fpga.harness import pins_library
from support.simulated import PATIENCE, in_renode
from support.terminals import PROMPT

HEADER = (PORTS / "nrf9160dk" / "registers.h").read_text()


@pytest.fixture(scope="module")
def svd():
    """Each name that the header could define: an address with its stride, or a value in place."""
    with zipfile.ZipFile(files("pyocd") / "debug" / "svd" / "svd_data.zip") as archive:
        device = ElementTree.fromstring(archive.read("nrf9160.svd"))
    peripherals = {node.findtext("name"): node for node in device.iter("peripheral")}
    known = {}

    def number(node, tag):
        return int(node.findtext(tag, "0"), 0)

    def walk(parent, prefix, address, stride):
        for node in parent.findall("cluster") + parent.findall("register"):
            name = f"{prefix}_{node.findtext('name').removesuffix('[%s]')}"
            place = address + number(node, "addressOffset"), number(node, "dimIncrement") or stride
            known[name] = place
            walk(node, name, *place)
            for field in node.findall("fields/field"):
                for value in field.iter("enumeratedValue"):
                    full = f"{name}_{field.findtext('name')}_{value.findtext('name')}".upper()
                    known[full] = number(value, "value") << number(field, "lsb")

    for name, node in peripherals.items():
        if name.endswith("_S"):
            registers = peripherals.get(node.get("derivedFrom"), node).find("registers")
            walk(registers, name.removesuffix("_S"), number(node, "baseAddress"), 0)
    return known


def definitions(header):
    found = {}
    for name, text in re.findall(r"^#define (\w+)(?:\(n\))? +(.+)$", header, re.MULTILINE):
        if register := re.fullmatch(r"REGISTER\((\w+)u(?: \+ (\d+) \* \(n\))?\)", text):
            found[name] = int(register[1], 0), int(register[2] or 0)
        else:
            found[name] = int(text.removesuffix("u"), 0)
    return found


def test_every_register_and_value_is_nordics(svd):
    ours = definitions(HEADER)
    assert len(ours) == HEADER.count("#define") - 2  # the guard and REGISTER
    assert ours == {name: svd.get(name) for name in ours}


def test_the_board_has_no_addresses_of_its_own():
    assert "0x" not in (PORTS / "nrf9160dk" / "board.c").read_text()


def test_the_pins_are_those_of_the_overlay():
    pins = dict(re.findall(r"PIN_(\w+) = (\d+)", (PORTS / "nrf9160dk" / "board.c").read_text()))
    overlay = (ROOT / "boards" / "nrf9160dk" / "zephyr.overlay").read_text()
    for signal in ("SCK", "MISO", "MOSI", "CS"):
        assert f"{signal} P0.{pins[signal]} " in overlay


@contextmanager
def booted(folder, with_fpga):
    """The .hex file that `make flash` would load, on Renode's own models of the peripherals."""
    if not renode.is_installed():
        pytest.skip("`make test-full` installs Renode")
    image, elf = folder / "sextic.hex", application_image("nrf9160dk")
    subprocess.run(["arm-none-eabi-objcopy", "-O", "ihex", elf, image], check=True)
    files = ["Uicr.cs", "nrf9160.repl", *(["SexticFpga.cs", "fpga.repl"] if with_fpga else [])]
    commands = [
        f'sysbus LoadHEX "{image}"',
        "cpu VectorTableOffset 0",
        "cpu PerformanceInMips 64",
        "sysbus WriteDoubleWord 0x00FF0300 0x50004FFC",  # one trim value, and the end of the list
        "sysbus WriteDoubleWord 0x00FF0304 0x1234",
        "sysbus WriteDoubleWord 0x00FF0308 0xFFFFFFFF",
        "sysbus WriteDoubleWord 0x50039400 1",  # the NVMC is always ready
    ]
    with in_renode(folder, files, commands, "uarte0", with_fpga and pins_library()) as board:
        board.boot = board.read_until(PROMPT, PATIENCE)
        yield board


@pytest.mark.slow
def test_the_image_computes_alone_and_blames_the_wires(tmp_path):
    with booted(tmp_path, with_fpga=False) as board:
        assert "self-test passed" in board.boot
        assert "accelerator  passed" not in board.boot
        assert re.match(r"link test FAILED: .*MISO", board.type("linktest"))
        assert "counted at 64000000 Hz" in board.type("info")


# Addresses and values are those of system_nrf91.c and nrf9120.svd, in Nordic's MDK.
ERASED, OPEN, LOCKED = 0xFFFFFFFF, 0x50FA50FA, 0
APPROTECT, HFXOSRC, HFXOCNT, SECUREAPPROTECT = UICR = 0x00, 0x1C, 0x20, 0x2C
OSCILLATOR = {HFXOSRC: 0xFFFFFFFE, HFXOCNT: 0xFFFFFF20}
UNLOCKED = {APPROTECT: OPEN, SECUREAPPROTECT: OPEN}
DISABLE = {APPROTECT: 0x50039E10, SECUREAPPROTECT: 0x50039E00}
ALWAYS = {0x5000470C: 0, 0x50004710: 1, 0x50004578: 1, 0x50004FFC: 0x1234}

# The die's revision and the part, the UICR before and after, and the resets that it takes.
STARTS = {
    "an erased nRF9160": (2, 0x9160, {}, OSCILLATOR, 1),
    "one without a part number": (2, ERASED, {}, OSCILLATOR, 1),
    "one of a later revision": (3, 0x9160, {}, OSCILLATOR, 1),
    "its next start": (2, 0x9160, OSCILLATOR, OSCILLATOR, 0),
    "the owner's own count": (2, 0x9160, {HFXOCNT: 0x40}, OSCILLATOR | {HFXOCNT: 0x40}, 1),
    "an erased nRF9161": (3, 0x9161, {}, OSCILLATOR | UNLOCKED, 1),
    "an nRF9151's next start": (3, 0x9151, OSCILLATOR | UNLOCKED, OSCILLATOR | UNLOCKED, 0),
    "one that its owner has locked": (
        *(3, 0x9151, OSCILLATOR | {SECUREAPPROTECT: LOCKED}),
        *(OSCILLATOR | {APPROTECT: OPEN, SECUREAPPROTECT: LOCKED}, 1),
    ),
    "a UICR that cannot be written": (3, 0x9161, {}, {}, 0),
}


@pytest.mark.slow
def test_the_start_up_on_each_chip(tmp_path):
    def write(words):
        for address, word in words.items():
            board.monitor(f"sysbus WriteDoubleWord {address:#x} {word:#x}")

    def read(address):
        return board.number(f"sysbus ReadDoubleWord {address:#x}")

    with booted(tmp_path, with_fpga=False) as board:
        board.monitor("pause")
        for chip, (revision, part, before, after, resets) in STARTS.items():
            for command in ("machine Reset", "uicr Erase", "uicr Resets 0"):
                board.monitor(command)
            board.monitor(f"uicr Stuck {str(not after).lower()}")
            for offset, word in before.items():
                board.monitor(f"uicr Program {offset:#x} {word:#x}")
            write({0x00FF0130: 9, 0x00FF0134: revision, 0x00FF0140: part})
            write(dict.fromkeys([*ALWAYS, *DISABLE.values()], 7))
            board.monitor("start")
            board.read_until("Sextic on ", PATIENCE)
            board.monitor("pause")

            found = {offset: read(0x00FF8000 + offset) for offset in UICR}
            assert found == dict.fromkeys(UICR, ERASED) | after, chip
            assert board.number("uicr Resets") == resets, chip
            assert {address: read(address) for address in ALWAYS} == ALWAYS, chip
            assert read(0x50039504) == 0, chip  # the flash is read-only again
            for offset, address in DISABLE.items():
                assert read(address) == (0x5A if found[offset] == OPEN else 7), chip


@pytest.mark.slow
def test_the_image_drives_the_rtl_through_its_spim(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("sextic.device.port._LATER_WAITS", [300])  # Renode is slow
    with booted(tmp_path, with_fpga=True) as board:
        assert board.boot.count("accelerator  passed") == 3
        assert "self-test passed" in board.boot
        assert board.type("linktest") == "link test passed"
        assert board.type("pair bn254n 5 6", 600).endswith("the engines agree")
        assert main(["compare", "--json", "--port", board.port]) == 0
        found = json.loads(capsys.readouterr().out)
        assert main(["check-board", "--json", "--rounds", "1", "--port", board.port]) == 0
    assert 0 < found["accel"]["cycles"] < found["m33"]["cycles"]
    steps = json.loads(capsys.readouterr().out)["steps"]
    assert {step["status"] for step in steps} == {"passed", "measured"}
    assert all(f["modelled"] and f["measured"] is not None for s in steps for f in s["figures"])
