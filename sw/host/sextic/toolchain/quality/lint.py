"""`make lint` and `make format`."""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from sextic.errors import exit_status_of
from sextic.toolchain.firmware.library import FIRMWARE, m33_image, native_library
from sextic.toolchain.paths import ROOT
from sextic.toolchain.tools import environment, find

_SOURCE_FOLDERS = ["hw", "sw", "tests", "examples"]


def _commands(fix: bool) -> Iterator[tuple[str, list[str | Path]]]:
    c_files = sorted(
        file.relative_to(ROOT)
        for folder in _SOURCE_FOLDERS
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".c", ".h", ".cpp")
    )
    maven: list[str | Path] = ["mvn", "--batch-mode", "--quiet", "--file", "hw/rtl/pom.xml"]
    if fix:
        yield "ruff check", ["ruff", "check", "--fix-only"]
        yield "ruff format", ["ruff", "format"]
        yield "clang-format", ["clang-format", "-i", *c_files]
        yield "scalafmt", [*maven, "spotless:apply"]
        return
    yield "ruff check", ["ruff", "check", "--output-format", "concise"]
    yield "ruff format", ["ruff", "format", "--check"]
    yield "mypy", ["mypy"]
    yield "clang-format", ["clang-format", "--dry-run", "--Werror", *c_files]
    cppcheck: list[str | Path] = ["cppcheck", "--quiet", "--error-exitcode=1", "--inline-suppr"]
    cppcheck += ["--std=c11", "--enable=warning,performance,portability"]
    cppcheck += [f"-I{FIRMWARE / 'include'}", f"-I{FIRMWARE / 'src'}"]
    # With a macro given, cppcheck takes the default configuration instead of a dozen guesses.
    yield "cppcheck", [*cppcheck, "-DCPPCHECK", FIRMWARE, ROOT / "sw" / "host"]
    yield "scalafmt", [*maven, "spotless:check"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="format instead of checking")
    fix = parser.parse_args().fix
    failed = []
    for name, (program, *arguments) in _commands(fix):
        print(f"== {name}", flush=True)
        if subprocess.call([find(str(program)), *arguments], cwd=ROOT, env=environment()):
            failed.append(name)
    if not fix:
        print("== both compilers, with -Wall -Wextra -Werror", flush=True)
        native_library()
        m33_image(None)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
