"""Compiles many files into one object. OBJCACHE may name ccache, as it does for Verilator."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from sextic.toolchain.cache import digest
from sextic.toolchain.progress import progress
from sextic.toolchain.steps import run
from sextic.toolchain.tools import find

COMBINING = ("-r", "-nostdlib", "-Wl,--unique")
# A miss then costs no run of the preprocessor, and the line tables keep their whole paths.
_CCACHE = {"CCACHE_DEPEND": "1", "CCACHE_BASEDIR": "", "CCACHE_NOHASHDIR": "1"}


def combine(step: str, tool: str, flags: Sequence[str], files: Sequence[Path], out: Path) -> None:
    """A file at a time, so that after an edit ccache has all that the edit did not touch."""
    log = out.with_name("build.log")
    compiler = [*filter(None, [os.environ.get("OBJCACHE")]), str(find(tool))]
    options = [flag for flag in flags if not flag.startswith("--ld-path")]
    env = _CCACHE | {"CCACHE_NAMESPACE": _header_names(flags)}
    with progress(step), TemporaryDirectory(dir=out.parent) as scratch:
        objects = [Path(scratch, f"{number}.o") for number in range(len(files))]
        for file, made in zip(files, objects, strict=True):
            command: list[str | Path] = [*compiler, *options, "-MD", "-c", file, "-o", made]
            run(step, command, log=log, env=env, silent=True)
        command = [tool, *flags, *COMBINING, *objects, "-o", out]
        run(step, command, log=log, silent=True)


def _header_names(flags: Sequence[str]) -> str:
    """ccache watches only the headers that it read, and would miss a new one that hides them."""
    folders = [Path(flag[2:]) for flag in flags if flag.startswith("-I")]
    return digest([], sorted(header for folder in folders for header in folder.rglob("*.h")))
