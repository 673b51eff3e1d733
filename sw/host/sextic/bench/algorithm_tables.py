"""The results of `sextic bench --algorithms`, as text and as JSON."""

from collections.abc import Iterator, Sequence
from math import ceil

from sextic.backends import FIGURES
from sextic.bench.algorithms import TABLE_BYTES, Results, Row
from sextic.bench.contenders import BUCKET_WIDTHS, MANY_BASES, with_bases
from sextic.layout import Table, columns
from sextic.library.groups import SCRATCH_BYTES

_SUBJECTS = {"g1": "G1", "g2": "G2", "miller_loop": "Miller loop", "pairing": "pairing"}
_NOTES = f"""\
Thousands of cycles. m33 is modelled, and accel simulated with its routines recorded beforehand.
Neither was measured on a board. native checks results alone. Every result was checked.
cached: the table was built by an earlier call. A number in a name is a window's width or the teeth.
no room: the table exceeds {TABLE_BYTES // 1024} KB, or the accelerator's registers.
The library's methods have {SCRATCH_BYTES // 1024} KB of scratch memory."""


def as_json(results: Results) -> list[dict[str, object]]:
    report = []
    for row in results.rows:
        item: dict[str, object] = {
            "curve": results.curve.name,
            "op": f"{row.subject}: {row.label}{', cached' * row.cached}",
            "backend": row.backend,
            "section": row.section,
            "fits": row.fits,
        }
        if row.backend in FIGURES:
            item |= {"cycles": row.cycles, "figure": FIGURES[row.backend]}
        report.append(item)
    return report


def as_text(results: Results) -> str:
    parts = [f"{title}\n\n{columns(table)}" for title, table in tables(results)]
    return "\n\n".join([f"Algorithms on {results.curve.name}", *parts, _NOTES])


def tables(results: Results) -> Iterator[tuple[str, Table]]:
    for section in dict.fromkeys(row.section for row in results.rows):
        yield section, table_of([row for row in results.rows if row.section == section])
    keys = [key for key in results.thresholds if key[0] in FIGURES]
    if keys:
        yield (
            "Bases from which buckets win",
            [
                ["", *(f"{backend} {_SUBJECTS[group]}" for backend, group in keys)],
                [
                    "extrapolated from the measurements",
                    *(_count(crossover(results, *k)) for k in keys),
                ],
                ["by the library's cost model", *(_count(results.thresholds[k]) for k in keys)],
            ],
        )


def _count(bases: int) -> str:
    return f"{bases:,}" if bases else "never"


def table_of(rows: Sequence[Row]) -> Table:
    backends = list(dict.fromkeys(row.backend for row in rows))
    cells = {(row.label, row.backend, row.subject, row.cached): _cell(row) for row in rows}
    keys = sorted({key[1:] for key in cells}, key=lambda key: (backends.index(key[0]), key))
    headings = ("cached" if cached else f"{b} {_SUBJECTS[subject]}" for b, subject, cached in keys)
    labels = dict.fromkeys(row.label for row in rows)
    return [
        ["", *headings],
        *([name, *(cells.get((name, *k), "") for k in keys)] for name in labels),
    ]


def _cell(row: Row) -> str:
    if not row.fits:
        return "no room"
    if row.cycles is None:
        return "ok"
    return f"{row.cycles / 1000:,.{int(row.cycles < 100_000)}f}"


def crossover(results: Results, backend: str, group: str) -> int:
    """The count from which some width beats wNAF, or 0. Each cost is linear in the count."""
    cycles = {r.label: r.cycles for r in results.rows if (r.backend, r.subject) == (backend, group)}
    few, many = MANY_BASES
    counts = []
    for width in BUCKET_WIDTHS:
        excess = []
        for count in MANY_BASES:
            buckets = cycles[with_bases(f"buckets {width}", count)]
            wnaf = cycles[with_bases("split wNAF", count)]
            if buckets and wnaf:
                excess.append(buckets - wnaf)
        if len(excess) == 2 and excess[1] < excess[0]:
            counts.append(max(1, ceil(few + (many - few) * excess[0] / (excess[0] - excess[1]))))
    return min(counts, default=0)
