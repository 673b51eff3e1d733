"""Rewrites the figures of docs/kss.md, which lie between its two markers."""

import sys
from typing import NamedTuple

from sextic.bench import pages, security
from sextic.bench.operations import OPERATIONS
from sextic.errors import exit_status_of
from sextic.library import AcceleratorFailed
from sextic.reference import CURVES, Curve
from sextic.toolchain.firmware.library import Variant
from sextic.toolchain.paths import ROOT

PAGE = ROOT / "docs" / "kss.md"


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
_TIMED = ("miller_loop", "g2_mul", "gt_exp")
_HEADLINE = ("pairing", "g1_mul", "g2_mul", "gt_exp", "g1_validate", "g2_validate", "gt_validate")


def _cells(*values: int | None) -> list[str]:
    return ["too few registers" if value is None else f"{value:,}" for value in values]


def _accelerated(curve: Curve, name: str, variant: Variant) -> int | None:
    try:
        return security.accelerated_cycles(curve, [name], variant)[0]
    except AcceleratorFailed as failure:
        if failure.name != "SX_ERR_ACCEL_TOO_SMALL":
            raise
        return None


def figures() -> str:
    headline = [["default build", *(f"{n} {b}" for n in CHOICES for b in ("m33", "accel"))]]
    loops = [["Miller loop", "products", "reductions", "inversions", "m33", "accel"]]
    splits = [["split", "G2 m33", "G2 accel", "GT m33", "GT accel"]]
    columns: list[list[int]] = []
    for name, choices in CHOICES.items():
        curve = CURVES[name]
        columns.append([cost.cycles for cost in security.software_costs(curve, _HEADLINE)])
        columns.append(security.accelerated_cycles(curve, _HEADLINE))
        for choice in choices:
            timed = _TIMED if choice.split else _TIMED[:1]
            loop, *soft = security.software_costs(curve, timed, choice.variant)
            accel = [_accelerated(curve, op, choice.variant) for op in timed]
            loops.append([f"{name}, {choice.loop}", *_cells(*loop[1:], loop.cycles, accel[0])])
            if choice.split:
                cycles = _cells(soft[0].cycles, accel[1], soft[1].cycles, accel[2])
                splits.append([f"{name}, {choice.split}", *cycles])
    for name, *cycles_of in zip(_HEADLINE, *columns, strict=True):
        headline.append([OPERATIONS[name].label, *_cells(*cycles_of)])
    rivals = security.table([security.measure(CURVES[name], True) for name in security.PUBLISHED])
    return "\n\n".join(map(pages.markdown, (headline, loops, splits, rivals)))


def main() -> None:
    text = figures()  # before the page is read, as it takes minutes
    PAGE.write_text(pages.with_figures(PAGE.read_text(), text))


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
