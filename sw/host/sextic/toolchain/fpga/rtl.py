"""Generates the accelerator's Verilog from hw/rtl."""

from pathlib import Path

from sextic.errors import ToolError
from sextic.toolchain.cache import cached, locked
from sextic.toolchain.paths import BUILD, ROOT, writable
from sextic.toolchain.steps import run

SOURCES = ROOT / "hw" / "rtl"
TOP = "SexticApb3"


def verilog(profile: str = "large", top: str = TOP) -> Path:
    """The one Verilog file of a top level. Maven runs only if the sources have changed."""
    output = cached("rtl", [SOURCES / "pom.xml", SOURCES / "src"], [], _generate)
    path = output / profile / f"{top}.v"
    if not path.parent.is_dir():
        known = ", ".join(sorted(entry.name for entry in output.iterdir() if entry.is_dir()))
        raise ToolError(f"There is no accelerator profile {profile!r}. The profiles are: {known}.")
    if not path.exists():
        raise ToolError(f"hw/rtl has no top level named {top}.")
    return path


def _generate(folder: Path) -> None:
    """Elaborates every profile at once, since starting Maven takes longer than any of them."""
    maven = ["mvn", "--batch-mode", "--quiet", "scala:compile", "scala:run", f"-DaddArgs={folder}"]
    with locked(BUILD / "maven.lock", "Waiting for Maven"):
        run("Generating the Verilog", maven, log=folder / "maven.log", cwd=writable(SOURCES))
