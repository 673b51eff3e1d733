"""A caller whose options give the structs another shape does not link, and is told which."""

import functools
import re
import subprocess

import pytest

from sextic.api import api
from sextic.reference import CURVES
from sextic.toolchain.firmware.abi import abi_source
from sextic.toolchain.firmware.library import FIRMWARE

INCLUDES = [f"-I{FIRMWARE / 'include'}", f"-I{FIRMWARE / 'src'}"]
HEADERS = ["options.h", "selection.h"]
LIBRARY = {"SX_WITH_BN254N": 1}
# What hashing needs, so that each library is quick to build.
SOURCES = ["abi.c", "wipe.c", "burn.c", "burn_arm.S", "math/stack.c", "hash/sha256.c"]
SECTIONS = ["-O2", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]
CORTEX_M = ["-mcpu=cortex-m0plus", "-mthumb", "--specs=nosys.specs"]
TOOLCHAINS = {
    "plain": ("gcc", "ar", []),
    "gc-sections": ("gcc", "ar", SECTIONS),
    "lto": ("gcc", "gcc-ar", [*SECTIONS, "-flto"]),
    "clang-lto": ("clang", "ar", [*SECTIONS, "-flto", "-Qunused-arguments"]),
    "cortex-m-lto": ("arm-none-eabi-gcc", "arm-none-eabi-gcc-ar", [*CORTEX_M, *SECTIONS, "-flto"]),
}
# It never calls sx_init, and `other` is a file that only allocates.
MAIN = """#include <sextic/sha256.h>
int main(void) { sx_sha256 sha; sx_sha256_start(&sha); return sx_sha256_finish(&sha, 0); }
"""
OTHER = "#include <sextic/sextic.h>\nsx_context context;\n"
PSA = "typedef struct { char state[232]; } psa_hash_operation_t;\n"


def defines(options):
    return [f"-D{name}={value}" for name, value in options.items()]


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    @functools.cache
    def library(toolchain):
        compiler, archiver, flags = TOOLCHAINS[toolchain]
        folder = tmp_path_factory.mktemp(toolchain)
        sources = [FIRMWARE / "src" / name for name in SOURCES]
        command = [compiler, *flags, *INCLUDES, *defines(LIBRARY), "-c", *sources]
        subprocess.run(command, cwd=folder, check=True)
        subprocess.run(
            [archiver, "rcs", "libsextic.a", *folder.glob("*.o")], cwd=folder, check=True
        )
        (folder / "psa").mkdir()
        for name, text in ("main.c", MAIN), ("other.c", OTHER), ("psa/crypto.h", PSA):
            (folder / name).write_text(text)
        return folder

    def errors(toolchain, options, language="c"):
        compiler, _, flags = TOOLCHAINS[toolchain]
        command = [compiler, *flags, *INCLUDES, "-I.", *defines(options), "-x", language]
        command += ["main.c", "other.c", "-x", "none", "libsextic.a", "-o", "program"]
        done = subprocess.run(command, cwd=library(toolchain), capture_output=True, text=True)
        return done.stderr if done.returncode else None

    return errors


@pytest.mark.parametrize("toolchain", TOOLCHAINS)
def test_the_same_options_link(link, toolchain):
    assert link(toolchain, LIBRARY) is None


@pytest.mark.parametrize("toolchain", TOOLCHAINS)
def test_hashing_alone_with_another_state_does_not(link, toolchain):
    errors = link(toolchain, LIBRARY | {"SX_SHA256_PSA": 1})
    assert "sx_library_was_not_built_with_SX_SHA256_PSA_1" in (errors or "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "SX_WITH_curves"),
        ({"SX_WITH_ALT_BN128": 1}, "SX_WITH_curves"),  # as wide, but with more lines
        (LIBRARY | {"SX_WITH_ACCELERATOR": 0}, "SX_WITH_ACCELERATOR_0"),
        (LIBRARY | {"SX_WITH_ROUTINES": 0}, "SX_WITH_ROUTINES_0"),
        (LIBRARY | {"SX_WITH_HARDENING": 0}, "SX_WITH_HARDENING_0"),
        (LIBRARY | {"SX_SMALL": 1}, "with_SX_SMALL"),
    ],
)
def test_the_error_names_the_option(link, options, cause):
    assert cause in (link("lto", options) or "")


def test_an_option_that_shapes_no_struct_may_differ(link):
    others = {"SX_PORTABLE": 1, "SX_KERNELS_IN_FLASH": 1, "SX_WITH_BLS": 0, "SX_WITH_GROTH16": 0}
    assert link("gc-sections", LIBRARY | others) is None


def test_a_caller_in_c_plus_plus(link):
    assert link("gc-sections", LIBRARY, "c++") is None
    assert "SX_WITH_curves" in (link("gc-sections", {}, "c++") or "")


def sizes(options, folder):
    """Of every struct, and then the symbols that the options ask of the library."""
    command = ["gcc", *INCLUDES, f"-I{folder}", *defines(options), "-S", "-o-", folder / "abi.c"]
    text = subprocess.check_output(command, text=True)
    found = re.findall(r"^abi_sizeof_\w+:\s+\.(?:long|zero)\s+\d+", text, re.M)
    return tuple(found), frozenset(re.findall(r"\.dc\.a (\w+)", text))


def test_no_option_changes_a_struct_unnoticed(tmp_path):
    (tmp_path / "psa").mkdir()
    (tmp_path / "psa" / "crypto.h").write_text(PSA)
    (tmp_path / "abi.c").write_text(abi_source())
    shapes = {}
    for option in (name for header in HEADERS for name in api().macros_of(header)):
        for value in 0, 1:
            if (option, value) != ("SX_WITH_BN254N", 0):  # which leaves no curve
                structs, symbols = sizes(LIBRARY | {option: value}, tmp_path)
                assert structs and shapes.setdefault(symbols, structs) == structs, option
    assert len(set(shapes.values())) == len(shapes) > len(CURVES)
