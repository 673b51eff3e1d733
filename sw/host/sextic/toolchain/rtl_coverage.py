"""`make coverage`: the lines of Verilog that the benches run, and the bits that they toggle."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from sextic.errors import ToolError, exit_status_of
from sextic.layout import columns
from sextic.toolchain.paths import BUILD, ROOT
from sextic.toolchain.quality.coverage import FLOOR
from sextic.toolchain.steps import run

OUTPUT = BUILD / "coverage-rtl"
REPORT = OUTPUT / "report.txt"


@dataclass
class Module:
    """Whether each line ran, each arm of a branch was taken, and each bit rose and fell."""

    source: str = ""
    lines: dict[int, bool] = field(default_factory=dict)
    branches: list[bool] = field(default_factory=list)
    toggles: list[bool] = field(default_factory=list)


def read(files: Iterable[Path]) -> dict[str, Module]:
    """Adds up Verilator's counts. A module counts in the first Verilog file that has it."""
    counts = Counter[str]()
    for file in files:
        for point, count in re.findall(r"^C '(.*)' (\d+)$", file.read_text(), re.MULTILINE):
            counts[re.sub("\1h\2[^\1]*", "", point)] += int(count)  # whichever the instance
    modules: dict[str, Module] = defaultdict(Module)
    for point, count in counts.items():
        keys = dict(pair.split("\2") for pair in point.split("\1")[1:])
        kind, name = keys["page"].split("/")
        module = modules[name]
        module.source = module.source or keys["f"]
        if module.source != keys["f"]:
            continue
        if kind == "v_toggle":
            module.toggles.append(count > 0)
            continue
        if kind == "v_branch":
            module.branches.append(count > 0)
        for span in re.findall(r"[\d-]+", keys.get("S", "")):  # an unwritten `else` has no line
            first, _, last = span.partition("-")
            for line in range(int(first), int(last or first) + 1):
                module.lines[line] = module.lines.get(line, False) or count > 0
    return dict(modules)


def points(modules: dict[str, Module]) -> dict[str, list[bool]]:
    """Those of all modules, by their kind."""
    return {
        "lines": [hit for module in modules.values() for hit in module.lines.values()],
        "branches": [hit for module in modules.values() for hit in module.branches],
        "toggles": [hit for module in modules.values() for hit in module.toggles],
    }


def enough(modules: dict[str, Module]) -> bool:
    lines = points(modules)["lines"]
    return 100 * sum(lines) / len(lines) >= FLOOR


def report(modules: dict[str, Module]) -> str:
    """A table, and then the lines that did not run."""
    rows = {name: points({name: modules[name]}) for name in sorted(modules)}
    rows["all"] = points(modules)
    table = [["", "lines", "", "branches", "", "toggles", ""]]
    table += [[name, *chain(*map(_share, row.values()))] for name, row in rows.items()]
    text = [columns(table)]
    for name, module in sorted(modules.items()):
        if missed := [str(line) for line, hit in sorted(module.lines.items()) if not hit]:
            text.append(f"{name} misses {module.source}: {' '.join(missed)}")
    return "\n".join(text) + "\n"


def _share(hits: list[bool]) -> tuple[str, str]:
    return f"{sum(hits)} of {len(hits)}", f"{sum(hits) / len(hits):.1%}" if hits else ""


def main() -> int:
    test = "hw/sim/test_rtl_coverage.py::test_the_benches_run_enough_lines"
    REPORT.unlink(missing_ok=True)
    try:
        command: list[str | Path] = [Path(sys.executable), "-m", "pytest", "-q", test]
        run("Running the benches", command, log=OUTPUT / "benches.log", cwd=ROOT)
    except ToolError as error:
        print(error, file=sys.stderr)
        return 1 if REPORT.exists() else error.exit_status
    finally:
        if REPORT.exists():
            print(REPORT.read_text(), end="")
    return 0


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
