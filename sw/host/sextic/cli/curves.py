"""`sextic curves`: the curves, and their parameters."""

import argparse
import json

from sextic.cli.options import Commands, add_parser, curve_named
from sextic.cli.points import coordinate_names, hexadecimal
from sextic.layout import columns
from sextic.reference import CURVES, Curve


def register(commands: Commands) -> None:
    summary = "list the curves, or show the parameters of one"
    parser = add_parser(commands, "curves", summary, "sextic curves --curve bls12_381")
    parser.add_argument("--curve", type=curve_named, help="show this curve alone, in full")
    parser.add_argument("--json", action="store_true", help="print every parameter as JSON")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    if options.json:
        chosen = [options.curve] if options.curve else CURVES.values()
        print(json.dumps([_parameters(curve) for curve in chosen], indent=2))
    elif options.curve:
        print(_details(options.curve))
    else:
        print(_overview())
    return 0


def _tower(curve: Curve) -> str:
    return f"w^{curve.twist_degree} = " + (f"{curve.xi_real} + i" if curve.xi_real else "i")


def _twist_field(curve: Curve) -> str:
    return f"i^{curve.degree} = {-1 if curve.degree == 2 else 2}"


def _equation(curve: Curve) -> str:
    return "y^2 = x^3 + " + (str(curve.b) if curve.b else "x" if curve.a == 1 else f"{curve.a}x")


def _parameters(curve: Curve) -> dict[str, object]:
    return {
        "name": curve.name,
        "family": curve.family,
        "k": curve.k,
        "p_bits": curve.p.bit_length(),
        "r_bits": curve.r.bit_length(),
        "twist_field": _twist_field(curve),
        "tower": _tower(curve),
        "twist": curve.twist,
        **{key: hex(getattr(curve, key)) for key in ("u", "a", "b", "p", "r", "h1", "h2")},
        "g1": hexadecimal(curve.g1, curve),
        "g2": hexadecimal(curve.g2, curve),
    }


def _details(curve: Curve) -> str:
    rows: list[tuple[str, str]] = []
    for key, value in _parameters(curve).items():
        if isinstance(value, list):
            rows += zip(
                (f"{key} {name}" for name in coordinate_names(key, curve)), value, strict=True
            )
        else:
            rows.append((key, str(value)))
    return columns(rows, left=2)


def _overview() -> str:
    rows = [["name", "family", "curve", "tower", "twist", "p bits", "r bits", "u"]]
    for c in CURVES.values():
        shape = [c.family.upper(), _equation(c), _tower(c), c.twist]
        rows.append([c.name, *shape, str(c.p.bit_length()), str(c.r.bit_length()), hex(c.u)])
    return columns(rows, left=len(rows[0]))
