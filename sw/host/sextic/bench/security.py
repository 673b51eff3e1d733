"""The curves of 128-bit security side by side, in operations of Fp and in cycles."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from sextic.backends import FIGURES, open_library
from sextic.bench import timing
from sextic.bench.operations import OPERATIONS
from sextic.library import Library
from sextic.machine.model import ModelMachine
from sextic.reference import Curve
from sextic.toolchain.firmware.library import STANDARD, Variant, m33_image
from sextic.toolchain.progress import progress

# Khandaker 2019: products and squarings in Fp, and inversions, of an affine Miller loop.
PUBLISHED = {"bn462": (11_114, 125), "bls12_461": (7_202, 80), "kss16_339": (7_209, 43)}
NOTES = """\
Counts are calls to the Cortex-M33's kernels. A product is a multiplication or squaring in Fp, and
several may share one reduction. Published counts are Khandaker's (2019), for affine loops.
m33 cycles are modelled and accel cycles simulated. Neither was measured on a board."""

_COMPARED = ("miller_loop", "final_exp", "pairing", "g1_mul", "g2_mul", "gt_exp")
_KERNELS = {"products": r"sx_(mul|mac)_\d+", "reductions": r"sx_reduce_\d+"}
_KERNELS["inversions"] = "sx_mod_invert"


class Cost(NamedTuple):
    """Of one operation in software."""

    cycles: int
    products: int
    reductions: int
    inversions: int


def software_costs(curve: Curve, names: Sequence[str], variant: Variant = STANDARD) -> list[Cost]:
    machine, costs = ModelMachine(m33_image(curve.name, variant)), []
    with closing(Library(machine, curve.name)) as library:
        for name in names:
            call = OPERATIONS[name].prepare(library, curve)
            machine.take_profile()
            cycles, profile = call().cycles or 0, machine.take_profile()
            counts = {
                key: sum(cost.entries for cost in profile if re.fullmatch(pattern, cost.name))
                for key, pattern in _KERNELS.items()
            }
            costs.append(Cost(cycles, **counts))
    return costs


def accelerated_cycles(
    curve: Curve, names: Sequence[str], variant: Variant = STANDARD
) -> list[int]:
    with closing(open_library("accel", curve.name, variant=variant)) as library:
        return [timing.cycles(OPERATIONS[n], library, curve, records=True).steady for n in names]


@dataclass(frozen=True)
class Result:
    curve: str
    software: list[Cost]
    accelerated: list[int]  # empty if not measured

    def rows(self) -> Iterator[dict[str, object]]:
        """As `sextic bench --json` prints them."""

        def row(name: str, backend: str) -> dict[str, object]:
            return {"curve": self.curve, "op": name, "backend": backend, "figure": FIGURES[backend]}

        published = dict(
            zip(("published_products", "published_inversions"), PUBLISHED[self.curve], strict=True)
        )
        for name, cost in zip(_COMPARED, self.software, strict=True):
            yield row(name, "m33") | cost._asdict() | (published if name == "miller_loop" else {})
        for name, cycles in zip(_COMPARED, self.accelerated, strict=False):
            yield row(name, "accel") | {"cycles": cycles}


def measure(curve: Curve, accelerator: bool) -> Result:
    with progress(f"Timing {curve.name}"):
        software = software_costs(curve, _COMPARED)
        return Result(
            curve.name, software, accelerated_cycles(curve, _COMPARED) if accelerator else []
        )


def table(results: Sequence[Result]) -> list[list[str]]:
    rows: list[tuple[str, list[int]]] = []
    for index, name in enumerate(_COMPARED):
        label, costs = OPERATIONS[name].label, [result.software[index] for result in results]
        if name in ("miller_loop", "final_exp"):
            rows += [(f"{label}: Fp {key}", [getattr(c, key) for c in costs]) for key in _KERNELS]
        if name == "miller_loop":
            for k, key in enumerate(("products", "inversions")):
                rows.append((f"{label}: published {key}", [PUBLISHED[r.curve][k] for r in results]))
        rows.append((f"{label}: m33 cycles", [cost.cycles for cost in costs]))
        if results[0].accelerated:
            rows.append((f"{label}: accel cycles", [r.accelerated[index] for r in results]))
    heading = ["", *(result.curve for result in results)]
    return [heading, *([label, *(f"{value:,}" for value in values)] for label, values in rows)]
