"""The one renderer: from the figures to the pages' tables and sentences, and the chart.

A view is a function from the data to Markdown, which its module lists in VIEWS. A page shows one
between `<!-- figures: NAME -->` and `<!-- end -->`.
"""

import re
from functools import partial
from pathlib import Path

from sextic.bench.figures import Figures
from sextic.bench.render import (
    algorithms,
    chart,
    checks,
    cores,
    cortex_a,
    hardware,
    kss,
    performance,
    planning,
    protocols,
    sensor,
    sets,
    theses,
)
from sextic.bench.render.views import View
from sextic.errors import InputError
from sextic.toolchain.paths import ROOT

CHART = "docs/performance.svg"
_MODULES = [performance, planning, hardware, checks, algorithms, kss, cortex_a, cores]
_MODULES += [protocols, sensor, theses]
VIEWS: dict[str, View] = {name: view for module in _MODULES for name, view in module.VIEWS.items()}

_PAGES = ("README.md", "docs/**/*.md", "boards/*/*.md")
_START, _END = re.compile("<!-- figures: ([a-z][^>]*) -->"), "<!-- end -->"


def pages(root: Path = ROOT) -> list[Path]:
    return [page for pattern in _PAGES for page in sorted(root.glob(pattern))]


def files(figures: Figures, root: Path = ROOT) -> dict[Path, str]:
    """What each page and the chart should hold."""
    views = VIEWS | {f"tools of {name}": partial(sets.tools, name) for name in figures}
    texts = {page: _filled(page, views, figures) for page in pages(root)}
    return texts | {root / CHART: chart.svg(figures)}


def holds(path: Path, text: str) -> bool:
    return path.exists() and path.read_text(encoding="utf-8") == text


def _filled(page: Path, views: dict[str, View], figures: Figures) -> str:
    text, *regions = _START.split(page.read_text(encoding="utf-8"))
    for name, rest in zip(regions[::2], regions[1::2], strict=True):
        _, end, after = rest.partition(_END)
        if name not in views:
            raise InputError(f"{page} asks for the figures '{name}', which no view renders")
        if not end:
            raise InputError(f"{page} lacks the {_END} of '{name}'")
        shown = views[name](figures)
        if "\n" in shown:
            shown = f"\n\n{shown}\n\n"
        elif not text.rpartition("\n")[2].strip(" -"):
            # Markdown would take the whole line for HTML.
            raise InputError(f"{page} starts a line with '{name}'; put a word before it")
        text += f"<!-- figures: {name} -->{shown}{end}{after}"
    return text
