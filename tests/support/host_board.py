"""The application as a program of this machine, whose counter runs and whose workspace can vary."""

from pathlib import Path

from sextic.toolchain.cache import cached
from sextic.toolchain.firmware.application import APP, DEFAULT_CURVES
from sextic.toolchain.firmware.library import FIRMWARE
from sextic.toolchain.fpga.harness import pins_library
from sextic.toolchain.steps import run
from sextic.toolchain.tools import identity
from support.terminals import running

MAIN = Path(__file__).with_suffix(".c")
FOLDERS = [FIRMWARE / "include", FIRMWARE / "src", APP]
SANITIZED = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def host_board(workspace=40960, defines=(), curves=DEFAULT_CURVES, flags=(), *, with_fpga=False):
    defines = [*defines, f"WORKSPACE_SIZE={workspace}", *(f"SX_WITH_{c.upper()}=1" for c in curves)]
    options = ["-O1", "-Wall", "-Werror", *flags, *(f"-D{define}" for define in defines)]
    options += ["-DWITH_FPGA", pins_library().resolve()] if with_fpga else []

    def build(folder):
        sources = [MAIN, *sorted(file for place in FOLDERS for file in place.rglob("*.c"))]
        command = ["gcc", *(f"-I{place}" for place in FOLDERS), *sources, *options]
        run("Building the host's board", [*command, "-o", folder / "app"], log=folder / "build.log")

    recipe = [identity("gcc"), *options]
    return running([cached("host-board", [*FOLDERS, MAIN], recipe, build) / "app"])
