"""What a verifier answers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sextic.library import Library, Refused
from sextic.machine import Timed
from sextic.protocols.costs import Meter

__all__ = ["Verdict"]

# Faults of the call, which say nothing about a signature.
_MISUSE = {"ARGUMENT", "WRONG_CURVE", "LENGTH", "EMPTY", "SCHEME", "BEACON", "UNPROVEN_KEY"}


@dataclass(frozen=True)
class Verdict(Timed[bool]):
    """True only if valid. Otherwise `status` is like "SX_ERR_SIGNATURE", and `reason` words it."""

    status: str = "SX_OK"
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.value


def judge(library: Library, steps: Callable[[Meter], Timed[int]]) -> Verdict:
    """`steps` ends with the C verifier's call. A refusal on the way counts as a rejection too."""
    meter, status, reason = Meter(), "SX_OK", None
    try:
        library.succeeded(meter(steps(meter)))
    except Refused as refusal:
        if refusal.name.removeprefix("SX_ERR_") in _MISUSE:
            raise
        status, reason = refusal.name, str(refusal)
    cost = meter.total(None)
    return Verdict(status == "SX_OK", cost.cycles, cost.stack_bytes, status, reason)


@contextmanager
def reworded(status: str, text: str) -> Iterator[None]:
    """For a refusal whose way out differs between C, Python and the command."""
    try:
        yield
    except Refused as refusal:
        if refusal.name != status:
            raise
        raise Refused(text, status) from None


def verdict(library: Library, result: Timed[int], rejection: str) -> Verdict:
    """For a C verifier that has one status for a rejection. Any other failure is raised."""
    if library.succeeded(result.value, unless=rejection):
        return Verdict(True, result.cycles, result.stack_bytes)
    reason = str(library.refusal(rejection))
    return Verdict(False, result.cycles, result.stack_bytes, rejection, reason)
