"""Builds C for this machine with Clang, a file at a time, for fuzzing and for coverage."""

from collections.abc import Sequence
from pathlib import Path

from sextic.toolchain.cache import cached
from sextic.toolchain.firmware.library import C_FLAGS, FIRMWARE
from sextic.toolchain.steps import run
from sextic.toolchain.tools import identity

_INCLUDED = [FIRMWARE / "include", FIRMWARE / "src", FIRMWARE / "app"]


def sources() -> list[Path]:
    """The library and the application."""
    return sorted(file for folder in _INCLUDED for file in folder.rglob("*.c"))


def compiled(file: Path, flags: Sequence[str]) -> Path:
    """The file's object, which is kept until the file or a header changes."""
    options = [*C_FLAGS, *flags, *(f"-I{folder}" for folder in _INCLUDED)]
    headers = [header for folder in _INCLUDED for header in sorted(folder.rglob("*.h"))]
    headers += sorted(file.parent.glob("*.h"))

    def build(folder: Path) -> None:
        command: list[str | Path] = ["clang", *options, "-c", file, "-o", folder / "object.o"]
        run(f"Compiling {file.name}", command, log=folder / "build.log")

    recipe = [identity("clang"), *options]
    return cached(f"instrumented/{file.stem}", [file, *headers], recipe, build) / "object.o"


def linked(name: str, parts: Sequence[Path], flags: Sequence[str]) -> Path:
    """A program or a shared library of that name."""

    def build(folder: Path) -> None:
        command: list[str | Path] = ["clang", *flags, *parts, "-o", folder / name]
        run(f"Linking {name}", command, log=folder / "build.log")

    return cached(f"instrumented/{name}", [], [*parts, *flags], build) / name
