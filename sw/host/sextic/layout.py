"""Tables, for a terminal or a page. Cells are printed as given.

The first `left` columns are aligned to the left, and the rest to the right.
"""

from collections.abc import Sequence

from tabulate import tabulate

Table = Sequence[Sequence[str]]


def columns(rows: Table, left: int = 1) -> str:
    return _laid_out(rows, (), "plain", left)


def markdown(rows: Table, left: int = 1) -> str:
    """The first row is the heading."""
    return _laid_out(rows[1:], rows[0], "pipe", left)


def comma_rows(items: Sequence[str], per_row: int) -> list[str]:
    """The lines of an initialiser in C."""
    return [", ".join(items[k : k + per_row]) + "," for k in range(0, len(items), per_row)]


def _laid_out(rows: Table, heading: Sequence[str], style: str, left: int) -> str:
    sides = ["left" if index < left else "right" for index in range(len(heading or rows[0]))]
    return tabulate(rows, heading, style, colalign=sides, disable_numparse=True)
