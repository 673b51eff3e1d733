"""The view of docs/studies/algorithms.md."""

from collections.abc import Iterator

from sextic.bench.algorithm_tables import table_of, tables
from sextic.bench.algorithms import Results, from_figures
from sextic.bench.contenders import FEW_BASES, GROUPS, with_bases
from sextic.bench.figures import Figures
from sextic.bench.render.views import View
from sextic.layout import Table, markdown

# The rows that the library's choices rest on. The command prints the rest.
_MULTIPLES = (
    *("wNAF 5, affine", "wNAF 5, projective", "wNAF 5, Jacobian", "binary", "ladder"),
    *("split wNAF 4", "split wNAF 5", "split wNAF 6", "comb 2", "comb 4", "comb 6"),
    *("fixed-base comb 5, mixed", "fixed-base comb 6, mixed"),
    *("4 bases, simultaneous 2", "4 bases, interleaved wNAF 5"),
    *("32 bases, split wNAF", "32 bases, buckets 6"),
    *("128 bases, split wNAF", "128 bases, buckets 6"),
)


def _sections(figures: Figures) -> str:
    results = from_figures(figures["algorithms"].rows)
    every = dict(tables(results))
    multiples = [row for label in _MULTIPLES for row in results.rows if row.label == label]
    sections = [
        ("Beside Scholz's findings, on m33", _findings(results)),
        ("Multiples", table_of(multiples)),
        *((title, every[title]) for title in ("Pairings", "Bases from which buckets win")),
    ]
    return "\n\n".join(f"### {title}\n\n{markdown(table)}" for title, table in sections)


def _findings(results: Results) -> Table:
    claims = [
        "affine is 2 to 3 times slower than projective",
        "and than Jacobian",
        "wNAF is the fastest method, at a window near 4 without cached tables",
        "simultaneous beats interleaved only with cached tables: counts that win without",
        "and up to 10 bases: counts that win with them, and fit",
    ]
    answers = [_answers(results, group) for group in GROUPS]
    return [
        ["Scholz, in Java", "G1 here", "G2 here"],
        *map(list, zip(claims, *answers, strict=True)),
    ]


def _answers(results: Results, group: str) -> Iterator[str]:
    rows = [r for r in results.rows if (r.backend, r.subject) == ("m33", group) and r.cycles]
    cycles = {(row.label, row.cached): row.cycles or 0 for row in rows}
    for other in ("projective", "Jacobian"):
        yield f"{cycles['wNAF 5, affine', False] / cycles[f'wNAF 5, {other}', False]:.1f} times"
    whole = (row.label for row in rows if row.section == "One base, whole scalar")
    yield min(whole, key=lambda label: cycles[label, False])
    for cached in (False, True):
        wins = []
        for count in FEW_BASES:
            rival = cycles[with_bases("interleaved wNAF 5", count), cached]
            keys = [(with_bases(f"simultaneous {width}", count), cached) for width in (1, 2)]
            if (best := min(cycles.get(key, rival) for key in keys)) < rival:
                wins.append(f"{count} (by {1 - best / rival:.0%})")
        yield ", ".join(wins) or "none"


VIEWS: dict[str, View] = {"algorithms": _sections}
