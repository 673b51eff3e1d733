"""The sensor's times, in docs/studies/theses.md."""

from sextic.backends import cpu_hz
from sextic.bench.applications import CURVE, SUMMARY_CURVE
from sextic.bench.figures import Figures
from sextic.bench.render.views import View, exact, mhz, milliseconds, tabled
from sextic.layout import Table

_ENGINES = {
    "m33": ("applications_software", "Sextic in software", "modelled"),
    "accel": ("applications_accelerated", "Sextic with the accelerator", "simulated"),
}


def _sensor(figures: Figures) -> Table:
    summary = figures["summary"].rows
    published = [cell for op in ("sign", "verify") for cell in ("", str(summary[op]["ms"]))]
    table = [
        ["", "curve", "clock", "kind", "sign: cycles", "ms", "verify: cycles", "ms"],
        ["Pesonen's summary", SUMMARY_CURVE, mhz(cpu_hz("m33")), "published", *published],
    ]
    for curve in SUMMARY_CURVE, CURVE:
        for backend, (name, label, kind) in _ENGINES.items():
            row = [label, curve, mhz(cpu_hz(backend)), kind]
            for function in "sensor_respond", "gateway_admit":
                cycles = figures[name].rows[f"{curve} {function}"]["cycles"]
                row += [*exact(cycles), milliseconds(cycles, cpu_hz(backend))]
            table.append(row)
    return table


VIEWS: dict[str, View] = {"sensor": tabled(_sensor, left=4)}
