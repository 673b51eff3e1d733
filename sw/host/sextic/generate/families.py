"""The header that leads from a curve to its family's formulas."""

from collections.abc import Sequence

from sextic.generate.c_text import BANNER, FORMAT_OFF, any_switch
from sextic.reference import Curve
from sextic.reference.families import FAMILIES


def number(family: str) -> int:
    return list(FAMILIES).index(family)


def files(table: Sequence[Curve]) -> dict[str, str]:
    needs = choices = ""
    chain = "NULL"
    for name in FAMILIES:
        need, choice = f"SX_NEED_{name.upper()}", f"{name.upper()}_OR"
        needs += f"#define {need} ({any_switch(c for c in table if c.family == name)})\n"
        choices += f"""\
#if {need}
#include "families/{name}.h"
#define {choice}(f, member, other) (IS_OF(f, {number(name)}) ? {name}_family.member : other)
#else
#define {choice}(f, member, other) other
#endif

"""
    for name in reversed(FAMILIES):
        chain = f"{name.upper()}_OR(f, member, \\\n    {chain})"
    count = " + ".join(f"SX_NEED_{name.upper()}" for name in FAMILIES)
    text = f"""{BANNER}{FORMAT_OFF}#ifndef SX_GENERATED_FAMILIES_H
#define SX_GENERATED_FAMILIES_H

#include "families/family.h"

{needs}
#define IS_OF(f, number) ({count} == 1 || curve_of(f)->family == number)

{choices}/* A member of the struct family of the curve that f views. */
#define FAMILY(f, member) \\
    {chain}

#endif
"""
    return {"sw/firmware/src/generated/families.h": text}
