"""Environments of packages from conda-forge, each given as "name=version"."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from sextic.toolchain.paths import BUILD
from sextic.toolchain.steps import run


def program() -> str | None:
    return next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)


def has(prefix: Path, packages: Sequence[str]) -> bool:
    records = prefix / "conda-meta"
    return all(any(records.glob(f"{package.replace('=', '-')}-*")) for package in packages)


def create(description: str, prefix: Path, packages: Sequence[str]) -> None:
    """Replaces whatever is at `prefix`."""
    shutil.rmtree(prefix, ignore_errors=True)
    command: list[str | Path] = [program() or "conda", "create", "-y", "-p", prefix]
    command += ["--override-channels", "-c", "conda-forge", *packages]
    run(description, command, log=BUILD / "setup.log")


def offer(name: str, prefix: Path, packages: Sequence[str]) -> None:
    """Installs a tool whose tests are skipped without it."""
    if has(prefix, packages):
        return
    if program():
        create(f"Installing {name}", prefix, packages)
    else:
        print(f"{name} needs micromamba, mamba or conda, so its tests are skipped", file=sys.stderr)
