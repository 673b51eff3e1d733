"""The views of docs/studies/cortex-a.md."""

from collections.abc import Iterator
from functools import partial

from sextic.bench.cortex_a import CORES
from sextic.bench.figures import Figures, Row
from sextic.bench.render.views import View
from sextic.layout import markdown

_NAMES = {"armv7": "ARMv7", "aarch64": "AArch64"}
_SHOWN = ("two products", "Fp2 product", "Fp2 sum of 3", "pairing")


def _rows(figures: Figures) -> dict[tuple[str, ...], Row]:
    """By architecture, task, contender and curve."""
    return {tuple(key.split(", ")): row for key, row in figures["cortex_a"].rows.items()}


def _cell(row: Row) -> str:
    return " / ".join(f"{x / 1e6:#.3g}M" if x >= 500_000 else f"{x:,}" for x in row.values())


def _sections(figures: Figures) -> Iterator[str]:
    for architecture, cores in CORES.items():
        rows = {key[1:]: row for key, row in _rows(figures).items() if key[0] == architecture}
        curves = dict.fromkeys(curve for _, _, curve in rows)
        table, above = [["", "", *curves]], ""
        for task, contender in dict.fromkeys(key[:2] for key in rows if key[0] in _SHOWN):
            cells = (_cell(rows[task, contender, curve]) for curve in curves)
            table.append(["" if task == above else task, contender, *cells])
            above = task
        estimates = " / ".join(f"cycles on a {core.title()}" for core in cores)
        yield f"### {_NAMES[architecture]}: instructions / {estimates}"
        yield markdown(table, left=2)


def _neon_speed_up(figures: Figures) -> str:
    """Of a pairing in 32-bit code on a Cortex-A57."""
    rows = _rows(figures)
    ratios = [
        rows["armv7", "pairing", "scalar", key[3]]["cortex-a57"] / row["cortex-a57"]
        for key, row in rows.items()
        if key[:3] == ("armv7", "pairing", "NEON")
    ]
    return f"{min(ratios):.1f} to {max(ratios):.1f} times"


def _lead(form: str, figures: Figures) -> str:
    """The most that it saves of the schoolbook form's cycles, on any core."""
    rows = _rows(figures)
    least = min(
        cycles / rows[architecture, task, "schoolbook", curve][core]
        for (architecture, task, contender, curve), row in rows.items()
        for core, cycles in row.items()
        if contender == form and core != "instructions"
    )
    return f"{1 - least:.0%}"


VIEWS: dict[str, View] = {
    "cortex-a": lambda figures: "\n\n".join(_sections(figures)),
    "neon speed-up": _neon_speed_up,
    "karatsuba lead": partial(_lead, "Karatsuba"),
    "interleaved lead": partial(_lead, "interleaved"),
}
