"""The views of coverage and of the soaks."""

from sextic.bench.figures import Figures
from sextic.bench.render.views import View, exact, tabled
from sextic.layout import Table

_POINTS = {
    "lines": "lines",
    "branches": "arms of branches",
    "toggles": "toggles, each bit rising and falling",
}
_FAULTS = {
    "data bit": "a data bit of a transfer",
    "address bit": "an address bit",
    "direction bit": "a read for a write, or the reverse",
    "memory bit": "a bit of a memory",
    "stuck output": "a stuck line or register",
}


def _c_coverage(figures: Figures) -> str:
    lines = figures["c_coverage"].rows["lines"]
    return f"**{lines['percent']:.1f}%** of {lines['total']:,} lines"


def _rtl_coverage(figures: Figures) -> Table:
    table = [["generated Verilog", "covered", "of", ""]]
    for key, row in figures["rtl_coverage"].rows.items():
        share = f"{row['covered'] / row['total']:.1%}"
        table.append([_POINTS[key], *exact(row["covered"], row["total"]), share])
    return table


def _link_soak(figures: Figures) -> Table:
    ((seed, row),) = figures["link_soak"].rows.items()
    lines = {
        "pairings from the accelerator": ["accelerated"],
        "others, finished in software after a fault": ["in_software"],
        "faults, of which resets": ["faults", "resets"],
        "frames, and the most in one call": ["frames", "most_frames"],
    }
    cells = {line: exact(*(row[name] for name in names)) for line, names in lines.items()}
    return [[seed, ""], *([line, ", ".join(counts)] for line, counts in cells.items())]


def _bus_soak(figures: Figures) -> Table:
    rows = figures["bus_soak"].rows
    profiles = [name for name in rows["data bit"] if name != "harmless"]
    counts = {_FAULTS[fault]: list(row.values()) for fault, row in rows.items()}
    counts["all"] = [sum(column) for column in zip(*counts.values(), strict=True)]
    heading = ["fault", *(f"`{profile}`" for profile in profiles), "of all these, harmless"]
    return [heading, *([fault, *exact(*row)] for fault, row in counts.items())]


VIEWS: dict[str, View] = {
    "c coverage": _c_coverage,
    "rtl coverage": tabled(_rtl_coverage),
    "link soak": tabled(_link_soak),
    "bus soak": tabled(_bus_soak),
}
