"""Every target of docs/firmware.md builds, with the memory that the manual gives."""

import os
import re
from pathlib import Path

import builds
import pytest
from intelhex import IntelHex

from sextic.machine.image import Image
from sextic.toolchain import ROOT
from sextic.toolchain.boards import firmware_targets
from sextic.toolchain.boards.description import ZephyrTarget
from sextic.toolchain.firmware.targets import zephyr_settings

TARGETS = firmware_targets()
NAMES = [name for name, target in TARGETS.items() if isinstance(target, ZephyrTarget)]
PAGES = "".join((ROOT / "docs" / page).read_text() for page in ("firmware.md", "samples.md"))
ROWS = re.findall(r"^\| `([\w/-]+)` \|.*\| ([\d,]+) \| ([\d,]+) \|$", PAGES, re.M)
RECORDED = {name: [int(figure.replace(",", "")) for figure in row] for name, *row in ROWS}


def memory(folder):
    """Bytes of flash and of RAM. A Cortex-A's image lies in its RAM too."""
    flash = (folder / "zephyr" / "zephyr.bin").stat().st_size
    start, end = (builds.symbol(folder, f"_image_ram_{at}").st_value for at in ("start", "end"))
    return flash, end - start


def is_debians(elf):
    return bool(re.search(rb"GCC: \([^)]*\) 12\.2\.1", elf.read_bytes()))


def compare(name, found, same_tools):
    """Other tools give other sizes. Either way, build/zephyr gets the cells for the manual."""
    (builds.FOLDER / f"{name.strip('/')}.memory").write_text("{:,} | {:,}\n".format(*found))
    if same_tools:
        assert list(found) == pytest.approx(RECORDED[name], rel=0.02)


def check_memory(name, folder):
    version = (Path(os.environ["ZEPHYR_BASE"]) / "VERSION").read_text()
    release = ".".join(re.findall(r"= (\d+)", version)[:3])
    pinned = f"revision: v{release}\n" in (ROOT / "west.yml").read_text()
    same_tools = (
        pinned and "MINIMAL_LIBC" in builds.config(folder) and is_debians(builds.elf(folder))
    )
    compare(name, memory(folder), same_tools)


@pytest.mark.parametrize("name", NAMES)
def test_a_target(name):
    folder = builds.target(name)
    config = builds.config(folder)
    over_spi = "sextic,accelerator-spi" in TARGETS[name].overlay.read_text()
    assert ("SEXTIC_SPI" if over_spi else "SEXTIC_MMIO") in config
    assert ("BUILD_WITH_TFM" in config) == name.endswith("-ns")
    check_memory(name, folder)


@pytest.mark.parametrize("name", ["nrf9160dk-bare", "qemu-bare"])
def test_a_bare_metal_target(name):
    builds.target(name)
    files = builds.BUILD / "bare-metal" / name
    image = Image(files.with_suffix(".elf"))
    ram = image.symbol("port_free_start") - image.symbol("port_stack_bottom")
    found = len(IntelHex(str(files.with_suffix(".hex")))), ram
    compare(name, found, is_debians(files.with_suffix(".elf")))


def test_the_samples():
    check_memory("minimal/", builds.tang_nano())
    for name in ("update", "identity"):
        check_memory(f"{name}/", builds.project(f"{name}-dk", builds.DK, name))


def test_the_application_would_fit_a_partition_of_64_kb():
    folder = builds.target("feather")
    kconfig = (builds.PROJECTS / "app" / "Kconfig").read_text()
    least = int(re.search(r"if SRAM_SIZE > 64\s+default (\d+)", kconfig)[1])
    assert memory(folder)[1] - int(builds.config(folder)["APP_WORKSPACE_SIZE"]) + least <= 64 << 10


def test_the_widest_curves_fit_a_secure_image():
    settings = zephyr_settings(TARGETS["nrf9160dk"], ["bn638", "kss18_508"])
    folder = builds.project("widest", builds.DK, "app", *settings)
    assert "SEXTIC_WITH_KSS18_508" in builds.config(folder)
    assert 88 << 10 < memory(folder)[1] <= 256 << 10
