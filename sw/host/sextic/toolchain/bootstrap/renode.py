"""Installs Renode for `make test-full`. It is large, so `make setup` leaves it out."""

import sys

from sextic.errors import exit_status_of
from sextic.toolchain.bootstrap import conda
from sextic.toolchain.paths import VENV

_PACKAGES = ["renode-cli=1.16.1"]
_PREFIX = VENV / "renode"

PROGRAM = _PREFIX / "bin" / "renode"
# What activating the conda environment would set.
ENVIRONMENT = {
    "CONDA_PREFIX": str(_PREFIX),
    "DOTNET_ROOT": str(_PREFIX / "lib" / "dotnet"),
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
}


def is_installed() -> bool:
    return conda.has(_PREFIX, _PACKAGES)


def main() -> None:
    conda.offer("Renode", _PREFIX, _PACKAGES)


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
