"""`sextic compare`: one pairing in software and on the accelerator, side by side."""

import argparse
import json
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from sextic.backends import FIGURES, open_library
from sextic.bench import devices
from sextic.bench.figures import thesis_cycles
from sextic.cli import measured
from sextic.cli.options import Commands, add_command, add_link
from sextic.layout import columns
from sextic.machine import pins, spi
from sextic.machine.tangnano import TangNanoMachine
from sextic.machine.verilated import VerilatedAccelerator
from sextic.reference import Curve, Gt
from sextic.reference.sample import sample_points
from sextic.toolchain.boards import default_board
from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.firmware.tangnano import firmware_image
from sextic.toolchain.progress import progress


@dataclass(frozen=True)
class _Path:
    label: str
    backend: str
    clock_hz: int  # the CPU's
    link: str | None
    note: str
    board: FpgaBoard | None = None


def _mhz(hz: int) -> str:
    return f"{hz // 10**6} MHz"


_SOFTWARE = _Path(
    "software", "m33", spi.CPU_HZ, None, f"Software: a Cortex-M33 at {_mhz(spi.CPU_HZ)}."
)


def _paths(board: FpgaBoard, link: str | None) -> dict[str, _Path]:
    """By the keys of the JSON report."""
    clock = _mhz(board.clock_hz)
    note = f"Accelerated: the CPU and the memory-mapped accelerator share {clock}."
    if board.own_firmware:
        note = (
            f"Accelerated: the board's own firmware on its Cortex-M3, at {clock} with the "
            "accelerator.\nThe cycle table is calibrated for the Cortex-M33 alone."
        )
    mapped = _Path("accelerated", "accel", board.clock_hz, "mmio", note, board)
    note = (
        f"nRF9160 SPI: the CPU at {_mhz(spi.CPU_HZ)}, the FPGA at {clock}, "
        f"and SPI at {_mhz(pins.SPI_HZ)} with an assumed\n"
        f"{spi.TRANSFER_MICROSECONDS} us for each transfer. Cycles are the CPU's."
    )
    over_spi = _Path("nRF9160 SPI", "accel", spi.CPU_HZ, "spi", note, board)
    if link is None and board.has_spi_link:
        return {"m33": _SOFTWARE, "accel": mapped, "accel_spi": over_spi}
    return {"m33": _SOFTWARE, "accel": over_spi if link == "spi" else mapped}


@dataclass(frozen=True)
class _Run:
    path: _Path
    gt: Gt
    cycles: dict[str, int]  # by the keys of the JSON report
    stack_bytes: int


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "compare",
        "time one pairing in software and on the accelerator, and check both",
        "sextic compare --curve bls12_381",
    )
    add_link(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    curve: Curve = options.curve
    p, q = sample_points(curve)
    if options.port:
        return measured.compare(options, p, q)
    paths = _paths(options.board or default_board(), options.link)
    with progress("Pairing on each path"):
        # The board goes first, as it may refuse the curve or the link.
        accelerated = _measure(paths["accel"], curve, options.trace)
        runs = {
            key: accelerated if key == "accel" else _measure(path, curve)
            for key, path in paths.items()
        }
        expected = curve.pairing(p, q)
    wrong = [run.path for run in runs.values() if run.gt != expected]
    if options.json:
        print(json.dumps(_report(curve, runs, agree=not wrong), indent=2))
    elif not wrong:
        print(_table(curve, runs))
    for path in wrong:
        print(f"sextic: the {path.label} result differs from the reference", file=sys.stderr)
    return 1 if wrong else 0


def _measure(path: _Path, curve: Curve, trace: Path | None = None) -> _Run:
    link, board = path.link or "mmio", path.board
    if board and board.own_firmware and link == "mmio":
        image = firmware_image(board, curve)
        with closing(VerilatedAccelerator(board.profile, trace)) as accelerator:
            machine = TangNanoMachine(image, accelerator)
        return _Run(path, *devices.printed_by(machine, board))
    library = open_library(path.backend, curve.name, link=link, board=board, trace=trace)
    with closing(library):
        return _Run(path, *devices.pair(library, curve))


def _report(curve: Curve, runs: dict[str, _Run], agree: bool) -> dict[str, object]:
    report: dict[str, object] = {"curve": curve.name, "agree": agree}
    for key, run in runs.items():
        report[key] = {
            **run.cycles,
            "stack_bytes": run.stack_bytes,
            "clock_hz": run.path.clock_hz,
            "figure": FIGURES[run.path.backend],
            **({"link": run.path.link} if run.path.link else {}),
            **({"board": run.path.board.name} if run.path.board else {}),
        }
    if cycles := thesis_cycles(curve.name, "pairing"):
        report["thesis"] = {"cycles": cycles, "clock_hz": spi.CPU_HZ, "figure": "published"}
    return report


def _table(curve: Curve, runs: dict[str, _Run]) -> str:
    rows = [["", "cycles", "ms", "speed-up", "figure"]]

    def add(label: str, path: _Path, cycles: int, key: str, figure: str = "") -> None:
        seconds = cycles / path.clock_hz
        speed_up = runs["m33"].cycles[key] / spi.CPU_HZ / seconds
        ratio = "" if key == "setup_cycles" else f"{speed_up:.{1 if speed_up >= 1 else 2}f}x"
        figure = figure or FIGURES[path.backend]
        rows.append([label, f"{cycles:,}", f"{1000 * seconds:.2f}", ratio, figure])

    if thesis := thesis_cycles(curve.name, "pairing"):
        add("pairing, Pesonen's thesis", _SOFTWARE, thesis, "cycles", "published")
    for step, key in [
        ("pairing", "cycles"),
        ("point validation", "validation_cycles"),
        ("one-time set-up", "setup_cycles"),
    ]:
        for run in runs.values():
            add(f"{step}, {run.path.label}", run.path, run.cycles[key], key)
        rows.append([""] * len(rows[0]))

    lines = [
        f"One optimal ate pairing on {curve.name}. Every path agrees with the reference.",
        "",
        columns(rows),
        *(run.path.note for run in runs.values()),
        "Speed-up is in time, over this project's software.",
        "Modelled: the real firmware, timed by a cycle table. Simulated: that model with the RTL",
        "in Verilator. Neither is a measurement on a board.",
    ]
    return "\n".join(lines)
