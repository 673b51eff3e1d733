"""The builds on which the checks run, and a traced library of each."""

import functools

import pytest

from secrecy.planted import PLANTED
from secrecy.traced import TracedMachine
from sextic.bench.footprint import BUILDS
from sextic.library import Library
from sextic.toolchain.bootstrap import new_clang
from sextic.toolchain.firmware.library import STANDARD, Variant, m33_image

CURVE = "bn254n"
_EVERYTHING = ["SX_WITH_OTHER_PAIRINGS=1", "SX_WITH_HARDENING=1"]


def _named(names):
    """A name is a compiler and its flags, such as "clang -Os -DSX_SMALL=1"."""
    words = {name: name.split() for name in names}
    return {name: Variant(_EVERYTHING, flags=w[1:], compiler=w[0]) for name, w in words.items()}


# For a Cortex-M33.
COMPILERS = _named(
    [
        *(f"gcc -O{level}" for level in "0g1s3"),
        *(f"{clang} -O{level}" for clang in ("clang", "clang-23") for level in "0s23"),
        *("clang-23 -O1", "clang-23 -Oz"),
        *(f"gcc -O{level} -flto -Wno-maybe-uninitialized" for level in "2s"),
        *("gcc -Os -DSX_SMALL=1", "gcc -O0 -DSX_SMALL=1", "clang-23 -Oz -DSX_SMALL=1"),
        "gcc -O2 -fno-inline -fno-omit-frame-pointer",
        "gcc -O2 -mcpu=cortex-m33+nodsp",
    ]
)
# Those with no long multiply that takes a fixed time.
CORES = _named(
    f"{compiler} -mcpu=cortex-{core} {flags}"
    for core in ("m0plus", "m23", "m3")
    for compiler, flags in [
        ("gcc", "-Os -DSX_SMALL=1"),
        ("gcc", "-O2"),
        ("gcc", "-O0"),
        ("clang", "-O2"),
        ("clang-23", "-O2"),
        ("clang-23", "-Oz -DSX_SMALL=1"),
    ]
)
SETTINGS = {
    "gcc -O2": PLANTED,  # the library that users get, with the faults beside it
    "standard": STANDARD,
    "size": BUILDS["size"],
    **COMPILERS,
    **CORES,
}


@functools.lru_cache(maxsize=2)
def traced(setting, curve=CURVE):
    variant = SETTINGS[setting]
    if variant.compiler == "clang-23" and not new_clang.is_installed():
        pytest.skip("`make test-full` installs Clang 23")
    elf = m33_image(curve, variant)
    return Library(TracedMachine(elf, timed_multiplies=setting in CORES), curve)
