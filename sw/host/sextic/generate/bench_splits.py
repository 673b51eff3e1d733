"""The splits of a scalar that sw/firmware/bench/kss compares."""

from collections.abc import Iterator, Sequence

from sextic.generate.c_text import BANNER, FORMAT_OFF, split_tables, switch
from sextic.generate.lattice import Split
from sextic.reference import Curve

# The powers of p to split by. 0 stands for u.
_POWERS = {"kss16_339": (4, 2, 1), "kss18_508": (0, 1)}


def splits(c: Curve) -> Iterator[tuple[int, Split]]:
    for power in _POWERS.get(c.name, ()):
        x = pow(c.p, power, c.r) if power else c.u % c.r
        yield power, Split(c.r, x, 2 * c.degree // max(power, 1))


def files(table: Sequence[Curve]) -> dict[str, str]:
    arrays = rows = ""
    for c in table:
        for power, split in splits(c):
            text, struct = split_tables(f"{c.name}_{power}", split, (c.r.bit_length() + 31) // 32)
            arrays += f"#if {switch(c)}\n{text}#endif\n\n"
            rows += f"#if {switch(c)}\n    {{&sx_{c.name}, {power}, {struct}}},\n#endif\n"
    text = f"""{BANNER}{FORMAT_OFF}#include "kss.h"

{arrays}static const struct bench_split bench_splits[] = {{
{rows}    {{0}},
}};
"""
    return {"sw/firmware/bench/kss/splits.h": text}
