"""Fixes where the large profile's DSPs and register file go in an LFE5U-85F.

Left to itself, nextpnr scatters the 108 DSPs and its router then barely advances. Here each of the
three tiles has a row of DSPs, with the shared one in the middle. Along a row the products lie in
the order of their weights, so the terms of a sum are neighbours, and so are the tiles' digits. The
products of equal limbs lie in the centre, as they have no registers of their own for operands.
"""

import re
from collections.abc import Sequence
from typing import Any

from sextic.errors import ToolError

_PRODUCTS = 36  # in a tile
# The static placer packs the logic so tightly that the router stalls. This one leaves half free.
PLACER = ("--placer", "heap", "--placer-heap-beta", "0.5", "--placer-heap-timingweight", "20")
# At its end, the router tries again for the connections that are late.
ROUTER = ("--tmg-ripup",)

# The first column of each group of four DSPs or four block RAMs.
_GROUPS = (22, 31, 40, 49, 58, 69, 78, 87, 96)
_DSPS_IN_GROUP = (0, 1, 4, 5)
_DSP_ROWS = {"lane1": 10, "both": 34, "lane0": 58}
# By read port: two of the adder, then two of the multiplier.
_RAM_ROWS = (70, 70, 46, 46)

Module = dict[str, Any]  # as in Yosys's JSON


def suits(profile: str, device: Sequence[str]) -> bool:
    return profile == "large" and "--85k" in device


def apply_floorplan(top: Module) -> None:
    sites = _multiplier_sites(top) | _register_sites(top)
    for name, site in sites.items():
        top["cells"][name]["attributes"]["BEL"] = site


def _multiplier_sites(top: Module) -> dict[str, str]:
    sites: dict[str, str] = {}
    for tile, row in _DSP_ROWS.items():
        free = [f"X{x + z}/Y{row}/MULT18_{z}" for x in _GROUPS for z in _DSPS_IN_GROUP]
        products = _products(top, tile)
        crossed = sorted(((i, j) for i, j in products if i != j), key=lambda x: (sum(x), x))
        straight, half = sorted(products.keys() - crossed), len(crossed) // 2
        order = [*crossed[:half], *straight, *crossed[half:]]
        sites |= {products[limbs]: site for limbs, site in zip(order, free, strict=True)}
    return sites


def _products(top: Module, tile: str) -> dict[tuple[int, int], str]:
    """The DSP for each pair of limbs, found by the net of its lowest bit."""
    limbs = {}
    for name, net in top["netnames"].items():
        if match := re.search(rf"\.{tile}\.product_(\d)_(\d)$", name):
            limbs[net["bits"][0]] = int(match[1]), int(match[2])
    products = {
        limbs[cell["connections"]["P0"][0]]: name
        for name, cell in top["cells"].items()
        if cell["type"] == "MULT18X18D" and cell["connections"]["P0"][0] in limbs
    }
    _expect(len(products), _PRODUCTS, f"DSPs in the {tile} tile")
    return products


def _register_sites(top: Module) -> dict[str, str]:
    """The copies of one 18-bit slice share their write data and multiplexers, so also a column."""
    sites = {}
    for name in top["cells"]:
        if match := re.search(r"registers\.banks_([01])\.([0-3])\.([0-7])$", name):
            lane, port, part = map(int, match.groups())
            z = 2 * lane + port % 2
            sites[name] = f"X{_GROUPS[part] + 2 * z}/Y{_RAM_ROWS[port]}/EBR{z}"
    _expect(len(sites), 2 * 4 * 8, "block RAMs in the register file")
    return sites


def _expect(found: int, wanted: int, what: str) -> None:
    if found != wanted:
        raise ToolError(f"The floorplan is for {wanted} {what}, and found {found}: see {__file__}")
