"""`make rtl`."""

import argparse
import sys
from collections.abc import Sequence

from sextic.errors import exit_status_of
from sextic.ip import export


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--bus", "--profile"):
        parser.add_argument(option, default="")
    options = parser.parse_args(arguments)

    def write() -> None:
        for file in export(options.profile or "large", options.bus):
            print(f"Wrote {file}")

    return exit_status_of(write)


if __name__ == "__main__":
    sys.exit(main())
