"""The views of the sets themselves: what each is, and how it was made."""

from sextic.bench.figures import Figures
from sextic.bench.render.views import View, tabled
from sextic.layout import Table

_NAMES = {"clang": "Clang", "verilator": "Verilator", "yosys": "Yosys"}


def tools(name: str, figures: Figures) -> str:
    versions = (
        f"{'GCC' if program.endswith('gcc') else _NAMES.get(program, program)} {version}"
        for program, version in figures[name].tools.items()
    )
    return " and ".join(dict.fromkeys(versions))


def _sets(figures: Figures) -> Table:
    return [
        ["set", "holds", "kind", "recorded by"],
        *(
            [f"`{name}`", each.about, each.kind, each.command and f"`{each.command}`"]
            for name, each in figures.items()
        ),
    ]


VIEWS: dict[str, View] = {"sets": tabled(_sets, left=4)}
