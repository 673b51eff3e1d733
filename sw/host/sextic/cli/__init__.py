"""The `sextic` command."""

import argparse
import io
import os
import sys
import traceback
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TextIO

from sextic.cli import (
    bbs,
    bench,
    bls,
    check_board,
    compare,
    convert,
    curves,
    doctor,
    drand,
    groth16,
    hashing,
    ibe,
    ibs,
    kzg,
    mul,
    pair,
    profile,
)
from sextic.cli.options import add_port
from sextic.cli.terminal import visible
from sextic.errors import INTERRUPTED, InputError, SexticError
from sextic.streams import whole_writes
from sextic.toolchain.progress import on_terminals_only

_PIPE_CLOSED = 141  # as a shell reports that signal


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sextic",
        description="Bilinear pairings for small ARM devices, in software or on an accelerator.",
        epilog="Exit status: 0 done, 1 does not verify, 2 bad input, 3 tool or device fault.\n\n"
        "Example: sextic compare",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"sextic {version('sextic')}")
    add_port(parser, default=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (
        compare,
        pair,
        mul,
        convert,
        hashing,
        bls,
        drand,
        groth16,
        kzg,
        bbs,
        ibe,
        ibs,
        bench,
        profile,
        check_board,
        curves,
        doctor,
    ):
        command.register(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if sys.stderr is None:  # print() would take standard output in its place
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    if sys.stdout is None:
        return _failure("standard output is closed", InputError.exit_status)
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        sys.stdout = whole_writes(sys.__stdout__)
    if isinstance(sys.stdout, io.TextIOWrapper):  # an identity may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    options = argparse.Namespace(port=None)
    try:
        options = build_parser().parse_args(arguments)
        with on_terminals_only():
            status: int = options.run(options)
        sys.stdout.flush()
        return status
    except SexticError as error:
        return _failure(str(error), error.exit_status)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        _silence(sys.stdout)
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        return _failure(str(error))
    except MemoryError:
        return _failure("out of memory")
    except Exception as error:  # Python would exit with 1, which here means "does not verify"
        place = traceback.extract_tb(error.__traceback__)[-1]
        return _failure(f"internal error at {place.filename}:{place.lineno}: {error!r}")
    finally:
        if options.port:
            options.port.close()


def _failure(message: str, status: int = SexticError.exit_status) -> int:
    """A message may quote a file's name or contents, or a device's reply."""
    try:
        print("sextic:", visible(message, keep="\n\t"), file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)
    return status


def _silence(stream: TextIO) -> None:
    """Python would fail again when it flushes the stream on exit, and change the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
