"""Builds the site with Sphinx. Any warning, such as for a broken link, fails the build."""

import shutil
import sys
from pathlib import Path

from sextic.errors import ToolError, exit_status_of
from sextic.site.sources import sources
from sextic.toolchain.bootstrap.setup import install_extra
from sextic.toolchain.paths import BUILD, ROOT
from sextic.toolchain.steps import run


def build(texts: dict[Path, str], folder: Path) -> Path:
    """The front page."""
    if sys.version_info < (3, 11):
        raise ToolError("Sphinx needs Python 3.11 or later. The manual is also in docs/.")
    install_extra("docs", "myst-parser")
    shutil.rmtree(folder, ignore_errors=True)
    for path, text in texts.items():
        file = folder / "source" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    sphinx: list[str | Path] = [Path(sys.executable), "-B", "-m", "sphinx", "--quiet"]
    sphinx += ["--fail-on-warning", "--conf-dir", ROOT / "docs", "source", "html"]
    run("Building the site", sphinx, log=folder / "sphinx.log", cwd=folder)
    return folder / "html" / "index.html"


def main() -> None:
    print(f"Open {build(sources(ROOT), BUILD / 'docs').as_uri()}")


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
