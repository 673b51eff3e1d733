"""The options that the computing commands share."""

import argparse
from pathlib import Path
from typing import TypeAlias

from sextic.backends import BACKENDS, LINKS, open_library, usual_cycle_limit
from sextic.cli.notes import NOTES
from sextic.device.port import Port
from sextic.errors import InputError
from sextic.library import Library
from sextic.reference import CURVES, Curve
from sextic.toolchain.boards import DEFAULT_BOARD_NAME, board_named, fpga_boards
from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.firmware.library import STANDARD, Variant

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_parser(
    commands: Commands, name: str, summary: str, example: str
) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        name,
        help=summary,
        epilog=f"Example: {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,  # so the example can be pasted
        allow_abbrev=False,  # or a new option could break a script that shortens an old one
    )
    path = parser.prog.removeprefix("sextic ")
    above = path.rpartition(" ")[0]
    shared = above in NOTES and f"`sextic {above} --help` says what its actions share."
    parts = [f"{summary[0].upper()}{summary[1:]}.", NOTES.get(path), shared]
    parser.description = "\n\n".join(part for part in parts if part)
    return parser


def add_command(
    commands: Commands,
    name: str,
    summary: str,
    example: str,
    curve: str | None = "bn254n",
    *,
    on_boards: bool = True,
) -> argparse.ArgumentParser:
    """Without a default `curve`, cli.protocol.choose_curve settles it."""
    parser = add_parser(commands, name, summary, example)
    parser.add_argument(
        "--curve",
        type=curve_named,
        default=curve,
        help=f"{', '.join(CURVES)} (default: {curve or 'that of the files, or bls12_381'})",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    parser.add_argument(
        "--trace",
        type=Path,
        metavar="FILE",
        help="write the accelerator's waveform to a .fst or .vcd file",
    )
    add_port(parser, default=argparse.SUPPRESS, offered=on_boards)
    return parser


def commands_of(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    """Those directly below it, by name."""
    found = (each for each in parser._actions if isinstance(each, argparse._SubParsersAction))
    return {name: each for action in found for name, each in action.choices.items()}


def add_port(parser: argparse.ArgumentParser, default: str | None, offered: bool = True) -> None:
    """It may stand before the command or after it. One that does not offer it says why not."""
    text = "compute on the board at this serial port, which runs the firmware or is a lone FPGA, "
    text += "or on this machine's own accelerator at /dev/uioN"
    parser.add_argument(
        "--port",
        type=Port,
        default=default,
        metavar="DEVICE",
        help=text if offered else argparse.SUPPRESS,
    )


def port_of(options: argparse.Namespace) -> Port:
    for name in ("trace", "link", "board", "algorithms"):
        if getattr(options, name, None):
            raise InputError(f"--{name} is for the models, so it cannot go with --port")
    port: Port = options.port
    return port


def add_backend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--backend",
        choices=BACKENDS,
        default="native",
        help="the C library on this machine (the default), the software firmware on the CPU "
        "model, or the firmware with the simulated accelerator",
    )
    add_link(parser)


def add_link(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--link",
        choices=LINKS,
        help="how the CPU reaches the simulated accelerator: memory-mapped (the default), or "
        "the nRF9160's 8 MHz SPI",
    )
    parser.add_argument(
        "--board",
        type=_board,
        metavar="NAME",
        help=f"simulate the accelerator of {', '.join(fpga_boards())} "
        f"(default: {DEFAULT_BOARD_NAME})",
    )


def _board(name: str) -> FpgaBoard:
    try:
        return board_named(name)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def open_backend(
    options: argparse.Namespace, *, size: int = 1, variant: Variant = STANDARD
) -> Library:
    """The library that the options ask for, with time for a call on `size` pairs or terms."""
    if options.port:
        port = port_of(options)
        if options.backend == "native":  # the default, which here means the quickest
            options.backend = port.backends(options.curve.name)[-1]
        return port.library(options.backend, options.curve.name, variant)
    limit = usual_cycle_limit(options.curve.name) * max(1, size)
    return open_library(
        options.backend,
        options.curve.name,
        link=options.link or "mmio",
        board=options.board,
        variant=variant,
        trace=options.trace,
        cycle_limit=limit,
    )


def curve_named(text: str) -> Curve:
    name = text.lower().replace("-", "_")
    name = {"bn128": "alt_bn128", "bls12381": "bls12_381"}.get(name, name)  # as snarkjs has them
    if name in CURVES:
        return CURVES[name]
    if name.replace("_", "") in ("bn254", "bn256"):
        raise argparse.ArgumentTypeError(
            f"{text} names more than one curve. Say bn254n (Fp254BNb, mcl's BN254) "
            "or alt_bn128 (Ethereum's and snarkjs's)"
        )
    raise argparse.ArgumentTypeError(f"unknown curve {text}. Choose from {', '.join(CURVES)}")
