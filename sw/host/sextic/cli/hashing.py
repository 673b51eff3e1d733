"""`sextic hash`: a message to a point, a scalar or bytes, by RFC 9380."""

import argparse
import os
from contextlib import closing

from sextic.cli.options import Commands, open_backend
from sextic.cli.points import hexadecimal
from sextic.cli.protocol import add_action, add_message, choose_curve, message_of, report
from sextic.cli.results import steady
from sextic.errors import InputError
from sextic.library import Library
from sextic.protocols import hashing
from sextic.protocols.hashing import Message


def register(commands: Commands) -> None:
    parser = add_action(
        commands,
        "hash",
        "hash a message to G1, G2, a scalar or bytes, by RFC 9380",
        "sextic hash g1 --tag MY-APP-V01 --message abc",
        _run,
    )
    parser.add_argument("target", choices=("g1", "g2", "scalar", "bytes"))
    parser.add_argument("--tag", required=True, help="the domain separation tag")
    add_message(parser)
    parser.add_argument(
        "--nonuniform", action="store_true", help="for g1 and g2: use encode_to_curve"
    )
    parser.add_argument("--size", type=int, metavar="N", help="for bytes: how many (default: 32)")


def _run(options: argparse.Namespace) -> int:
    choose_curve(options)
    if options.nonuniform and options.target not in ("g1", "g2"):
        raise InputError("--nonuniform is only for g1 and g2")
    if options.size is not None and options.target != "bytes":
        raise InputError("--size is only for bytes")
    if options.size is not None and not 1 <= options.size <= hashing.MAX_BYTES:
        raise InputError(f"--size must be from 1 to {hashing.MAX_BYTES}")
    message, tag = message_of(options), os.fsencode(options.tag)
    with closing(open_backend(options)) as library:
        if options.target == "bytes":
            data = hashing.to_bytes(library, message, tag, options.size or 32)
            report(options, {"bytes": data.value}, data.cycles)
        elif options.target == "scalar":
            k = hashing.to_scalar(library, message, tag)
            value = library.scalars.integer(k.value).to_bytes(library.scalar_bytes, "big")
            report(options, {"scalar": value}, k.cycles)
        else:
            _to_point(options, library, message, tag)
    return 0


def _to_point(options: argparse.Namespace, library: Library, message: Message, tag: bytes) -> None:
    name, uniform = options.target, not options.nonuniform
    point = steady(options.backend, lambda: hashing.to_point(library, name, message, tag, uniform))
    group = library.g1 if name == "g1" else library.g2
    members: dict[str, object] = {"compressed": group.encode(point.value, "compressed").value}
    if options.json:
        members[name] = hexadecimal(group.integers(point.value), options.curve)
    report(options, members, point.cycles)
