"""`make generate`: rewrites the generated files that are out of date."""

import sys

from sextic.errors import exit_status_of
from sextic.generate import files
from sextic.toolchain.paths import ROOT


def main() -> None:
    for name, text in files().items():
        path = ROOT / name
        if not path.exists() or path.read_text() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            print(f"wrote {name}")


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
