"""The protocols' costs, in docs/studies/performance.md and docs/reference/applications.md."""

from collections.abc import Iterator

from sextic.bench.applications import CURVE, EXAMPLES
from sextic.bench.figures import Figures, Row
from sextic.bench.operations import OPERATIONS
from sextic.bench.render.views import View, exact, tabled
from sextic.layout import Table

_HEADING = ["operation", "M33 cycles, modelled", "stack bytes", "accelerated cycles, simulated"]


def _line(label: str, software: Row, accelerated: int) -> list[str]:
    return [label, *exact(software["cycles"], software["stack"], accelerated)]


def _lines(figures: Figures, software: str, accelerated: str) -> Iterator[list[str]]:
    for key, row in figures[software].rows.items():
        label = OPERATIONS[key].label if key in OPERATIONS else key
        yield _line(label, row, figures[accelerated].rows[key]["cycles"])


def _protocols(figures: Figures) -> Table:
    return [
        _HEADING,
        *_lines(figures, "keys", "keys_accel"),
        *_lines(figures, "tlock", "tlock_accel"),
        *_lines(figures, "kzg", "kzg_accel"),
        *_lines(figures, "bbs", "bbs_accel"),
        *_lines(figures, "exported_keys", "exported_accel"),
    ]


def _applications(figures: Figures) -> Table:
    software, fast = (figures[f"applications_{each}"].rows for each in ("software", "accelerated"))
    names = dict.fromkeys(step.function for steps in EXAMPLES.values() for step in steps)
    keys = {f"`{name}`": f"{CURVE} {name}" for name in names}
    return [_HEADING, *(_line(name, software[k], fast[k]["cycles"]) for name, k in keys.items())]


VIEWS: dict[str, View] = {"protocols": tabled(_protocols), "applications": tabled(_applications)}
