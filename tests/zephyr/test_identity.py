"""The sample that signs as its name, on native_sim, with a key that an earlier release stored."""

import json
import re
from pathlib import Path

import builds
import pytest

from sextic.toolchain import ROOT
from support.terminals import running

KEYS = ROOT / "tests" / "fixtures" / "identity"
KEY = json.loads((KEYS / "blmq-key.json").read_text())
ENTROPY = Path(__file__).with_name("host-entropy")


@pytest.fixture
def boot(tmp_path):
    """Starts the device, whose flash lasts for the test."""
    # In Zephyr 4.1 this list replaces the application's own, so it names Sextic too.
    settings = [f"-DEXTRA_ZEPHYR_MODULES={ROOT};{ENTROPY}", "-DCONFIG_NATIVE_UART_0_ON_STDINOUT=y"]
    settings += [f"-DEXTRA_DTC_OVERLAY_FILE={ENTROPY / 'entropy.overlay'}"]
    program = builds.project("identity", builds.NATIVE, "identity", *settings) / "zephyr/zephyr.exe"
    return lambda *more: running([program, f"--flash={tmp_path / 'flash.bin'}", *more])


def test_it_signs_after_a_restart(boot, sextic):
    with boot() as device:
        assert "no key is stored" in device.type("identity sign 1234")
        assert "Stored" in device.type(f"identity store {KEY['packet']}")
    with boot() as device:
        answers = [device.type("identity sign 1234") for _ in range(2)]
    first, second = (re.search(r"[0-9a-f]{100,}", answer)[0] for answer in answers)
    assert first != second
    verify = ["ibs", "verify", "--params", KEYS / "blmq-params.json", "--signature", first]
    verify += ["--identity", KEY["identity"], "--message"]
    assert [sextic(*verify, text)[0] for text in ("challenge:1234", "1234")] == [0, 1]


def test_it_keeps_only_a_good_key_and_does_not_replace_it(boot):
    params = json.loads((KEYS / "blmq-params.json").read_text())["packet"]
    with boot() as device:
        for bad in ("0xzz", params, KEY["packet"][:-2]):
            assert "Failed" in device.type(f"identity store {bad}")
        assert "Stored" in device.type(f"identity store {KEY['packet']}")
        assert "stored already" in device.type(f"identity store {KEY['packet']}")
        assert "Erased" in device.type("identity erase")
        assert "no key is stored" in device.type("identity sign 1234")


def test_it_does_not_sign_when_the_generator_fails(boot):
    with boot("-testargs", "no-entropy") as device:
        assert "Stored" in device.type(f"identity store {KEY['packet']}")
        assert re.search("Failed: .*random", device.type("identity sign 1234"))
