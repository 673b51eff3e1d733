"""`make kss`: the KSS curves' operations, their other loops and splits, and their rivals."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sextic.bench import headline, security
from sextic.bench.figures import Measured, Rows
from sextic.library import AcceleratorFailed
from sextic.reference import CURVES, Curve
from sextic.toolchain.firmware.library import STANDARD, Variant
from sextic.toolchain.progress import progress


class Choice(NamedTuple):
    """One build, which tries a Miller loop and a split at once."""

    loop: str
    split: str
    defines: tuple[str, ...]

    @property
    def variant(self) -> Variant:
        return Variant(
            defines=(f"SX_KSS_LOOP=SX_{self.loop.upper().replace('-', '_')}_LOOP", *self.defines)
        )


CHOICES = {
    "kss16_339": [
        Choice("projective", "2 parts, by p^4", ("SX_KSS16_PARTS=2",)),
        Choice("sparse", "4 parts, by p^2", ("SX_KSS16_PARTS=4",)),
        Choice("pseudo-sparse", "8 parts, by p", ("SX_KSS16_PARTS=8",)),
    ],
    "kss18_508": [
        Choice("projective", "6 parts, by u", ("SX_KSS18_BASE_U=1",)),
        Choice("sparse", "", ()),
        Choice("pseudo-sparse", "6 parts, by p", ("SX_KSS18_BASE_U=0",)),
    ],
}
OPS = ("pairing", "g1_mul", "g2_mul", "gt_exp", "g1_validate", "g2_validate", "gt_validate")


class Build(NamedTuple):
    curve: str
    variant: Variant
    keys: dict[str, str]  # of the row of each operation that is timed on it


def builds() -> Iterator[Build]:
    elsewhere = {subject.key for subject in headline.SUBJECTS}
    for curve in dict.fromkeys([*CHOICES, *security.RIVALS]):
        ops = OPS * (curve in CHOICES) + security.COMPARED * (curve in security.RIVALS)
        keys = {op: f"{curve} {op}" for op in ops}
        yield Build(curve, STANDARD, {op: key for op, key in keys.items() if key not in elsewhere})
        for choice in CHOICES.get(curve, ()):
            ways = {"miller_loop": choice.loop, "g2_mul": choice.split, "gt_exp": choice.split}
            keys = {op: f"{curve} {op}, {way}" for op, way in ways.items() if way}
            yield Build(curve, choice.variant, keys)


def _accelerated(curve: Curve, name: str, variant: Variant) -> int | None:
    try:
        return security.accelerated_cycles(curve, [name], variant)[0]
    except AcceleratorFailed as failure:
        if failure.name != "SX_ERR_ACCEL_TOO_SMALL":
            raise
        return None


def measure(builds: Iterable[Build]) -> Measured:
    software: Rows = {}
    accelerated: Rows = {}
    for name, variant, keys in builds:
        with progress(f"Timing {name}"):
            costs = security.software_costs(CURVES[name], list(keys), variant)
            for (op, key), cost in zip(keys.items(), costs, strict=True):
                software[key] = (
                    cost._asdict() if op in security.COUNTED else {"cycles": cost.cycles}
                )
                accelerated[key] = {"cycles": _accelerated(CURVES[name], op, variant)}
    return {"kss_software": software, "kss_accelerated": accelerated}


def study() -> Measured:
    return measure(builds())
