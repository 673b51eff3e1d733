"""Which run of a computation counts, and how `pair` and `mul` print their element."""

import argparse
import json
from collections.abc import Callable
from typing import TypeVar

from sextic.backends import FIGURES
from sextic.cli.points import coordinate_names, hexadecimal
from sextic.reference import Point
from sextic.toolchain.progress import progress

_T = TypeVar("_T")


def steady(backend: str, compute: Callable[[], _T]) -> _T:
    """The accelerator records routines on first use. That is set-up, so its second run counts."""
    with progress(f"Computing on {backend}"):
        if backend == "accel":
            compute()
        return compute()


def figure_of(options: argparse.Namespace) -> str:
    """How the cycles of a backend that has any came about."""
    return "measured" if options.port else FIGURES[options.backend]


def print_element(
    options: argparse.Namespace, group: str, element: Point, cycles: int | None
) -> None:
    values = hexadecimal(element, options.curve)
    if options.json:
        report: dict[str, object] = {"curve": options.curve.name, group: values}
        if cycles is not None:
            report |= {"cycles": cycles, "figure": figure_of(options)}
        print(json.dumps(report, indent=2))
        return
    if values is None:
        print("the point at infinity")
    else:
        for name, value in zip(coordinate_names(group, options.curve), values, strict=True):
            print(f"{name}  {value}")
    if cycles is not None:
        print(f"{cycles:,} cycles ({figure_of(options)}), validation aside")
