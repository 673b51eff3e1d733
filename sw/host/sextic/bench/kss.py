"""`make kss`: the KSS curves' operations, their other loops and splits, and their rivals."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sextic.bench import headline, kss_choices, security
from sextic.bench.figures import Measured, Rows
from sextic.bench.operations import OPERATIONS, Operation
from sextic.library import AcceleratorFailed
from sextic.reference import CURVES, Curve
from sextic.toolchain.progress import progress

STUDIED = tuple(kss_choices.SPLITS)
OPS = ("pairing", "g1_mul", "g2_mul", "gt_exp", "g1_validate", "g2_validate", "gt_validate")


class Build(NamedTuple):
    curve: str
    operations: dict[str, Operation]  # by the keys of their rows


def builds() -> Iterator[Build]:
    elsewhere = {subject.key for subject in headline.SUBJECTS}
    for curve in dict.fromkeys([*STUDIED, *security.RIVALS]):
        ops = OPS * (curve in STUDIED) + security.COMPARED * (curve in security.RIVALS)
        rows = {f"{curve} {op}": OPERATIONS[op] for op in ops}
        yield Build(curve, {key: each for key, each in rows.items() if key not in elsewhere})
        if curve in STUDIED:
            choices = kss_choices.operations(curve)
            yield Build(curve, {f"{curve} {each.name}, {each.label}": each for each in choices})


def _accelerated(curve: Curve, operation: Operation) -> int | None:
    try:
        return security.accelerated_cycles(curve, operation)
    except AcceleratorFailed as failure:
        if failure.name != "SX_ERR_ACCEL_TOO_SMALL":
            raise
        return None


def measure(builds: Iterable[Build]) -> Measured:
    software: Rows = {}
    accelerated: Rows = {}
    for name, operations in builds:
        with progress(f"Timing {name}"):
            costs = security.software_costs(CURVES[name], list(operations.values()))
            for (key, operation), cost in zip(operations.items(), costs, strict=True):
                counted = operation.name in security.COUNTED
                software[key] = cost._asdict() if counted else {"cycles": cost.cycles}
                accelerated[key] = {"cycles": _accelerated(CURVES[name], operation)}
    return {"kss_software": software, "kss_accelerated": accelerated}


def study() -> Measured:
    return measure(builds())
