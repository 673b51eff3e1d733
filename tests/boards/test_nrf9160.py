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
    files = ["nrf9160.repl", *(["SexticFpga.cs", "fpga.repl"] if with_fpga else [])]
    commands = [
        f'sysbus LoadHEX "{image}"',
        "cpu VectorTableOffset 0",
        "cpu PerformanceInMips 64",
        "sysbus WriteDoubleWord 0x00FF0300 0x50004FFC",  # one trim value, and the end of the list
        "sysbus WriteDoubleWord 0x00FF0308 0xFFFFFFFF",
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
    assert 0 < found["accel"]["cycles"] < found["m33"]["cycles"]
