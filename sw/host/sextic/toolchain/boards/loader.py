"""Reads and checks every boards/NAME/board.toml."""

import re
from collections.abc import Iterator
from pathlib import Path

from sextic.errors import InputError
from sextic.toolchain.boards.description import (
    PROFILES,
    BareMetalTarget,
    Boards,
    Bootloader,
    FpgaBoard,
    Target,
    ZephyrTarget,
)
from sextic.toolchain.boards.table import Table
from sextic.toolchain.firmware.library import PORTS, memory_maps
from sextic.toolchain.fpga import floorplan
from sextic.toolchain.fpga.families import FPGA_FAMILIES, FpgaFamily

# The keys of each table. A file is named from the board's own folder.
_FILE = ("fpga", "processor", "bare_metal", "zephyr", "bootloader")
_FPGA = (
    "summary",  # the line that `make boards` prints
    "fpga_family",  # "ecp5", with both links, or "gowin" for a GW1NSR-4C with its Cortex-M3
    "device",  # nextpnr's options for the part, as a list of words
    "pins",  # the .lpf or .cst file, with a pin for every port of the top level
    "top",  # the name to give the Verilog module
    "profile",  # "large", "medium" or "small"
    "oscillator_mhz",  # whole MHz. On a GW1NSR-4C it must equal clock_mhz
    "clock_mhz",  # the core's. On an ECP5, the two need a common multiple from 400 to 800
    "leds_active_high",  # whether a high level lights an LED
    "spi_link",  # whether a processor can reach it over SPI
    "own_firmware",  # only for "gowin": the folder of sw/firmware/ports that its processor runs
    "loader_name",  # openFPGALoader's name for the board
    "loads_sram",  # if false, `make program` needs FLASH=yes
    "floorplan",  # optional: true fixes the sites of the large profile in an LFE5U-85F
    "lut_products",  # optional: the limb products of each tile to build from LUTs, to spare DSPs
    "held_high",  # optional: how many pins an ECP5 top holds high through that port. Default 1
    "soft_processor",  # optional, on an ECP5: true builds the system of hw/litex, without links
)
_PROCESSOR = (
    "nrf91_probe",  # optional: true if nRF91 tools load it, so that TOOL, PROBE and RECOVER apply
    "emulated",  # optional: true if a bare-metal image is for an emulator, and cannot be flashed
)
_BARE_METAL = (
    "target",  # its name for TARGET
    "port",  # the folder of sw/firmware/ports that has its board.c
    "memory_map",  # a linker script of sw/firmware/ports/cortex-m33, without .ld
)
_ZEPHYR = (  # in a table [zephyr.TARGET]
    "board",  # Zephyr's name for it
    "overlay",  # the devicetree overlay that adds the accelerator
    "wide_curves_overlay",  # optional: one with more RAM, for CURVES beyond the default ones
    "behind_tfm",  # optional: true for a non-secure image, which is loaded together with TF-M
)
# Zephyr targets are then signed for an MCUboot. RECOVER=yes builds a new one from these.
_BOOTLOADER = ("zephyr_board", "overlay", "config")

_NAME = r"\w[\w.-]*", "a name of letters, digits, dots and dashes"
_ZEPHYR_BOARD = r"\w[\w./@-]*", "the name of a Zephyr board"
_MOST_HELD = 32
_MOST_MHZ = 400


def load_boards(folder: Path) -> Boards:
    """FPGA boards come with the largest profile first, and targets with bare metal first."""
    fpgas: list[FpgaBoard] = []
    targets: dict[str, Target] = {}
    for file in sorted(folder.glob("*/board.toml")):
        board = Table.read(file, _FILE)
        if not any(key in board for key in ("fpga", "bare_metal", "zephyr")):
            raise InputError(f"{file}: it needs a table [fpga], [bare_metal] or [zephyr.NAME]")
        if "fpga" in board:
            fpgas.append(_fpga(board.table("fpga", _FPGA)))
        for key, target in _targets(board):
            if other := targets.get(target.name):
                board.refuse(key, f"repeats the name of a target of {other.board}")
            targets[target.name] = target
    fpgas.sort(key=lambda fpga: PROFILES.index(fpga.profile))
    ordered = sorted(targets.values(), key=lambda each: (isinstance(each, ZephyrTarget), each.name))
    return Boards({fpga.name: fpga for fpga in fpgas}, {target.name: target for target in ordered})


def _fpga(table: Table) -> FpgaBoard:
    fpga_family = FPGA_FAMILIES[table.choice("fpga_family", FPGA_FAMILIES)]
    lut_products: tuple[str, ...] = ()
    if "lut_products" in table:
        lut_products = table.words("lut_products", r"product_\d_\d", "names like product_0_0")
    board = FpgaBoard(
        name=table.file.parent.name,
        file=table.file,
        summary=table.text("summary"),
        fpga_family=fpga_family,
        device=table.words("device", r"\S+", "nextpnr's options, each word in quotes"),
        pins=table.path("pins"),
        top=table.text("top", "[A-Za-z][A-Za-z0-9_]*", "a name for a Verilog module"),
        profile=table.choice("profile", PROFILES),
        oscillator_mhz=table.number("oscillator_mhz", _MOST_MHZ),
        clock_mhz=table.number("clock_mhz", _MOST_MHZ),
        leds_active_high=table.flag("leds_active_high"),
        held_high=table.number("held_high", _MOST_HELD) if "held_high" in table else 1,
        has_spi_link=table.flag("spi_link"),
        own_firmware=_own_firmware(table, fpga_family),
        has_soft_processor=table.flag("soft_processor", False),
        loader_name=table.text("loader_name", *_NAME),
        loads_sram=table.flag("loads_sram"),
        has_floorplan=table.flag("floorplan", False),
        lut_products=lut_products,
    )
    if not board.device:
        table.refuse("device", "is empty, and must tell nextpnr the part")
    if board.pins.suffix != fpga_family.pin_suffix:
        table.refuse("pins", f"must name a {fpga_family.pin_suffix} file for {fpga_family.name}")
    if board.has_spi_link and not fpga_family.has_spi_pins:
        table.refuse("spi_link", f"must be false: a top level for {fpga_family.name} has no SPI")
    if board.has_soft_processor and (fpga_family.name != "ecp5" or board.has_spi_link):
        table.refuse("soft_processor", "is only for an ECP5, and with spi_link = false")
    if board.own_firmware and board.loads_sram:
        table.refuse("loads_sram", "must be false, as own_firmware runs from the flash")
    if board.has_floorplan and not floorplan.suits(board.profile, board.device):
        table.refuse("floorplan", "is only for the large profile in an LFE5U-85F")
    return board


def _own_firmware(table: Table, fpga_family: FpgaFamily) -> str | None:
    if fpga_family.firmware_ports:
        return table.choice("own_firmware", fpga_family.firmware_ports)
    if "own_firmware" in table:
        table.refuse("own_firmware", f"needs a processor, and {fpga_family.name} has none")
    return None


def _targets(board: Table) -> Iterator[tuple[str, Target]]:
    """Each with the key that names it."""
    folder, has_nrf91_probe, is_emulated = board.file.parent.name, False, False
    if "processor" in board:
        processor = board.table("processor", _PROCESSOR)
        has_nrf91_probe = processor.flag("nrf91_probe", False)
        is_emulated = processor.flag("emulated", False)
    if "bootloader" in board and not has_nrf91_probe:
        board.refuse("bootloader", "needs processor.nrf91_probe, by which it is restored")
    bootloader = _bootloader(board) if "bootloader" in board else None

    if "bare_metal" in board:
        table = board.table("bare_metal", _BARE_METAL)
        ports = sorted(file.parent.name for file in PORTS.glob("*/board.c"))
        bare_metal = BareMetalTarget(
            name=table.text("target", *_NAME),
            board=folder,
            has_nrf91_probe=has_nrf91_probe,
            port=table.choice("port", ports),
            memory_map=table.choice("memory_map", memory_maps()),
            is_emulated=is_emulated,
        )
        yield "bare_metal.target", bare_metal

    for name, table in board.tables("zephyr", _ZEPHYR) if "zephyr" in board else ():
        if not re.fullmatch(_NAME[0], name):
            board.refuse(f"zephyr.{name}", f"must be {_NAME[1]}")
        wide = table.path("wide_curves_overlay") if "wide_curves_overlay" in table else None
        zephyr = ZephyrTarget(
            name=name,
            board=folder,
            has_nrf91_probe=has_nrf91_probe,
            zephyr_board=table.text("board", *_ZEPHYR_BOARD),
            overlay=table.path("overlay"),
            wide_curves_overlay=wide,
            is_behind_tfm=table.flag("behind_tfm", False),
            bootloader=bootloader,
        )
        yield f"zephyr.{name}", zephyr


def _bootloader(board: Table) -> Bootloader:
    table = board.table("bootloader", _BOOTLOADER)
    zephyr_board = table.text("zephyr_board", *_ZEPHYR_BOARD)
    return Bootloader(zephyr_board, table.path("overlay"), table.path("config"))
