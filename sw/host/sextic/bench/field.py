"""Fp and the twist's field, which the library keeps private, through a build that has field.c."""

from collections.abc import Sequence
from typing import Literal, get_args

from sextic.library import Library, Out
from sextic.library.context import converted
from sextic.machine import Timed
from sextic.reference import Curve
from sextic.reference.fields import words_for
from sextic.toolchain.firmware.library import FIRMWARE, Variant

Verb = Literal["add", "mul", "invert", "invert_all", "sqrt"]
Element = tuple[int, ...]  # (c0,) or (c0, c1, ...)

_BENCH = FIRMWARE / "bench" / "field"
WITH_FIELDS = Variant(sources=(_BENCH / "field.c", _BENCH / "accel.c"), exports=("bench_field",))


def apply(
    library: Library, curve: Curve, verb: Verb, elements: Sequence[Element], repeats: int = 1
) -> Timed[list[Element]]:
    """The elements after `repeats` steps, each of which waits for the one before.

    "add" and "mul" take the second element into the first. The other verbs replace every element.
    """
    degree, width = len(elements[0]), 4 * words_for(curve.p)
    data = b"".join(part.to_bytes(width, "little") for element in elements for part in element)
    out, code = Out(len(data)), get_args(Verb).index(verb)
    cost = library.operate("bench_field", out, data, len(elements), degree, code, repeats)
    parts = [int.from_bytes(out.data[k : k + width], "little") for k in range(0, out.size, width)]
    results = [tuple(parts[k : k + degree]) for k in range(0, len(parts), degree)]
    return converted(cost, lambda _: results)
