"""The samples and the ztest suites, under twister. An image that overflows is an error."""

import json
import os
import subprocess

import builds
import machines
import pytest
import yaml

from sextic.toolchain.paths import BUILD, ROOT
from support.simulated import PATIENCE

QEMU = "mps2/an521/cpu0"
SCENARIOS = {
    name: description.get("common", {}) | scenario
    for file in builds.PROJECTS.rglob("*.yaml")
    if "tests" in (description := yaml.safe_load(file.read_text()))
    for name, scenario in description["tests"].items()
}


def twister(platform, *scenarios):
    """The folder of its builds. Every scenario must pass, or be built if it cannot run here."""
    folder = BUILD / "zephyr" / "twister" / platform.replace("/", "_")
    command = ["west", "twister", "-T", builds.PROJECTS, "-p", platform, "--outdir", folder]
    command += ["--overflow-as-errors", "--clobber-output", "--inline-logs", "-v"]
    command += ["--timeout-multiplier", "5", "--disable-warnings-as-errors"]
    command += [word for name in scenarios for word in ("-s", name)]
    # Twister reads Kconfig for a filter before the project's CMakeLists.txt can add the module.
    env = os.environ | {"EXTRA_ZEPHYR_MODULES": str(ROOT)}
    top = builds.workspace().top
    done = subprocess.run(command, cwd=top, env=env, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-8000:]
    suites = json.loads((folder / "twister.json").read_text())["testsuites"]
    outcomes = {suite["name"].split("/")[-1]: suite["status"] for suite in suites}
    good = ["passed", "not run"] if platform == builds.DK else ["passed"]
    assert {name for name, outcome in outcomes.items() if outcome in good} == set(scenarios)
    # Zephyr and its modules have warnings of their own with some compilers.
    logs = "".join(log.read_text() for log in folder.rglob("build.log"))
    assert [
        line for line in logs.splitlines() if "sw/firmware/" in line and "warning:" in line
    ] == []
    return folder


def allowed_on(platform):
    return [name for name, it in SCENARIOS.items() if platform in it.get("platform_allow", [])]


@pytest.mark.parametrize("platform", [QEMU, builds.NATIVE])
def test_in_an_emulator(platform):
    assert len(allowed_on(platform)) >= 5
    twister(platform, *allowed_on(platform))


def test_a_user_mode_thread_with_the_kernels_in_ram():
    has_an386 = any(builds.workspace().project("zephyr").glob("boards/arm/mps2/*an386*"))
    twister("mps2/an386" if has_an386 else "mps2/an385", "sextic.user")


def test_the_suite_on_the_dk_with_its_accelerator(tmp_path):
    folder = twister(builds.DK, "sextic.spi")
    (image,) = folder.rglob("sextic.spi/zephyr/zephyr.elf")
    with machines.nrf9160(tmp_path, [image], "dk") as board:
        output = board.read_until(r"PROJECT EXECUTION \w+\n", PATIENCE)
        assert "PROJECT EXECUTION SUCCESSFUL" in output and "skip = 0" in output, output
        assert board.number("spim3.fpga Interrupts") > 0
