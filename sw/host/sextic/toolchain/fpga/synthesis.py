"""Runs Yosys on a generated design."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from sextic.toolchain.cache import cached
from sextic.toolchain.steps import run
from sextic.toolchain.tools import identity


def synthesise(
    name: str, design: Path, commands: Sequence[str], files: Sequence[Path] = ()
) -> Path:
    """The folder in which `commands` ran on the design, with their log and the cell counts.

    They can read `files` by name.
    """
    steps = [f"read_verilog {design.name}", *commands, "tee -q -o cells.json stat -json"]
    script = "; ".join(steps)

    def build(folder: Path) -> None:
        # The WebAssembly build of Yosys cannot see every folder, but it can see this one.
        for file in design, *files:
            shutil.copy(file, folder)
        run(f"Synthesising {name}", ["yosys", "-p", script], log=folder / "yosys.log", cwd=folder)

    return cached(f"synthesis-{name}", [design, *files], [identity("yosys"), script], build)


def cells(folder: Path) -> dict[str, int]:
    """How many cells of each type `synthesise` ended with."""
    return dict(json.loads((folder / "cells.json").read_text())["design"]["num_cells_by_type"])


def yosys_version(folder: Path) -> str:
    return str(json.loads((folder / "cells.json").read_text())["creator"].split()[1])
