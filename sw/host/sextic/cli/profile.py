"""`sextic profile`: where an operation's cycles go."""

import argparse
import json
from contextlib import closing

from sextic.backends import FIGURES
from sextic.bench import activity
from sextic.bench.operations import OPERATIONS, operation_on
from sextic.cli.options import Commands, add_command
from sextic.errors import InputError
from sextic.layout import columns
from sextic.library import Library
from sextic.machine.model import ModelMachine
from sextic.machine.verilated import VerilatedAccelerator
from sextic.toolchain.firmware.library import m33_image
from sextic.toolchain.progress import progress

_SHOWN = 20


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "profile",
        "show an operation's cycles by function, and what the accelerator waits for",
        "sextic profile --op g2_mul --backend accel",
    )
    parser.add_argument("--backend", choices=FIGURES, default="m33", help="default: %(default)s")
    parser.add_argument(
        "--op",
        choices=OPERATIONS,
        default="pairing",
        metavar="NAME",
        help="an operation of `sextic bench` (default: %(default)s)",
    )
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    operation, curve = operation_on(options.curve, options.op), options.curve
    if options.port:
        raise InputError("a profile comes from the models, so it cannot go with --port")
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

    def row(label: str, cycles: int) -> list[str]:
        return [label, f"{cycles:,}", f"{cycles / total:.1%}"]

    table = [["processor, callees aside", "cycles", "share", "calls"]]
    table += [[*row(name, cycles), f"{calls:,}"] for name, cycles, calls in functions[:_SHOWN]]
    if rest := functions[_SHOWN:]:
        table += [[*row(f"{len(rest)} others", sum(cost.cycles for cost in rest)), ""]]
    print(f"{operation.label} on {curve.name}: {total:,} cycles ({figure})\n\n{columns(table)}")
    if device:
        table = [["accelerator", "cycles", "share"], row("the multiplier works", multiplier)]
        table += [row(f"the issue stage {activity.STATES[key]}", n) for key, n in states.items()]
        print(f"\n{columns(table)}")
    return 0
