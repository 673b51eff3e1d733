"""The view of the tools with which a set was measured."""

from sextic.bench.figures import Figures

_NAMES = {"clang": "Clang", "verilator": "Verilator", "yosys": "Yosys"}


def tools(name: str, figures: Figures) -> str:
    versions = (
        f"{'GCC' if program.endswith('gcc') else _NAMES.get(program, program)} {version}"
        for program, version in figures[name].tools.items()
    )
    return " and ".join(dict.fromkeys(versions))
