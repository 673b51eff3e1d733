"""Builds the C parts of the instruments."""

import functools
from pathlib import Path

from sextic.toolchain import cached, run
from sextic.toolchain.firmware.library import C_FLAGS


@functools.cache
def compiled(name, *flags):
    """A C file of this folder, built for this machine."""
    source = Path(__file__).with_name(name)

    def build(folder):
        command = ["gcc", *C_FLAGS, source, *flags, "-o", folder / source.stem]
        run(f"Building {name}", command, log=folder / "build.log")

    return cached(f"secrecy/{source.stem}", [source], [*C_FLAGS, *flags], build) / source.stem
