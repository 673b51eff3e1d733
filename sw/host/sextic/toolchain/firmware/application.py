"""Builds the application for the boards that run it without an operating system."""

from collections.abc import Sequence
from pathlib import Path

from sextic.toolchain.boards import firmware_targets
from sextic.toolchain.boards.description import BareMetalTarget
from sextic.toolchain.cache import digest
from sextic.toolchain.firmware.library import FIRMWARE, PORTS, Variant, m33_image

APP = FIRMWARE / "app"
DEFAULT_CURVES = ("bn254n", "alt_bn128", "bls12_381")


def application_image(board: str, curves: Sequence[str] = DEFAULT_CURVES) -> Path:
    """An ELF for the board that has that folder under boards/."""
    (target,) = (
        target
        for target in firmware_targets().values()
        if isinstance(target, BareMetalTarget) and target.board == board
    )
    return m33_image(None, application(PORTS / target.port, curves), target.memory_map)


def application(port: Path, curves: Sequence[str]) -> Variant:
    """`port` is the folder of what the board supplies."""
    shared = [APP, PORTS / "bare-metal"]
    defines = ["PORT_APPLICATION", f'APP_BUILD="{digest([FIRMWARE], curves)}"']
    return Variant(
        defines=[*defines, *(f"SX_WITH_{curve.upper()}=1" for curve in curves)],
        sources=[file for folder in [*shared, port] for file in sorted(folder.glob("*.[cS]"))],
        only=["main"],
        flags=[f"-I{folder}" for folder in shared],
    )
