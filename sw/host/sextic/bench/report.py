"""`make bench`: the headline figures as text, JSON and a chart. --record updates the docs."""

import argparse
import json
import sys

from sextic.backends import cpu_hz
from sextic.bench import devices, figures, headline
from sextic.bench.figures import Figures
from sextic.bench.record import record_and_tell
from sextic.bench.render import chart, performance
from sextic.bench.render.views import mhz
from sextic.errors import exit_status_of
from sextic.layout import columns
from sextic.toolchain.paths import BUILD, ROOT

_OUTPUT = BUILD / "bench"
_NOTE = (
    "Software: modelled, a Cortex-M33 at 64 MHz. Accelerated: simulated, memory-mapped at {}.\n"
    "Flash, RAM and stack are in bytes. Nothing here was measured on a board."
)


def _document(current: Figures) -> dict[str, object]:
    software, accelerated = current["software"], current["accelerated"]
    operations = [
        {
            "curve": key.split()[0],
            "op": key.split()[1],
            "m33": {"cycles": row["cycles"], "stack_bytes": row["stack"], "figure": software.kind},
            "accel": {"cycles": accelerated.rows[key]["cycles"], "figure": accelerated.kind},
            "peer_cycles": performance.peers(current, key),
        }
        for key, row in software.rows.items()
    ]
    return {"operations": operations, "pairing_only_images": current["pairing_only"].rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true")
    record = parser.parse_args().record
    measured = headline.measure(headline.SUBJECTS) | headline.footprints()
    current = figures.updated(figures.load(), measured, whole=True)
    tables = performance.operations(current), performance.memory(current)
    text = "\n\n".join([*map(columns, tables), _NOTE.format(mhz(cpu_hz("accel")))])
    _OUTPUT.mkdir(parents=True, exist_ok=True)
    (_OUTPUT / "performance.txt").write_text(text + "\n")
    (_OUTPUT / "performance.json").write_text(json.dumps(_document(current), indent=2) + "\n")
    (_OUTPUT / "performance.svg").write_text(chart.svg(current), encoding="utf-8")
    print(f"{text}\n\nAlso as text, JSON and a chart in {_OUTPUT.relative_to(ROOT)}/")
    if record:
        record_and_tell(measured | headline.stored_lines() | devices.measure(devices.CASES))


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
