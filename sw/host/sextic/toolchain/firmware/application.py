"""Builds the application for the boards that run it without an operating system."""

from collections.abc import Sequence
from pathlib import Path

from sextic.toolchain.cache import digest
from sextic.toolchain.firmware.library import FIRMWARE, Board, Variant, m33_image

APP = FIRMWARE / "app"
PORTS = FIRMWARE / "ports"
DEFAULT_CURVES = ("bn254n", "alt_bn128", "bls12_381")
_MEMORY_MAPS: dict[str, Board] = {"nrf9160dk": "nrf9160", "mps2-an505": "mps2-an505"}


def application_image(board: str, curves: Sequence[str] = DEFAULT_CURVES) -> Path:
    """An ELF for the board that has that folder under ports/."""
    shared = [APP, PORTS / "bare-metal"]
    defines = ["PORT_APPLICATION", f'APP_BUILD="{digest([FIRMWARE], curves)}"']
    variant = Variant(
        defines=[*defines, *(f"SX_WITH_{curve.upper()}=1" for curve in curves)],
        sources=[
            file for folder in [*shared, PORTS / board] for file in sorted(folder.glob("*.c"))
        ],
        only=["main"],
        flags=[f"-I{folder}" for folder in shared],
    )
    return m33_image(None, variant, _MEMORY_MAPS[board])
