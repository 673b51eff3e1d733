"""Rewrites the figures of docs/cortex-a.md, which lie between its two markers."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing

from sextic.bench import kernels, mca, pages
from sextic.errors import exit_status_of
from sextic.machine.user import UserMachine
from sextic.toolchain.firmware.library import Architecture
from sextic.toolchain.paths import ROOT

PAGE = ROOT / "docs" / "cortex-a.md"
CURVES = ("bn254n", "bls12_381", "bn446", "bn638")
# For each architecture, a core that runs NEON in order and one that reorders it.
CORES: dict[Architecture, tuple[str, ...]] = {
    "armv7": ("cortex-a9", "cortex-a57"),
    "aarch64": ("cortex-a53", "cortex-a57"),
}
_NAMES = {"armv7": "ARMv7", "aarch64": "AArch64"}

Figures = dict[str, list[int]]  # by contender: instructions, then cycles on each core


def measure(architecture: Architecture, machine: UserMachine, curve: str, task: str) -> Figures:
    figures = {}
    for contender in kernels.contenders(machine, curve, task):
        trace = machine.trace("bench_run")
        estimates = (mca.cycles(architecture, core, trace) for core in CORES[architecture])
        figures[contender] = [mca.instructions(trace), *estimates]
    return figures


def _cell(figures: Sequence[int]) -> str:
    return " / ".join(f"{x / 1e6:#.3g}M" if x >= 500_000 else f"{x:,}" for x in figures)


def _section(architecture: Architecture) -> Iterator[str]:
    table = [["", "", *CURVES]]
    with closing(UserMachine(architecture, kernels.variant(CURVES), traced=True)) as machine:
        for task in kernels.TASKS:
            results = [measure(architecture, machine, curve, task) for curve in CURVES]
            for k, contender in enumerate(results[0]):
                cells = (_cell(result[contender]) for result in results)
                table.append(["" if k else task, contender, *cells])
    cores = " / ".join(f"cycles on a {core.title()}" for core in CORES[architecture])
    yield f"### {_NAMES[architecture]}: instructions / {cores}"
    yield pages.markdown(table)


def main() -> None:
    text = "\n\n".join(part for architecture in CORES for part in _section(architecture))
    PAGE.write_text(pages.with_figures(PAGE.read_text(), text))


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
