"""What an operation costs: in cycles where the machine counts them, and otherwise in seconds."""

import timeit
from typing import NamedTuple

from sextic.bench.operations import Call, Operation
from sextic.library import Library
from sextic.reference import Curve

_HOST_RUNS = 15


class Cycles(NamedTuple):
    steady: int
    first_use: int  # what the first call after sx_init takes on top, to store its routines


def cycles(operation: Operation, library: Library, curve: Curve, *, records: bool) -> Cycles:
    """`records` says that the library has an accelerator, and so a first call that is slower."""
    call, overhead = _calls(operation, library, curve)
    if records:
        library.restart()  # making the operands may have recorded the same routines
    first = call().cycles or 0
    steady = (call().cycles or 0) if records else first
    net = steady - ((overhead().cycles or 0) if overhead else 0)
    return Cycles(round(net / operation.count), max(0, first - steady))


def seconds(operation: Operation, library: Library, curve: Curve) -> float:
    """The best of several runs by this machine's clock, the Python wrapper included."""
    call, overhead = (
        min(timeit.repeat(step, number=1, repeat=_HOST_RUNS)) if step else 0.0
        for step in _calls(operation, library, curve)
    )
    return max(0.0, call - overhead) / operation.count


def _calls(operation: Operation, library: Library, curve: Curve) -> tuple[Call, Call | None]:
    overhead = operation.overhead(library, curve) if operation.overhead else None
    return operation.prepare(library, curve), overhead
