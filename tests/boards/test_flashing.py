"""`make firmware` and `make flash`, with scripts in place of west and the loaders."""

import os
import shutil
import subprocess
import sys

import pytest
from intelhex import IntelHex

from sextic.toolchain import ROOT
from sextic.toolchain.firmware.application import application_image
from sextic.toolchain.paths import BUILD

BARE = "TARGET=nrf9160dk-bare"


@pytest.fixture
def make(tmp_path):
    """Runs make with only these tools, and returns its status, its messages and their calls."""

    def run(*words, tools, workspace=True, failing="", **variables):
        for tool in ("make", "arm-none-eabi-gcc", "arm-none-eabi-objcopy"):
            (tmp_path / tool).unlink(missing_ok=True)
            (tmp_path / tool).symlink_to(shutil.which(tool))
        for tool in tools:
            (tmp_path / tool).write_text(
                f'#!/bin/sh\n[ "$1" = topdir ] && echo {tmp_path} && exit {int(not workspace)}\n'
                f'[ "$1" = list ] && echo {tmp_path} && exit\n'
                f'echo "{tool} $*" >> {tmp_path / "calls"}\n[ "$1" != "{failing}" ]\n'
            )
            (tmp_path / tool).chmod(0o755)
        (tmp_path / "calls").touch()
        done = subprocess.run(
            ["make", f"PYTHON={sys.executable}", *words],
            cwd=ROOT,
            env={"PATH": str(tmp_path), **variables},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stderr, (tmp_path / "calls").read_text().splitlines()

    return run


@pytest.fixture
def built():
    """Fills the cache, since the compiler needs more of PATH than `make` is given."""
    return application_image("nrf9160dk")


def test_firmware_builds_with_west_and_loads_nothing(make):
    status, _, (build,) = make("firmware", "TARGET=feather-ns", "CURVES=bn462", tools=["west"])
    assert status == 0
    assert "--board circuitdojo_feather/nrf9160/ns " in build
    assert f"-DEXTRA_DTC_OVERLAY_FILE={ROOT}/boards/nrf9160-feather/zephyr.overlay" in build
    assert "BN462=y" in build
    assert "BLS12_381=n" in build
    assert "-DCONFIG_BUILD_WITH_TFM=y" in build


def test_another_zephyr_starts_the_build_afresh(make, tmp_path):
    def pristine(base):
        (tmp_path / base).mkdir(exist_ok=True)
        calls = make("firmware", "TARGET=an521", tools=["west"], ZEPHYR_BASE=tmp_path / base)[2]
        return calls[-1].split()[3]

    assert [pristine(base) for base in ("one", "one", "two")] == ["always", "never", "always"]


@pytest.mark.parametrize(
    ("base", "cause"),
    [("", "ZEPHYR_BASE does not name"), ("/no/such", "/no/such, which is no folder")],
)
def test_the_zephyr_tests_need_a_workspace(make, base, cause):
    status, err, calls = make("test-zephyr", tools=["west"], ZEPHYR_BASE=base)
    assert status and not calls
    assert cause in err


FEATHER_IMAGE = f"{BUILD}/zephyr/feather/zephyr/zephyr.signed"


@pytest.mark.parametrize(
    ("tool", "options"),
    [
        ("newtmgr", "--conntype=serial --connstring=dev=/dev/null,baud=1000000"),
        ("smpmgr", "--port=/dev/null --baudrate=1000000 --timeout=30"),
    ],
)
def test_a_feather_is_loaded_through_its_bootloader(make, tmp_path, tool, options):
    tools = ["west", tool, "nrfutil", "pyocd"]
    _, _, (build, upload, reset) = make("flash", "TARGET=feather", "PORT=/dev/null", tools=tools)
    assert f'KEY_FILE="{tmp_path}/root-ec-p256.pem"' in build
    assert upload == f"{tool} {options} image upload {FEATHER_IMAGE}.bin"
    assert reset.startswith(f"{tool} {options}") and reset.endswith(" reset")


def test_a_probe_leaves_the_feathers_bootloader_alone(make, tmp_path):
    (tmp_path / "my key.pem").touch()
    words = ["TARGET=feather", "TOOL=nrfjprog", f"KEY={tmp_path}/my key.pem"]
    _, _, (build, load) = make("flash", *words, tools=["west", "nrfjprog"])
    assert f'KEY_FILE="{tmp_path}/my key.pem"' in build
    assert "--sectorerase" in load and load.endswith(f"--program {FEATHER_IMAGE}.hex")


def test_recovering_a_feather_gives_it_a_bootloader_again(make):
    _, _, calls = make("flash", "TARGET=feather", "RECOVER=yes", tools=["west", "pyocd"])
    _, build, erase, bootloader, application = calls
    assert f"--build-dir {BUILD}/zephyr/mcuboot " in build and erase.startswith(
        "pyocd erase --mass"
    )
    assert bootloader.endswith(f"{BUILD}/zephyr/mcuboot/zephyr/zephyr.hex")
    assert application.endswith(f"{FEATHER_IMAGE}.hex")


@pytest.mark.parametrize("tools, cause", [([], "west is not installed"), (["west"], "finds none")])
def test_a_missing_workspace_is_explained(make, tools, cause):
    status, err, calls = make("firmware", "TARGET=zybo", tools=tools, workspace=False)
    assert status and not calls
    assert cause in err
    assert "west init -l" in err


@pytest.mark.parametrize(
    "words, ending",
    [
        ([], "--runner nrfjprog"),
        (["RECOVER=no", "PROBE=960012"], "--runner nrfjprog --dev-id 960012"),
        (["RECOVER=yes"], "--runner nrfjprog --recover"),
    ],
)
def test_west_flashes_with_a_runner_that_stops_at_a_locked_chip(make, words, ending):
    _, _, calls = make("flash", "TARGET=nrf9160dk/nrf9160", *words, tools=["west", "nrfjprog"])
    assert calls[1:] == [f"west flash --build-dir {BUILD}/zephyr/nrf9160dk {ending}"]


def test_a_failed_build_is_not_flashed(make):
    status, err, calls = make("flash", "TARGET=zybo", tools=["west"], failing="build")
    assert status and len(calls) == 1
    assert "west failed" in err


@pytest.mark.parametrize(
    "tool, guard",
    [
        ("pyocd", "--erase sector -O auto_unlock=false"),
        ("nrfutil", "chip_erase_mode=ERASE_RANGES_TOUCHED_BY_FIRMWARE"),
    ],
)
def test_nothing_is_erased_unasked(make, built, tool, guard):
    status, _, (load,) = make("flash", BARE, tools=[tool], RECOVER="yes")  # in the environment
    assert status == 0
    assert guard in load


def test_a_locked_chip_is_left_alone(make, built):
    status, _, calls = make("flash", BARE, tools=["pyocd"], failing="load")
    assert status and len(calls) == 1


@pytest.mark.parametrize("tool, erase", [("pyocd", "erase --mass"), ("nrfutil", "device recover")])
def test_recovery_is_done_when_asked(make, built, tool, erase):
    words = [BARE, f"TOOL={tool}", "RECOVER=yes", "PROBE=960012"]
    _, _, calls = make("flash", *words, tools=["pyocd", "nrfutil"])
    assert calls[0].startswith(f"{tool} {erase}")
    assert ["960012" in call for call in calls] == [True, True]


def test_the_hex_file_starts_with_its_vectors_and_stays_in_flash(make, built):
    assert make("firmware", BARE, tools=[])[0] == 0
    image = IntelHex(os.fspath(BUILD / "bare-metal" / "nrf9160dk-bare.hex"))
    stack, reset = (int.from_bytes(image.gets(at, 4), "little") for at in (0, 4))
    assert 0x20000000 < stack <= 0x20040000
    assert reset & 1 and reset < image.maxaddr() < 1 << 20


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "say TARGET=NAME. Choose from nrf9160dk-bare"),
        (["TARGET=nrf52"], "there is no target nrf52"),
        ([BARE, "RECOVER=0"], "RECOVER must be yes or no"),
        ([BARE, "TOOL=jlink"], "TOOL must be nrfutil or pyocd"),
        ([BARE, "CURVES=bn254"], "there is no curve bn254"),
        (["TARGET=zybo", "RECOVER=yes"], "for the nRF9160 alone"),
        (["TARGET=nrf9160dk"], "needs nrfutil or nrfjprog"),
        (["TARGET=feather"], "say PORT=/dev/ttyUSB0"),
        (["TARGET=feather", "PORT=/no/such"], "there is no such port"),
        (["TARGET=feather", "PORT=/dev/null", "TOOL=newtmgr"], "needs newtmgr"),
        (["TARGET=feather", "PORT=/dev/null", "RECOVER=yes"], "not for a debug probe"),
        (["TARGET=feather", "KEY=/no/such"], "which is no file"),
        ([BARE, "KEY=Makefile"], "this target has none"),
        (["TARGET=qemu-bare"], "nothing to flash"),
    ],
)
def test_a_bad_request_runs_no_tool(make, words, message):
    status, err, calls = make("flash", *words, tools=["west", "pyocd"])
    assert status and not calls
    assert message in err
