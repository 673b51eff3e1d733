"""The Feather's images, behind a real MCUboot in Renode."""

import struct
import subprocess

import builds
import machines
import pytest
from intelhex import IntelHex
from running_app import await_boot

from sextic.toolchain import ROOT
from sextic.toolchain.boards import target_named
from sextic.toolchain.firmware import feather

SLOT, NON_SECURE, MODE_BUTTON = 0x10000, 0x50000, 12
SLOW = "cpu PerformanceInMips 16"  # MCUboot spins between bytes, so this shortens the upload
# Once Renode's RTC has wrapped, after 512 s, MCUboot never wakes from its sleep before the reset.
# An upload on a busy machine takes that long, and this prescaler allows 16 times as much.
SLOW_RTC = "rtc1 WriteDoubleWord 0x508 15"
IMAGE_MAGIC = 0x96F3B83D


@pytest.fixture(scope="module")
def bootloader():
    """That of `make flash RECOVER=yes`."""
    folder = builds.FOLDER / "mcuboot"
    feather.build_bootloader(
        builds.workspace(),
        target_named("feather").bootloader,
        folder,
        feather.signing_key(builds.workspace(), ""),
    )
    return folder / "zephyr" / "zephyr.hex"


def signed(name):
    return builds.target(name) / "zephyr" / "zephyr.signed.hex"


@pytest.mark.parametrize("name", ["feather", "feather-ns"])
def test_an_image_stays_within_the_bootloaders_slot(name):
    image = IntelHex(str(signed(name)))
    assert image.minaddr() == SLOT and image.maxaddr() < 0x80000 - 2 * 4096  # MCUboot keeps two
    upload = signed(name).with_suffix(".bin").read_bytes()
    _, _, header, _, size = struct.unpack_from("<IIHHI", upload)
    assert upload[header : header + size] == image.tobinstr(SLOT + header, size=size)


def test_make_flash_loads_it_through_the_bootloader(tmp_path, bootloader):
    builds.target("feather")
    with (
        machines.nrf9160(tmp_path, [bootloader], "feather", SLOW) as board,
        builds.alone("feather"),
    ):
        board.until(lambda: board.number("uarte0 BaudRate") == 1_000_000)
        command = ["make", "flash", "TARGET=feather", "TOOL=smpmgr", f"PORT={board.port}"]
        with subprocess.Popen(command, cwd=ROOT) as loader:
            board.until(
                lambda: (
                    loader.poll() or board.number(f"sysbus ReadDoubleWord {SLOT}") == IMAGE_MAGIC
                )
            )
            board.monitor(f"p0 OnGPIO {MODE_BUTTON} true")  # it was held from the start
            board.monitor(SLOW_RTC)
        assert loader.returncode == 0
        await_boot(board)
        assert board.number("uarte0 BaudRate") == pytest.approx(115_200, rel=0.01)


def test_the_bootloader_starts_tf_m_which_has_the_application_behind_it(tmp_path, bootloader):
    """Renode has no model of the nRF9160's TrustZone, so this stops at TF-M's first instruction."""
    image = IntelHex(str(signed("feather-ns")))
    tfm, application = (
        int.from_bytes(image.gets(at + 0x404, 4), "little") & ~1 for at in (SLOT, NON_SECURE)
    )
    assert SLOT < tfm < NON_SECURE
    assert application == builds.symbol(builds.target("feather-ns"), "__start").st_value & ~1
    commands = [f"p0 OnGPIO {MODE_BUTTON} true", f'cpu AddHook {tfm} "self.IsHalted = True"']
    with machines.nrf9160(
        tmp_path, [bootloader, signed("feather-ns")], "feather", *commands
    ) as board:
        assert board.halted_at() == tfm
