"""`make bench`: the headline figures as text, JSON and a chart. --record updates the docs."""

import argparse
import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from sextic.backends import FIGURES, cpu_hz
from sextic.bench import pages
from sextic.bench.headline import Measured, footprints, measure_all
from sextic.bench.operations import THESIS_CYCLES
from sextic.errors import exit_status_of
from sextic.layout import columns
from sextic.toolchain.paths import BUILD, ROOT

PAGE = ROOT / "docs" / "performance.md"
_OUTPUT = BUILD / "bench"
_NOTE = (
    "Software: modelled, a Cortex-M33 at 64 MHz. Accelerated: simulated, memory-mapped at 60 MHz.\n"
    "Flash, RAM and stack are in bytes. Nothing here was measured on a board."
)


def _milliseconds(cycles: int, backend: str) -> str:
    return f"{1000 * cycles / cpu_hz(backend):.{1 if backend == 'm33' else 2}f}"


def _cycle_table(results: Sequence[Measured]) -> list[list[str]]:
    rows = [["operation", "software", "ms", "stack", "accelerated", "ms", "best peer in software"]]
    for r in results:
        peer = min(r.subject.peers.items(), key=lambda item: item[1], default=None)
        software = [f"{r.software:,}", _milliseconds(r.software, "m33"), f"{r.stack:,}"]
        accelerated = [f"{r.accelerated:,}", _milliseconds(r.accelerated, "accel")]
        best = f"{peer[1] / 1e6:.1f}M, {peer[0]}" if peer else ""
        rows.append([r.subject.label, *software, *accelerated, best])
    return rows


def _memory_table() -> list[list[str]]:
    return [
        ["bn254n, pairing only", "software", "flash", "RAM", "of it stack"],
        *([name, *(f"{value:,}" for value in size)] for name, size in footprints().items()),
        ["Pesonen's thesis", f"{THESIS_CYCLES['bn254n']['pairing']:,}", "15,946", "5,386", ""],
    ]


def _document(results: Sequence[Measured]) -> dict[str, object]:
    operations = [
        {
            "curve": r.subject.curve,
            "op": r.subject.op,
            "m33": {"cycles": r.software, "stack_bytes": r.stack, "figure": FIGURES["m33"]},
            "accel": {"cycles": r.accelerated, "figure": FIGURES["accel"]},
            "peer_cycles": r.subject.peers,
        }
        for r in results
    ]
    images = {name: size._asdict() for name, size in footprints().items()}
    return {"operations": operations, "pairing_only_images": images}


def _chart(results: Sequence[Measured], path: Path) -> None:
    import matplotlib  # slow to load
    from matplotlib.figure import Figure

    shown = [r for r in results if r.subject.op == "pairing" and r.subject.peers]
    figure = Figure(figsize=(7.5, 5.2), layout="constrained")
    heights = [len(r.subject.peers) + 2 for r in shown]
    panels = figure.subplots(len(shown), squeeze=False, sharex=True, height_ratios=heights)
    for (panel,), r in zip(panels, shown, strict=True):
        ours = {"Sextic, software": r.software, "Sextic, accelerated": r.accelerated}
        bars = sorted((r.subject.peers | ours).items(), key=lambda item: item[1])
        millions = [cycles / 1e6 for _, cycles in bars]
        colours = ["#1f6fb2" if name in ours else "#a8a8a8" for name, _ in bars]
        drawn = panel.barh([name for name, _ in bars], millions, color=colours)
        panel.bar_label(drawn, [f"{value:.3g}" for value in millions], padding=3)
        panel.set_title(r.subject.label, loc="left", fontsize=10, fontweight="bold")
        panel.spines[["top", "right"]].set_visible(False)
    panels[-1][0].set_xlabel("millions of cycles; Sextic's are modelled or simulated")
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sextic"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true")
    record = parser.parse_args().record
    results = list(measure_all())
    tables = [_cycle_table(results), _memory_table()]
    text = "\n\n".join([*map(columns, tables), _NOTE])
    _OUTPUT.mkdir(parents=True, exist_ok=True)
    (_OUTPUT / "performance.txt").write_text(text + "\n")
    (_OUTPUT / "performance.json").write_text(json.dumps(_document(results), indent=2) + "\n")
    _chart(results, _OUTPUT / "performance.svg")
    print(f"{text}\n\nAlso as text, JSON and a chart in {_OUTPUT.relative_to(ROOT)}/")
    if record:
        figures = "\n\n".join(map(pages.markdown, tables))
        PAGE.write_text(pages.with_figures(PAGE.read_text(), figures))
        shutil.copy(_OUTPUT / "performance.svg", PAGE.with_suffix(".svg"))


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
