"""The Tang Nano 4K's Zephyr SoC and board, as far as stand_in.py can check them."""

import re
import subprocess
from dataclasses import replace

import pytest
import yaml
from devicetree import edtlib

import stand_in
from sextic.boards import BOARDS
from sextic.machine.image import Image
from sextic.reference import CURVES
from sextic.toolchain.firmware import m33_image
from sextic.toolchain.tangnano import OPTIONS, firmware_image, write_flash
from stand_in import ROOTS, SOURCES, TANG_NANO, accelerator, configure

BOARD = BOARDS["tangnano4k"]
SOC = ROOTS["soc_root"] / "soc" / "gowin" / "gw1nsr_4c"
UART = 0x40004000


def board_settings():
    lines = (TANG_NANO / "tangnano4k_defconfig").read_text().split()
    return ["BOARD_TANGNANO4K=y", *(line.removeprefix("CONFIG_") for line in lines)]


def test_the_devicetree_has_the_memory_map_of_the_bare_metal_image(tmp_path):
    node, image = accelerator(tmp_path, BOARD.name), Image(firmware_image())
    assert node.matching_compat == "sextic,accelerator" and not node.interrupts
    assert node.regs[0].addr == image.symbol("port_accelerator")
    for chosen, first, end in [
        ("zephyr,flash", "port_flash_start", "port_flash_end"),
        ("zephyr,sram", "port_stack_bottom", "port_free_end"),
    ]:
        (memory,) = node.edt.chosen_node(chosen).regs
        assert (memory.addr, memory.addr + memory.size) == (image.symbol(first), image.symbol(end))
    console = node.edt.chosen_node("zephyr,console")
    assert console.status == "okay" and console.regs[0].addr == UART
    clock = console.props["clocks"].val[0].controller
    assert clock.props["clock-frequency"].val == BOARD.clock_hz


def test_a_board_without_a_clock_is_refused(tmp_path):
    with pytest.raises(edtlib.EDTError):
        accelerator(tmp_path, BOARD.name, "&sysclk { /delete-property/ clock-frequency; };")


def test_the_board_selects_its_soc_and_the_driver(tmp_path):
    symbols = configure(tmp_path, "minimal", accelerator(tmp_path, BOARD.name), board_settings())
    assert {"ARM", "CPU_CORTEX_M3", "XIP", "UART_CONSOLE", "SEXTIC_MMIO"} <= set(symbols)
    assert int(symbols["SYS_CLOCK_HW_CYCLES_PER_SEC"]) == BOARD.clock_hz
    board = yaml.safe_load((TANG_NANO / "board.yml").read_text())["board"]
    assert (
        board["name"] == yaml.safe_load((TANG_NANO / "tangnano4k.yaml").read_text())["identifier"]
    )
    assert board["socs"] == yaml.safe_load((SOC / "soc.yml").read_text())["socs"]
    assert board["socs"] == [{"name": symbols["SOC"]}]


@pytest.mark.parametrize("version", stand_in.VERSIONS)
def test_the_minimal_application_fits_the_declarations(tmp_path, version):
    node = accelerator(tmp_path, BOARD.name)
    stand_in.generate(tmp_path, "minimal", node, board_settings(), version)
    stand_in.check_syntax(tmp_path, "driver/mmio.c", "minimal/main.c")


def test_the_minimal_application_leaves_flash_for_the_kernel(tmp_path):
    """Its part of the library, against the 8 KB that Zephyr gives for its own minimal sample."""
    called = re.findall(r"\b(sx_\w+)\(", (SOURCES / "minimal" / "main.c").read_text())
    kept = [*sorted(set(called) - {"sx_zephyr_init"}), "sx_init", "sx_transport_mmio", "sx_bn254n"]
    (tmp_path / "main.c").write_text("int main(void) { return 0; }\n")
    variant = replace(OPTIONS, sources=[tmp_path / "main.c"], only=kept)
    write_flash(m33_image("bn254n", variant, "tangnano4k"), tmp_path / "library.bin")
    assert (tmp_path / "library.bin").stat().st_size <= (32 - 8) * 1024


@pytest.mark.slow
def test_the_minimal_application_runs():
    curve = CURVES["bn254n"]
    expected = f"{curve.pairing(curve.g1, curve.g2)[0]:064x}"[:8]
    output = subprocess.check_output([stand_in.program("minimal")], text=True, timeout=60)
    assert output == f"e(g1, g2) = {expected}..., in software\n"
    assert f"= {expected}..." in (SOURCES / "minimal" / "sample.yaml").read_text()
