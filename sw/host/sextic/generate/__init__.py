"""Everything in the tree that is derived from the curve table, the accelerator or the headers."""

from collections.abc import Iterable

from sextic.generate import api, curves, kernels, known_answers, known_cases, maps, registers
from sextic.generate.bounds import words_for
from sextic.reference import CURVES, Curve


def files(table: Iterable[Curve] = CURVES.values()) -> dict[str, str]:
    """The text of each generated file, by its path in the repository."""
    table = list(table)
    widths = sorted({words_for(curve.p) for curve in table})
    library = (
        curves.files(table)
        | maps.files([curve for curve in table if curve.k == 12])
        | kernels.files(widths)
        | registers.files()
    )
    return library | api.files(library) | known_answers.files(table) | known_cases.files()
