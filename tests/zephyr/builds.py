"""Images from the workspace of ZEPHYR_BASE. Each is built once, whichever test asks first."""

import re
import subprocess
from functools import cache

from elftools.elf.elffile import ELFFile

from sextic.toolchain import ROOT
from sextic.toolchain.cache import locked
from sextic.toolchain.firmware import zephyr
from sextic.toolchain.firmware.library import FIRMWARE
from sextic.toolchain.paths import BUILD

PROJECTS = FIRMWARE / "zephyr"
FOLDER = BUILD / "zephyr"
DK, NATIVE = "nrf9160dk/nrf9160", "native_sim/native/64"

workspace = cache(zephyr.workspace)


def alone(name):
    return locked(FOLDER / f"{name}.lock", f"Waiting for {name}")


def make(*words):
    done = subprocess.run(["make", *words], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]


@cache
def target(name):
    """The build folder of `make firmware`."""
    with alone(name):
        make("firmware", f"TARGET={name}")
    return FOLDER / name


@cache
def project(name, board, source, *settings):
    with alone(name):
        workspace().build(board, PROJECTS / source, FOLDER / "tests" / name, settings)
    return FOLDER / "tests" / name


def tang_nano():
    return project("tangnano4k", "tangnano4k", "minimal")


def elf(folder):
    return folder / "zephyr" / "zephyr.elf"


def symbol(folder, name):
    with elf(folder).open("rb") as file:
        return ELFFile(file).get_section_by_name(".symtab").get_symbol_by_name(name)[0].entry


def config(folder):
    return dict(re.findall(r"^CONFIG_(\w+)=(.*)", (folder / "zephyr/.config").read_text(), re.M))
