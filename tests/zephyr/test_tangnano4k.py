"""The Tang Nano 4K's image in Renode, with the small profile and without."""

import re

import builds
import machines
import pytest

from sextic.machine.image import Image
from sextic.reference import CURVES
from sextic.toolchain.boards import board_named
from sextic.toolchain.firmware.tangnano import firmware_image
from support.simulated import PATIENCE

PAINT = 0x5A


def test_the_board_has_the_memory_map_and_the_clock_of_the_bare_metal_image():
    config, image = (
        builds.config(builds.tang_nano()),
        Image(firmware_image(board_named("tangnano4k"))),
    )
    for memory, first, end in [
        ("FLASH", "port_flash_start", "port_flash_end"),
        ("SRAM", "port_stack_bottom", "port_free_end"),
    ]:
        start, size = int(config[f"{memory}_BASE_ADDRESS"], 16), int(config[f"{memory}_SIZE"]) << 10
        assert (start, start + size) == (image.symbol(first), image.symbol(end))
    devicetree = (builds.tang_nano() / "zephyr" / "zephyr.dts").read_text()
    assert f"clock-frequency = < {board_named('tangnano4k').clock_hz:#x} >" in devicetree


@pytest.mark.parametrize(
    ("with_fpga", "place"), [(True, "on the accelerator"), (False, "in software")]
)
def test_it_pairs_with_stack_to_spare(tmp_path, with_fpga, place):
    folder, curve, ram = builds.tang_nano(), CURVES["bn254n"], tmp_path / "ram.bin"
    expected = f"{curve.pairing(curve.g1, curve.g2)[0]:064x}"[:8]
    stack = builds.symbol(folder, "z_main_stack")
    ram.write_bytes(bytes([PAINT]) * 8192)
    with machines.tang_nano(tmp_path, folder / "zephyr" / "zephyr.bin", ram, with_fpga) as board:
        assert board.read_until(r"\n", PATIENCE) == f"e(g1, g2) = {expected}..., {place}\n"
        # Above the sentinel's word.
        text = board.monitor(f"sysbus ReadBytes {stack.st_value + 4} 512")
    assert re.findall(r"0x(\w\w),", text) == [f"{PAINT:X}"] * 512
    assert f"= {expected}..." in (builds.PROJECTS / "minimal" / "sample.yaml").read_text()


def test_an_overflow_of_the_stack_stops_it_before_it_uses_the_result(tmp_path):
    folder, ram = builds.tang_nano(), tmp_path / "ram.bin"
    stack, pairing, encode, halt = (
        builds.symbol(folder, name).st_value & ~1
        for name in ("z_main_stack", "sx_pairing", "sx_gt_encode", "arch_system_halt")
    )
    hooks = [f'cpu AddHook {pairing} "machine.SystemBus.WriteDoubleWord({stack}, 0)"']
    hooks += [f'cpu AddHook {address} "self.IsHalted = True"' for address in (encode, halt)]
    ram.write_bytes(bytes(8192))
    with machines.tang_nano(
        tmp_path, folder / "zephyr" / "zephyr.bin", ram, False, *hooks
    ) as board:
        assert board.halted_at() == halt
