"""The Zephyr module, as far as it can be checked without Zephyr: see stand_in.py."""

import re
import subprocess

import pytest
import yaml
from devicetree import edtlib
from west.manifest import ImportFlag, Manifest

import stand_in
from sextic.reference import CURVES
from sextic.toolchain import ROOT
from sextic.toolchain.firmware import FIRMWARE
from sextic.toolchain.harness import pins_library
from sextic.toolchain.targets import TARGETS
from stand_in import MODULE, SOURCES, accelerator, configure, overlay_of

BOARDS = sorted({target.folder for target in TARGETS.values() if target.zephyr_board})
PROJECTS = ["app", "sample", "minimal", "tests"]
POLLED = {board: re.sub(r"(irq-gpios|interrupts) = .*;", "", overlay_of(board)) for board in BOARDS}


def output_of(program, **env):
    env = {name: str(value) for name, value in env.items()}
    done = subprocess.run([program], env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_west_takes_the_manifest():
    manifest = Manifest.from_data((ROOT / "west.yml").read_text(), import_flags=ImportFlag.IGNORE)
    assert manifest.get_projects(["zephyr"])[0].revision.startswith("v3.7.")


def test_twister_is_pointed_at_every_project():
    folders = [ROOT / folder for folder in MODULE["samples"] + MODULE["tests"]]
    assert folders == [SOURCES / project for project in PROJECTS]
    for folder in folders:
        (description,) = folder.glob("*.yaml")
        assert yaml.safe_load(description.read_text())["tests"]


def test_the_workflow_builds_every_target():
    workflow = (ROOT / ".github" / "workflows" / "zephyr.yml").read_text()
    built = re.search(r"for target in (.*);", workflow)[1].split()
    assert built == [name for name, target in TARGETS.items() if target.zephyr_board]


@pytest.mark.parametrize("board, select, irq", [("nrf9160dk", 10, 16), ("nrf9160-feather", 18, 17)])
def test_an_overlay_puts_the_accelerator_on_spi(tmp_path, board, select, irq):
    node = accelerator(tmp_path, board)
    assert node.matching_compat == "sextic,accelerator-spi"
    assert node.bus_node.status == "okay"
    assert node.spi_cs_gpio.data == {"pin": select, "flags": 1}
    assert node.props["irq-gpios"].val[0].data["pin"] == irq


@pytest.mark.parametrize("board", ["mps2-an521", "zybo"])
def test_an_overlay_maps_the_accelerator(tmp_path, board):
    node = accelerator(tmp_path, board)
    assert node.matching_compat == "sextic,accelerator"
    assert node.regs[0].addr == node.unit_addr
    assert len(node.interrupts) == 1


@pytest.mark.parametrize(
    "board, right, wrong",
    [
        ("nrf9160dk", "irq-gpios =", "int-gpios ="),
        ("nrf9160dk", "spi-max-frequency = <8000000>;", ""),
        ("zybo", "reg = <0x43c00000 0x1000>;", ""),
        ("zybo", " IRQ_DEFAULT_PRIORITY", ""),
    ],
)
def test_a_faulty_overlay_is_refused(tmp_path, board, right, wrong):
    with pytest.raises(edtlib.EDTError):
        accelerator(tmp_path, board, overlay_of(board).replace(right, wrong))


def test_kconfig_offers_every_curve_and_every_optional_part():
    offered = set(re.findall(r"^config SEXTIC_WITH_(\w+)", (SOURCES / "Kconfig").read_text(), re.M))
    headers = "".join(file.read_text() for file in (FIRMWARE / "include").rglob("*.h"))
    assert {name.upper() for name in CURVES} <= offered
    assert offered == set(re.findall(r"#ifndef SX_WITH_(\w+)", headers))


def test_each_part_selects_what_it_needs(tmp_path):
    parts = re.findall(r"^config SEXTIC_WITH_(\w+)", (SOURCES / "Kconfig").read_text(), re.M)
    for part in set(parts) - {"ACCELERATOR", "COMPRESSION"}:
        symbols = configure(tmp_path, "sample", None, [f"SEXTIC_WITH_{part}=y"])
        defines = [f"-DSX_WITH_{name}={int(f'SEXTIC_WITH_{name}' in symbols)}" for name in parts]
        options = FIRMWARE / "include" / "sextic" / "options.h"
        subprocess.run(["gcc", "-E", *defines, options], check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("project", PROJECTS)
def test_the_driver_follows_the_devicetree(tmp_path, project):
    def drivers(board):
        symbols = configure(tmp_path, project, board and accelerator(tmp_path, board))
        return {"SEXTIC_WITH_ACCELERATOR", "SEXTIC_MMIO", "SEXTIC_SPI", "SPI"} & set(symbols)

    assert drivers(None) == set()
    assert drivers("zybo") == {"SEXTIC_WITH_ACCELERATOR", "SEXTIC_MMIO"}
    assert drivers("nrf9160dk") == {"SEXTIC_WITH_ACCELERATOR", "SEXTIC_SPI", "SPI"}


def test_hot_code_goes_to_ram_where_it_can_and_speed_is_wanted(tmp_path):
    cortex_m = ["ARCH_HAS_RAMFUNC_SUPPORT=y", "XIP=y"]
    for settings, in_ram in [(cortex_m, True), ([*cortex_m, "SEXTIC_SIZE=y"], False), ([], False)]:
        symbols = configure(tmp_path, "sample", None, settings)
        assert ("SEXTIC_KERNELS_IN_RAM" in symbols) == in_ram


@pytest.mark.parametrize("version", stand_in.VERSIONS)
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("polled", [False, True])
def test_the_sources_fit_the_declarations(tmp_path, board, polled, version):
    node = accelerator(tmp_path, board, POLLED[board] if polled else None)
    stand_in.generate(tmp_path, "app", node, ["CPU_CORTEX_M_HAS_DWT=y"] * polled, version)
    driver = "spi.c" if node.on_buses else "mmio.c"
    stand_in.check_syntax(tmp_path, f"driver/{driver}", "app/main.c")


def test_the_sample_runs_in_software_without_an_accelerator():
    output = output_of(stand_in.program("sample", None, ["SEXTIC_SIZE=y"]))
    assert output == "The check says: success\nIt ran in software: no accelerator answers\n"


def test_the_suite_passes_with_the_driver_asleep_on_the_interrupt():
    output = output_of(stand_in.program("tests", "nrf9160dk"), PINS=pins_library())
    assert "SKIP" not in output
    assert re.search(r"\n5 tests, [1-9]\d* interrupts, 0 time-outs\n", output)


def test_the_suite_fails_without_the_accelerator_that_it_is_promised():
    program = stand_in.program("tests", "nrf9160dk")
    done = subprocess.run([program], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "FAIL" in done.stdout


@pytest.mark.slow
def test_a_missing_interrupt_wire_costs_only_time():
    program = stand_in.program("tests", "nrf9160dk", ["SEXTIC_TIMEOUT_MS=1"])
    output = output_of(program, PINS=pins_library(), CUT_IRQ=1)
    assert re.search(r"\n5 tests, 0 interrupts, [1-9]\d* time-outs\n", output)
