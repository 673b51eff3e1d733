"""Builds and starts the library on a named backend."""

from os import PathLike
from pathlib import Path
from typing import Literal

from sextic.errors import InputError
from sextic.library import Library
from sextic.library.links import link_transport
from sextic.library.operands import instance
from sextic.library.uio import UioLibrary
from sextic.machine.model import CYCLE_LIMIT, ModelMachine
from sextic.machine.native import NativeMachine
from sextic.machine.pins import VerilatedPins
from sextic.machine.qemu import QemuMachine
from sextic.machine.spi import CPU_HZ, SpiMaster
from sextic.machine.verilated import VerilatedAccelerator
from sextic.reference import CURVES_OVER_FP2
from sextic.toolchain.boards import default_board
from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.firmware.library import STANDARD, Variant, m33_image, native_library

BACKENDS = ("native", "m33", "accel")
LINKS = ("mmio", "spi")
# How each backend's cycles come about.
FIGURES = {"m33": "modelled", "accel": "simulated"}

Secrets = Literal["refused", "on the CPU", "sent"]


def cpu_hz(backend: str, link: str | None = None, board: FpgaBoard | None = None) -> int:
    """A CPU shares the clock of a memory-mapped accelerator. Otherwise it is the nRF9160's."""
    mapped = backend == "accel" and link != "spi"
    return (board or default_board()).clock_hz if mapped else CPU_HZ


def usual_cycle_limit(curve: str) -> int:
    """On a KSS curve, one batch of signatures passes the limit of the others."""
    return CYCLE_LIMIT if curve in CURVES_OVER_FP2 else 10 * CYCLE_LIMIT


def open_library(
    backend: str,
    curve: str,
    *,
    port: str | PathLike[str] | None = None,
    link: str = "mmio",
    board: FpgaBoard | None = None,
    variant: Variant = STANDARD,
    trace: Path | None = None,
    cycle_limit: int | None = None,
    secrets: Secrets = "refused",
) -> Library:
    """The library on one of BACKENDS, or on "qemu", which the tests use. Close it after use.

    `port` is a UIO device, whose accelerator then takes the place of the simulated one.
    `secrets` says what becomes of operations on them over SPI.
    """
    instance(curve, str, "the curve's name")
    if port is not None:
        if backend != "accel":
            raise InputError(f"only the backend accel has a port, not {backend}")
        if trace or board or link != "mmio":
            raise InputError("a trace, a board and a link are for the models, not for a port")
        return UioLibrary(port, curve, variant)
    if trace and backend != "accel":
        raise InputError("only the backend accel has a waveform to trace")
    if link not in LINKS:
        raise InputError(f"there is no link {link}; choose from {', '.join(LINKS)}")
    if link != "mmio" and backend != "accel":
        raise InputError(f"only the backend accel has a link; add --backend accel to use {link}")
    if board and backend != "accel":
        raise InputError("only the backend accel has a board; add --backend accel")
    board = board or default_board()
    if link == "spi" and not board.has_spi_link:
        on_chip = board.own_firmware or board.has_soft_processor
        cause = ": its processor is on the same chip" if on_chip else ""
        raise InputError(f"{board.name} has no SPI link{cause}")
    cycle_limit = cycle_limit or usual_cycle_limit(curve)
    match backend:
        case "native":
            return Library(NativeMachine(native_library(variant)), curve)
        case "m33":
            return Library(ModelMachine(m33_image(curve, variant), None, cycle_limit), curve)
        case "accel" if link == "spi":
            image = m33_image(curve, variant)
            master = SpiMaster(VerilatedPins(board.profile, trace, board.clock_hz))
            master.memory = machine = ModelMachine(image, master, cycle_limit)
            spi = machine.symbol("port_spi_transfer"), machine.symbol("port_accelerator")
            transport = link_transport("sx_transport_spi", *spi)
            fallback, trusted = secrets == "on the CPU", secrets == "sent"
            return Library(machine, curve, transport, fallback=fallback, trust_link=trusted)
        case "accel":
            image = m33_image(curve, variant)
            machine = ModelMachine(image, VerilatedAccelerator(board.profile, trace), cycle_limit)
            return Library(machine, curve, machine.symbol("port_accelerator"))
        case "qemu":
            return Library(QemuMachine(m33_image(curve, variant, "mps2-an505")), curve)
    raise InputError(f"there is no backend {backend}; choose from {', '.join(BACKENDS)}")
