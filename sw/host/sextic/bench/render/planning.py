"""The views of docs/studies/planning.md: waiting times, and an estimate of energy."""

import math
from typing import NamedTuple

from sextic.backends import cpu_hz
from sextic.bench.figures import Figures
from sextic.bench.render.views import View, mhz, milliseconds, tabled
from sextic.layout import Table

_FPGAS = {"ulx3s-85f": "LFE5U-85F", "orangecrab-25f": "LFE5U-25F"}
_LINKS = {"mmio": "memory-mapped", "spi": "over SPI"}
_CPU = "Cortex-M33 at 64 MHz"
_CONFIGURATION_SECONDS = 0.1  # an assumption, which the page states


def _waits(figures: Figures) -> Table:
    def cells(board: str, link: str) -> list[str]:
        bn, bls = (figures["devices"].rows[f"{board} {link} {c}"] for c in ("bn254n", "bls12_381"))
        cycles = [bn["setup_cycles"], bn["cycles"], bls["setup_cycles"], bls["cycles"]]
        cycles += [bls["verify_cycles"], bls["setup_cycles"] + bls["first_verify_cycles"]]
        times = (milliseconds(n, bn["clock_hz"], 2) for n in cycles)
        return [f"`{board}`, {_LINKS[link]}", mhz(bn["clock_hz"]), *times]

    heading = ["simulated, in ms", "processor", "bn254n: `sx_init`", "pairing"]
    heading += ["bls12_381: `sx_init`", "pairing", "BLS verification", "the same from boot"]
    return [heading, *(cells(board, link) for board in _FPGAS for link in _LINKS)]


def _watts(figures: Figures, part: str) -> float:
    row = figures["currents"].rows[part]
    return float(row["volts"] * row["milliamperes"] / 1000)


def _currents(figures: Figures) -> Table:
    table = [["part", "source", "supply", "current", "power"]]
    for part, row in figures["currents"].rows.items():
        values = f"{row['volts']} V", f"{row['milliamperes']} mA"
        table.append([part, row["source"], *values, f"{1000 * _watts(figures, part):.0f} mW"])
    return table


class Balance(NamedTuple):
    """Of an FPGA against software, for BLS verifications."""

    joules: float  # of one, while the FPGA is warm
    per_second: float  # from which one that stays on pays
    in_a_burst: int | None  # from which one that is switched on for them pays


def balance(software: float, cpu: float, fpga: float, warm: float, start: float) -> Balance:
    """From seconds of a verification, watts, and the seconds that the first one takes more."""
    saved = software * cpu - warm * (cpu + fpga)
    burst = math.ceil(start * (cpu + fpga) / saved) if saved > 0 else None
    return Balance(warm * (cpu + fpga), fpga / ((software - warm) * cpu), burst)


def _energy(figures: Figures) -> Table:
    software = figures["software"].rows["bls12_381 bls_verify"]["cycles"] / cpu_hz("m33")
    cpu = _watts(figures, _CPU)
    table = [
        ["one BLS verification", "estimate", "FPGA always on: saves from", "on for a burst: from"],
        ["software", f"{1000 * software * cpu:.1f} mJ", "", ""],
    ]
    for board, part in _FPGAS.items():
        row = figures["devices"].rows[f"{board} spi bls12_381"]
        warm = row["verify_cycles"] / row["clock_hz"]
        cold = (row["setup_cycles"] + row["first_verify_cycles"]) / row["clock_hz"]
        start = _CONFIGURATION_SECONDS + cold - warm
        joules, rate, burst = balance(software, cpu, _watts(figures, part), warm, start)
        often = f"{math.ceil(rate)} a second" if rate * warm < 1 else "never"
        many = f"{burst} in a row" if burst else "never"
        table.append([f"{part} over SPI", f"{1000 * joules:.1f} mJ or more", often, many])
    return table


VIEWS: dict[str, View] = {
    "waits": tabled(_waits),
    "currents": tabled(_currents, left=2),
    "energy": tabled(_energy),
}
