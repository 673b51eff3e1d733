"""`sextic profile`: where the cycles of an operation go, or of a function of the user's own."""

import argparse
import json
from contextlib import closing
from pathlib import Path

from sextic.backends import FIGURES
from sextic.bench import activity
from sextic.bench.operations import OPERATIONS, operation_on
from sextic.cli.files import new_file, refuse_existing
from sextic.cli.flame_graph import flame_graph
from sextic.cli.options import Commands, add_command
from sextic.cli.terminal import visible
from sextic.errors import InputError
from sextic.layout import columns
from sextic.library import Library
from sextic.machine.model import CYCLE_LIMIT, FunctionCost, ModelMachine
from sextic.machine.profiler import profile
from sextic.machine.user_image import UserImage
from sextic.machine.verilated import VerilatedAccelerator
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import m33_image
from sextic.toolchain.progress import progress

_SHOWN = 20
_CURVE, _OPERATION = "bn254n", "pairing"
_MOST_CYCLES = 10**12


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "profile",
        "show the cycles by function of an operation, or of your own Cortex-M firmware",
        "sextic profile --op g2_mul --backend accel",
        _CURVE,
        on_boards=False,
    )
    parser.add_argument("--backend", choices=FIGURES, default="m33", help="default: %(default)s")
    parser.add_argument(
        "--op",
        choices=OPERATIONS,
        metavar="NAME",
        help=f"an operation of `sextic bench` (default: {_OPERATION})",
    )
    own = parser.add_argument_group("your own firmware, in place of an operation")
    own.add_argument("--elf", metavar="FILE", help="a linked Cortex-M image, with its symbols")
    own.add_argument("--function", metavar="NAME", help="the one to run; its arguments are zeros")
    own.add_argument("--svg", metavar="FILE", help="write a flame graph to this new file")
    own.add_argument(
        "--cycle-limit",
        type=_cycle_limit,
        metavar="N",
        help=f"give up after this many cycles (default: {CYCLE_LIMIT})",
    )
    parser.set_defaults(run=_run, curve=None)


def _cycle_limit(text: str) -> int:
    if not (text.isdecimal() and len(text) < 20 and 0 < int(text) <= _MOST_CYCLES):
        raise argparse.ArgumentTypeError(f"it must be a whole number from 1 to {_MOST_CYCLES}")
    return int(text)


def _run(options: argparse.Namespace) -> int:
    if options.port:
        raise InputError("a profile comes from the models, so it cannot go with --port")
    if options.elf is not None:
        return _of_a_function(options)
    for name in ("function", "svg", "cycle_limit"):
        if getattr(options, name) is not None:
            raise InputError(f"--{name.replace('_', '-')} needs --elf")
    options.op = options.op or _OPERATION
    return _of_an_operation(options)


def _row(label: str, cycles: int, total: int) -> list[str]:
    return [label, f"{cycles:,}", f"{cycles / total:.1%}"]


def _by_function(functions: list[FunctionCost], total: int) -> str:
    table = [["processor, callees aside", "cycles", "share", "calls"]]
    for name, cycles, calls in functions[:_SHOWN]:
        table += [[*_row(visible(name), cycles, total), f"{calls:,}"]]
    if rest := functions[_SHOWN:]:
        table += [[*_row(f"{len(rest)} others", sum(cost.cycles for cost in rest), total), ""]]
    return columns(table)


def _of_a_function(options: argparse.Namespace) -> int:
    if options.op or options.curve or options.trace or options.backend != "m33":
        raise InputError("--elf cannot go with --op, --curve, --trace or --backend accel")
    if not options.elf or not options.function:
        raise InputError("give the image with --elf FILE, and what to run with --function NAME")
    if options.svg is not None:
        refuse_existing(options.svg)
    name = visible(options.function)
    with progress(f"Profiling {name}"):
        try:
            image = UserImage(Path(options.elf))
            found = profile(image, options.function, options.cycle_limit or CYCLE_LIMIT)
        except InputError as error:  # it may quote symbols, which may hold line breaks
            raise InputError(visible(f"{options.elf}: {error}")) from None

    total, figure = found.tree.cycles, FIGURES["m33"]
    summary = f"{name}: {total:,} cycles ({figure}), {found.stack_bytes:,} bytes of stack"
    if options.svg is not None:
        with new_file(options.svg, secret=False) as stream:
            stream.write(flame_graph(found.tree, summary))
    if options.json:
        report = {"function": options.function, "result": found.result, "cycles": total}
        report |= {"figure": figure, "stack_bytes": found.stack_bytes}
        print(json.dumps(report | {"functions": [f._asdict() for f in found.functions]}, indent=2))
    else:
        print(f"{summary}; r0 is {found.result:#x}\n\n{_by_function(found.functions, total)}")
    return 0


def _of_an_operation(options: argparse.Namespace) -> int:
    curve = options.curve or CURVES[_CURVE]
    operation = operation_on(curve, options.op)
    if options.trace and options.backend != "accel":
        raise InputError("only the backend accel has a waveform to trace")
    device = VerilatedAccelerator(trace=options.trace) if options.backend == "accel" else None
    machine = ModelMachine(m33_image(curve.name, operation.variant), device)
    window = machine.symbol("port_accelerator") if device else None
    with (
        progress(f"Profiling {options.op}"),
        closing(Library(machine, curve.name, window)) as library,
    ):
        call = operation.prepare(library, curve)
        if device:
            call()  # records its routines
            device.watch(activity.SIGNALS)
        machine.take_profile()
        call()
        functions = machine.take_profile()
        multiplier, states = activity.summarise(device.counts()) if device else (0, {})

    total, figure = sum(cost.cycles for cost in functions), FIGURES[options.backend]
    if options.json:
        report = {"curve": curve.name, "op": options.op, "cycles": total, "figure": figure}
        report["functions"] = [cost._asdict() for cost in functions]
        if device:
            report |= {"multiplier_cycles": multiplier, "issue_stage": states}
        print(json.dumps(report, indent=2))
        return 0

    print(f"{operation.label} on {curve.name}: {total:,} cycles ({figure})")
    print(f"\n{_by_function(functions, total)}")
    if device:
        busy = {"the multiplier works": multiplier}
        busy |= {f"the issue stage {activity.STATES[key]}": n for key, n in states.items()}
        rows = (_row(label, cycles, total) for label, cycles in busy.items())
        print(f"\n{columns([['accelerator', 'cycles', 'share'], *rows])}")
    return 0
