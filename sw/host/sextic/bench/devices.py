"""One pairing, and a BLS verification, on a simulated board over one of its links."""

from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple

from sextic.accel import registers
from sextic.backends import cpu_hz, open_library
from sextic.bench import timing
from sextic.bench.figures import Measured, Row
from sextic.bench.operations import OPERATIONS
from sextic.errors import DeviceError
from sextic.library import Library
from sextic.machine.bus import Response
from sextic.machine.image import Image
from sextic.machine.tangnano import TangNanoMachine
from sextic.machine.verilated import VerilatedAccelerator
from sextic.reference import CURVES, Curve, Gt
from sextic.reference.sample import sample_points
from sextic.toolchain.boards import board_named
from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.firmware.tangnano import firmware_image
from sextic.toolchain.progress import progress

# Those that the manual gives: a board, a link and a curve.
CASES = (
    "ulx3s-85f spi bn254n",
    "ulx3s-85f spi bls12_381",
    "ulx3s-85f mmio bn254n",
    "ulx3s-85f mmio bls12_381",
    "orangecrab-25f mmio bn254n",
    "orangecrab-25f spi bn254n",
    "orangecrab-25f mmio bls12_381",
    "orangecrab-25f spi bls12_381",
    "tangnano4k mmio bn254n",
)


class Pairing(NamedTuple):
    """Of the curve's `sample_points`."""

    gt: Gt
    cycles: dict[str, int]  # by the keys of `sextic compare --json`
    stack_bytes: int


def pair(library: Library, curve: Curve) -> Pairing:
    p, q = sample_points(curve)
    g1, g2 = library.g1(p), library.g2(q)
    pairing = library.pairing([(g1.value, g2.value)])
    cycles = {
        "cycles": pairing.cycles or 0,
        "setup_cycles": library.setup.cycles or 0,
        "validation_cycles": (g1.cycles or 0) + (g2.cycles or 0),
    }
    return Pairing(library.gt.integers(pairing.value) or (), cycles, pairing.stack_bytes or 0)


def printed_by(machine: TangNanoMachine, board: FpgaBoard) -> Pairing:
    """What a board's own firmware says of its pairing."""
    report = machine.report()
    if not report.value:
        raise DeviceError(f"the firmware of {board.name} says {report.verdict}")
    steps = {"cycles": "pairing", "setup_cycles": "set-up", "validation_cycles": "validation"}
    cycles = {key: report.cycles[step] for key, step in steps.items()}
    return Pairing(report.value, cycles, machine.start_up.stack_bytes or 0)


def measure(cases: Iterable[str]) -> Measured:
    return {"devices": {case: _row(*case.split()) for case in cases}}


def _row(board_name: str, link: str, curve_name: str) -> Row:
    board, curve = board_named(board_name), CURVES[curve_name]
    with progress(f"Pairing on {board.name}"):
        if board.own_firmware:
            pairing, more = _on_its_own_processor(board, curve)
        else:
            with closing(open_library("accel", curve.name, link=link, board=board)) as library:
                pairing, more = pair(library, curve), _verification(library, curve)
        if pairing.gt != curve.pairing(*sample_points(curve)):
            raise DeviceError(f"the pairing on {board.name} differs from the reference")
    return {"clock_hz": cpu_hz("accel", link, board), **pairing.cycles, **more}


def _verification(library: Library, curve: Curve) -> Row:
    if curve.name != "bls12_381":
        return {}
    cost = timing.cycles(OPERATIONS["bls_verify"], library, curve, records=True)
    return {"verify_cycles": cost.steady, "first_verify_cycles": cost.steady + cost.first_use}


class _Watched(VerilatedAccelerator):
    """Notes its busy cycles and the instructions that it has had, at each call of `mark`."""

    def __init__(self, profile: str) -> None:
        super().__init__(profile)
        self.watch(["accelerator.busy"])
        self.marks: list[tuple[int, int]] = []
        self._instructions = 0

    def transfer(self, cycle: int, offset: int, data: int | None) -> Response:
        self._instructions += offset == registers.COMMAND.offset
        return super().transfer(cycle, offset, data)

    def mark(self) -> None:
        self.marks.append((self.counts()[1], self._instructions))


def _on_its_own_processor(board: FpgaBoard, curve: Curve) -> tuple[Pairing, Row]:
    elf = firmware_image(board, curve)
    with closing(_Watched(board.profile)) as accelerator:
        machine = TangNanoMachine(elf, accelerator, on_timer=accelerator.mark)
    pairing, image = printed_by(machine, board), Image(elf)
    # The pairing is the last step that the firmware times.
    busy, sent = (after - before for before, after in zip(*accelerator.marks[-2:], strict=True))
    variables = image.symbol("port_free_start") - image.symbol("port_stack_top")
    return pairing, {
        "busy_cycles": busy,
        "instructions": sent,
        "flash": max(address + len(contents) for address, contents in image.flash_contents),
        "ram": variables + pairing.stack_bytes,
    }
