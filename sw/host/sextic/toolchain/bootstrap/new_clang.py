"""Installs a recent Clang for `make test-full`. Its optimiser finds more than the system's."""

import sys

from sextic.errors import exit_status_of
from sextic.toolchain.bootstrap import conda
from sextic.toolchain.paths import VENV

_PACKAGES = ["clang-23=23.1.3"]
_PREFIX = VENV / "clang"

PROGRAM = _PREFIX / "bin" / "clang-23"


def is_installed() -> bool:
    return conda.has(_PREFIX, _PACKAGES)


def main() -> None:
    conda.offer("Clang 23", _PREFIX, _PACKAGES)


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
