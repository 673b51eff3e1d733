"""`sextic bench`: what each operation costs on each backend."""

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import groupby

from sextic.backends import BACKENDS, FIGURES, cpu_hz, open_library
from sextic.bench import algorithm_tables, algorithms, figures, security, timing
from sextic.bench.operations import OPERATIONS, Operation, operation_on
from sextic.cli import measured
from sextic.cli.options import Commands, add_command, add_link
from sextic.errors import InputError
from sextic.layout import columns
from sextic.reference import HASHED_CURVES, Curve
from sextic.toolchain.boards import default_board
from sextic.toolchain.progress import progress

_SET_UP = {"setup": "set-up: sx_init", "first_use": "set-up: first use, at most"}
_NOTES = {
    "native": "native: measured on this machine, the Python wrapper's time included.",
    "m33": "m33: modelled. The real firmware on a Cortex-M33 at {mhz} MHz, timed by a cycle table.",
    "accel": "accel: simulated. That CPU model with the RTL in Verilator, both at {mhz} MHz.",
    "spi": "accel: simulated. That CPU model at {mhz} MHz, and over SPI the RTL at {fpga_mhz} MHz.",
}


@dataclass(frozen=True)
class _Row:
    curve: str
    op: str
    backend: str
    figure: str
    seconds: float
    cycles: int | None = None
    first_use_cycles: int | None = None
    thesis_cycles: int | None = None


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "bench",
        "time each operation in software and on the accelerator",
        "sextic bench --curve bls12_381 --op pairing --op g1_mul",
    )
    parser.add_argument(
        "--backend",
        choices=BACKENDS,
        action="append",
        help="time this backend; may be repeated (default: m33 and accel)",
    )
    add_link(parser)
    parser.add_argument(
        "--op",
        choices=OPERATIONS,
        action="append",
        metavar="NAME",
        help=f"time this operation; may be repeated (default: all of {', '.join(OPERATIONS)})",
    )
    parser.add_argument(
        "--algorithms",
        action="store_true",
        help="compare coordinates, multiplication methods and pairings instead",
    )
    parser.add_argument(
        "--security",
        type=int,
        choices=[128],
        help="compare the curves of that many bits instead of --curve, in Fp operations and cycles",
    )
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    usual = ("m33",) if options.algorithms else ("m33", "accel")  # those take long on the RTL
    backends = [name for name in BACKENDS if name in (options.backend or usual)]
    if options.security:
        return _compare_curves(options, backends)
    if options.algorithms and not options.port:
        return _compare_algorithms(options, backends)
    names = options.op or [op.name for op in OPERATIONS.values() if options.curve.name in op.curves]
    operations = [operation_on(options.curve, name) for name in OPERATIONS if name in names]
    if options.port:
        return measured.bench(options, operations)
    if options.trace and ("accel" not in backends or len(operations) > 1):
        raise InputError("--trace needs the backend accel, and one --op")
    if (options.link or options.board) and "accel" not in backends:
        raise InputError("--link and --board need the backend accel")
    rows = [row for backend in backends for row in _measure(options, backend, operations)]
    if options.json:
        report = [{k: v for k, v in asdict(row).items() if v is not None} for row in rows]
        print(json.dumps(report, indent=2))
    else:
        print(_table(options, backends, rows))
    return 0


def _compare_algorithms(options: argparse.Namespace, backends: Sequence[str]) -> int:
    if options.op or options.trace or options.link or options.board:
        raise InputError("--algorithms takes neither --op nor --trace, and no --link or --board")
    if options.curve.name not in HASHED_CURVES:
        raise InputError(
            f"--algorithms is for BN and BLS12 curves; docs/kss.md has {options.curve.name}'s"
        )
    results = algorithms.measure(options.curve, backends)
    if options.json:
        print(json.dumps(algorithm_tables.as_json(results), indent=2))
    else:
        print(algorithm_tables.as_text(results))
    return 0


def _compare_curves(options: argparse.Namespace, backends: Sequence[str]) -> int:
    others = ("op", "trace", "link", "board", "algorithms", "port")
    if any(getattr(options, name) for name in others) or "native" in backends:
        raise InputError("--security takes only --json, and --backend m33 or accel")
    rows = *security.measure("accel" in backends), figures.load()["khandaker"].rows
    if options.json:
        print(json.dumps(list(security.as_json(*rows)), indent=2))
    else:
        print(f"{columns(security.table(*rows))}\n\n{security.NOTES}")
    return 0


def _measure(
    options: argparse.Namespace, backend: str, operations: Sequence[Operation]
) -> Iterator[_Row]:
    curve: Curve = options.curve
    records = backend == "accel"
    device = {"link": options.link or "mmio", "board": options.board, "trace": options.trace}

    def counted(name: str, cycles: int, first_use: int | None = None) -> _Row:
        thesis = figures.thesis_cycles(curve.name, name)
        seconds = cycles / cpu_hz(backend, options.link, options.board)
        return _Row(curve.name, name, backend, FIGURES[backend], seconds, cycles, first_use, thesis)

    first_uses, setup = [], None
    for variant, batch in groupby(operations, lambda operation: operation.variant):
        library = open_library(backend, curve.name, variant=variant, **(device if records else {}))
        setup = library.setup.cycles
        with closing(library), progress(f"Timing {curve.name} on {backend}"):
            for operation in batch:
                if setup is None:
                    seconds = timing.seconds(operation, library, curve)
                    yield _Row(curve.name, operation.name, backend, "measured", seconds)
                    continue
                cost = timing.cycles(operation, library, curve, records=records)
                first_uses.append(cost.first_use)
                yield counted(operation.name, cost.steady, cost.first_use if records else None)
    if setup is not None:
        yield counted("setup", setup)
    if records:
        yield counted("first_use", max(first_uses))


def _table(options: argparse.Namespace, backends: Sequence[str], rows: Sequence[_Row]) -> str:
    labels = {name: operation.label for name, operation in OPERATIONS.items()} | _SET_UP
    lines = [
        {"": label} | _cells({row.backend: row for row in rows if row.op == name})
        for name, label in labels.items()
        if any(row.op == name for row in rows)
    ]
    order = ["", "thesis cycles", "native ms", "m33 cycles", "m33 ms", "accel cycles", "accel ms"]
    headings = [key for key in [*order, "speed-up"] if any(key in line for line in lines)]
    cells = [headings, *([line.get(key, "") for key in headings] for line in lines)]
    notes = [_note(options, backend) for backend in backends]
    if "thesis cycles" in headings:
        notes.insert(0, "thesis: published by Pesonen in 2020, from an nRF9160 at 64 MHz.")
    if "speed-up" in headings:
        notes.append("Speed-up is in time, of accel over m33. Neither was measured on a board.")
    if any(row.op.startswith("fp") for row in rows):
        notes.append("A field row is one step of a dependent chain, without loads and stores.")
    return "\n".join([f"Operations on {options.curve.name}", "", columns(cells), "", *notes])


def _note(options: argparse.Namespace, backend: str) -> str:
    mhz = cpu_hz(backend, options.link, options.board) // 10**6
    over_spi = backend == "accel" and options.link == "spi"
    board = options.board or default_board()
    return _NOTES["spi" if over_spi else backend].format(mhz=mhz, fpga_mhz=board.clock_mhz)


def _cells(by_backend: dict[str, _Row]) -> dict[str, str]:
    cells = {}
    for backend, row in by_backend.items():
        cells[f"{backend} ms"] = f"{1000 * row.seconds:.4f}"
        if row.cycles is not None:
            cells[f"{backend} cycles"] = f"{row.cycles:,}"
        if row.thesis_cycles:
            cells["thesis cycles"] = f"{row.thesis_cycles:,}"
    software, accelerated = by_backend.get("m33"), by_backend.get("accel")
    if software and accelerated and accelerated.seconds and software.op not in _SET_UP:
        cells["speed-up"] = f"{software.seconds / accelerated.seconds:.1f}x"
    return cells
