"""`sextic check-board`: tests a board, times it, and reports that beside the models' figures."""

import argparse
import json
from contextlib import ExitStack
from dataclasses import asdict
from importlib.metadata import version

from sextic.bench.checkup import Checkup, Figure, Step
from sextic.cli.files import new_file
from sextic.cli.options import Commands, add_parser, add_port
from sextic.cli.terminal import visible
from sextic.errors import INTERRUPTED, InputError
from sextic.layout import columns
from sextic.toolchain.boards import DEFAULT_BOARD_NAME, board_named

_ROUNDS, _MOST_ROUNDS = 12, 10_000


def register(commands: Commands) -> None:
    summary = "test a board, and time it beside the CPU model"
    example = "sextic check-board --port /dev/ttyACM0 --out report.txt"
    parser = add_parser(commands, "check-board", summary, example)
    add_port(parser, default=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true", help="report in JSON instead of text")
    parser.add_argument("--out", metavar="FILE", help="also write the report to this new file")
    parser.add_argument(
        "--rounds",
        type=_rounds,
        default=_ROUNDS,
        metavar="N",
        help=f"the soak's pairings on each engine, up to {_MOST_ROUNDS:,} (default: {_ROUNDS})",
    )
    accelerator = parser.add_mutually_exclusive_group()
    accelerator.add_argument(
        "--board",
        metavar="NAME",
        default=DEFAULT_BOARD_NAME,
        help="the FPGA board that is attached, for the modelled figure (default: %(default)s)",
    )
    accelerator.add_argument(
        "--no-accelerator",
        action="store_true",
        help="no FPGA is attached, so a link on which nothing answers is no failure",
    )
    parser.set_defaults(run=_run)


def _rounds(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= _MOST_ROUNDS):
        raise argparse.ArgumentTypeError(f"it must be a whole number from 1 to {_MOST_ROUNDS:,}")
    return int(text)


def _run(options: argparse.Namespace) -> int:
    if not options.port:
        raise InputError("check-board needs the board's serial port, such as --port /dev/ttyACM0")
    fpga = None if options.no_accelerator else board_named(options.board)
    with ExitStack() as stack:
        file = None
        if options.out is not None:  # first, so that a bad name costs no run
            file = stack.enter_context(new_file(options.out, secret=False))
        checkup = Checkup(options.port, options.rounds, fpga)
        checkup.run()
        report = (_json if options.json else _text)(checkup, options.port.name)
        try:  # a full disk leaves the printed report, and a closed pipe leaves the file
            if file:
                file.write(f"{report}\n".encode())
            stack.close()
        finally:
            print(report)
    return checkup.exit_status


def _json(checkup: Checkup, port: str) -> str:
    firmware = checkup.firmware
    report = {
        "version": version("sextic"),
        "port": port,
        "passed": not checkup.exit_status,
        "clock_hz": firmware.clock_hz if firmware else None,
        "link": checkup.link,
        "cpuid": f"{checkup.cpuid:#010x}" if checkup.cpuid else None,
        "steps": [asdict(step) for step in checkup.steps],
    }
    return json.dumps(report, indent=2)


def _text(checkup: Checkup, port: str) -> str:
    board = checkup.kind
    if firmware := checkup.firmware:
        board = f"the firmware, with a counter of {firmware.clock_hz:,} Hz and link {firmware.link}"
    rows = [[_title(step), step.status, visible(step.detail)] for step in checkup.steps]
    parts = [visible(f"Sextic {version('sextic')} checked {port}: {board}."), columns(rows, left=3)]
    if figures := [figure for step in checkup.steps for figure in step.figures]:
        heading = ["cycles", "measured", "modelled", "measured / modelled"]
        parts.append(columns([heading, *map(_cells, figures)]))
        parts.append(
            "Measured: by the firmware's counter. Modelled: the same code on the CPU model."
        )
    return "\n\n".join([*parts, _verdict(checkup)])


def _title(step: Step) -> str:
    return ", ".join(filter(None, [step.name, step.engine, step.curve]))


def _cells(figure: Figure) -> list[str]:
    measured, modelled = figure.measured, figure.modelled
    ratio = f"{measured / modelled:.2f}" if measured is not None and modelled else ""
    return [figure.label, _number(measured) or "not applicable", _number(modelled), ratio]


def _number(cycles: float | None) -> str:
    if cycles is None:
        return ""
    return f"{cycles:,}" if isinstance(cycles, int) else f"{cycles:.2f}"


def _verdict(checkup: Checkup) -> str:
    if failed := [_title(step) for step in checkup.steps if step.status == "failed"]:
        return f"FAILED: {'; '.join(failed)}."
    return (
        "The check was interrupted." if checkup.exit_status == INTERRUPTED else "The board passed."
    )
