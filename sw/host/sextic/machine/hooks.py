"""Hooks for Unicorn that are written in C, since Python's would be fifty times slower."""

import ctypes
import functools
from pathlib import Path

from sextic.toolchain import cached, run
from sextic.toolchain.firmware.library import C_FLAGS


@functools.cache
def compiled(name: str) -> ctypes.CDLL:
    """A C file of this folder."""
    source, flags = Path(__file__).with_name(name), [*C_FLAGS, "-shared", "-fPIC"]

    def build(folder: Path) -> None:
        command: list[str | Path] = ["gcc", *flags, source, "-o", folder / "hook.so"]
        run("Building the CPU model", command, log=folder / "build.log")

    return ctypes.CDLL(str(cached(f"cpu-model/{source.stem}", [source], flags, build) / "hook.so"))
