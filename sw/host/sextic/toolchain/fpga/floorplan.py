"""Fixes where the large profile's DSPs and register file go in an LFE5U-85F.

With 128 of the part's 156 DSPs in use, nextpnr scatters them and its router then barely advances.
Here each lane has half of the chip. A row of DSPs takes the diagonals that the adder tree joins
first, in the order of their weights, so products lie along the carry chains that add them.
"""

import re
from collections.abc import Sequence
from typing import Any

from sextic.errors import ToolError

_LIMB_BITS, _LIMBS = 16, 8

# The first column of each group of four DSPs or four block RAMs.
_GROUPS = (4, 13, 22, 31, 40, 49, 58, 69, 78, 87, 96, 105, 114)
_LANE_GROUPS = (_GROUPS[:6], _GROUPS[7:])
_DSPS_IN_GROUP = (0, 1, 4, 5)
# By |i - j| for the product of limbs i and j. The rows get 22, 22 and 20 products of a lane.
_DSP_ROWS = (58, 58, 34, 34, 10, 10, 10, 10)
# By read port: two of the adder, then two of the multiplier.
_RAM_ROWS = (82, 82, 70, 70)

Module = dict[str, Any]  # as in Yosys's JSON


def suits(profile: str, device: Sequence[str]) -> bool:
    return profile == "large" and "--85k" in device


def apply_floorplan(top: Module) -> None:
    sites = _multiplier_sites(top) | _register_sites(top)
    for name, site in sites.items():
        top["cells"][name]["attributes"]["BEL"] = site


def _multiplier_sites(top: Module) -> dict[str, str]:
    sites = {}
    for lane, groups in enumerate(_LANE_GROUPS):
        products = _products(top, lane)
        for row in set(_DSP_ROWS):
            free = [f"X{x + z}/Y{row}/MULT18_{z}" for x in groups for z in _DSPS_IN_GROUP]
            here = sorted((i + j, i, j) for i, j in products if _DSP_ROWS[abs(i - j)] == row)
            for (_, i, j), site in zip(here, free[(len(free) - len(here)) // 2 :], strict=False):
                sites[products[i, j]] = site
    return sites


def _products(top: Module, lane: int) -> dict[tuple[int, int], str]:
    """The cell that multiplies each pair of limbs, found by the lowest bits of its operands."""
    limb: dict[str, dict[int, int]] = {"x": {}, "y": {}}
    for name, net in top["netnames"].items():
        if match := re.search(rf"lanes_{lane}_tile\.io_([xy])$", name):
            limb[match[1]] = {net["bits"][i * _LIMB_BITS]: i for i in range(_LIMBS)}
    products = {}
    for name, cell in top["cells"].items():
        if cell["type"] == "MULT18X18D":
            a, b = cell["connections"]["A0"][0], cell["connections"]["B0"][0]
            for x, y in (a, b), (b, a):
                if x in limb["x"] and y in limb["y"]:
                    products[limb["x"][x], limb["y"][y]] = name
    _expect(len(products), _LIMBS**2, f"limb products in lane {lane}")
    return products


def _register_sites(top: Module) -> dict[str, str]:
    """The copies of one 18-bit slice share their write data and multiplexers, so also a column."""
    sites = {}
    for name in top["cells"]:
        if match := re.search(r"registers\.banks_([01])\.([0-3])\.([0-7])$", name):
            lane, port, part = map(int, match.groups())
            z = 2 * lane + port % 2
            sites[name] = f"X{_GROUPS[2 + part] + 2 * z}/Y{_RAM_ROWS[port]}/EBR{z}"
    _expect(len(sites), 2 * 4 * 8, "block RAMs in the register file")
    return sites


def _expect(found: int, wanted: int, what: str) -> None:
    if found != wanted:
        raise ToolError(f"The floorplan is for {wanted} {what}, and found {found}: see {__file__}")
