"""`sextic pair`: the pairing, or the product of pairings, of the points in a file."""

import argparse
from contextlib import closing
from functools import partial

from sextic.cli.documents import describe, read_json, source_name
from sextic.cli.options import Commands, add_backend, add_command, open_backend
from sextic.cli.points import InputPoint, read_point
from sextic.cli.results import print_element, steady
from sextic.errors import InputError, naming
from sextic.library import Library, Pair
from sextic.machine import Timed
from sextic.reference import Curve
from sextic.toolchain.firmware.library import STANDARD, Variant

OTHER_PAIRINGS = Variant(defines=("SX_WITH_OTHER_PAIRINGS=1",))
_FORM = '{"g1": [x, y], "g2": [x0, x1, y0, y1]}'


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "pair",
        "compute an optimal ate pairing, or a product of them",
        "sextic pair examples/pair.json --backend accel",
    )
    parser.add_argument(
        "file", metavar="FILE", help=f"{_FORM}, or a list of those; - is standard input"
    )
    add_backend(parser)
    parser.add_argument(
        "--exact",
        action="store_true",
        help="use the exponent (p^k - 1) / r itself, instead of the usual multiple of it",
    )
    parser.add_argument(
        "--kind",
        choices=("tate", "ate"),
        help="compute the Tate or the plain ate pairing instead of the optimal ate one",
    )
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    curve: Curve = options.curve
    source = source_name(options.file)
    with naming(source):
        points = _pairs(read_json(options.file), curve)
    variant = OTHER_PAIRINGS if options.kind else STANDARD
    with closing(open_backend(options, size=len(points), variant=variant)) as library:
        with naming(source):
            pairs = [
                Pair(p.validate(library.g1, curve).value, q.validate(library.g2, curve).value)
                for p, q in points
            ]
        if options.exact or options.kind:
            product = steady(options.backend, partial(_in_halves, library, pairs, options))
        else:
            product = library.pairing(pairs)  # sx_init has recorded its routines
        coefficients = library.gt.integers(product.value)
    print_element(options, "gt", coefficients, product.cycles)
    return 0


def _in_halves(library: Library, pairs: list[Pair], options: argparse.Namespace) -> Timed[bytes]:
    loop = library.miller_loop(pairs, options.kind)
    power = library.final_exponentiation(loop.value, options.exact)
    if loop.cycles is None or power.cycles is None:
        return power
    return Timed(power.value, loop.cycles + power.cycles)


def _pairs(document: object, curve: Curve) -> list[tuple[InputPoint, InputPoint]]:
    if isinstance(document, list):
        return [_pair(item, curve, f"pair {index}") for index, item in enumerate(document, start=1)]
    return [_pair(document, curve, "")]


def _pair(item: object, curve: Curve, name: str) -> tuple[InputPoint, InputPoint]:
    if not isinstance(item, dict):
        raise InputError(f"{name or 'the document'} must be {_FORM}, not {describe(item)}")
    return read_point(item, "g1", curve, name), read_point(item, "g2", curve, name)
