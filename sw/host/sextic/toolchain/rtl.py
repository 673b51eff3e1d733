"""Generates the accelerator's Verilog from hw/rtl."""

import shutil
from pathlib import Path

from sextic.errors import ToolError
from sextic.toolchain.cache import digest, intact, locked, seal
from sextic.toolchain.paths import BUILD, ROOT, writable
from sextic.toolchain.steps import run

SOURCES = ROOT / "hw" / "rtl"
TOP = "SexticApb3"

_OUTPUT = BUILD / "rtl"
_STAMP = _OUTPUT / "sources.hash"


def verilog(profile: str = "large", top: str = TOP) -> Path:
    """The one Verilog file of a top level. Maven runs only if the sources have changed."""
    with locked(BUILD / "rtl.lock", "Waiting for the Verilog"):
        wanted = digest([SOURCES / "pom.xml", SOURCES / "src"])
        if not intact(_OUTPUT) or _STAMP.read_text() != wanted:
            _generate()
            _STAMP.write_text(wanted)
            seal(_OUTPUT)
    path = _OUTPUT / profile / f"{top}.v"
    if not path.parent.is_dir():
        known = ", ".join(sorted(entry.name for entry in _OUTPUT.iterdir() if entry.is_dir()))
        raise ToolError(f"There is no accelerator profile {profile!r}. The profiles are: {known}.")
    if not path.exists():
        raise ToolError(f"hw/rtl has no top level named {top}.")
    return path


def _generate() -> None:
    """Elaborates every profile at once, since starting Maven takes longer than any of them."""
    staging = _OUTPUT.with_name("rtl.new")
    shutil.rmtree(staging, ignore_errors=True)
    run(
        "Generating the Verilog",
        ["mvn", "--batch-mode", "--quiet", "scala:compile", "scala:run", f"-DaddArgs={staging}"],
        log=staging / "maven.log",
        cwd=writable(SOURCES),
    )
    shutil.rmtree(_OUTPUT, ignore_errors=True)
    staging.rename(_OUTPUT)
