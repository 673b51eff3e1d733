"""The bus traffic of one pairing, as steps for hw/sim/replay/replay.vh, which defines them."""

from contextlib import closing
from typing import NamedTuple

from sextic.accel.registers import OUTPUT, STATUS, TICKET
from sextic.backends import open_library
from sextic.errors import DeviceError
from sextic.ip.block import NOTICE
from sextic.library import Library
from sextic.machine.bus import BusDevice, Response
from sextic.machine.model import ModelMachine
from sextic.machine.verilated import VerilatedAccelerator
from sextic.reference import CURVES, Curve, Gt
from sextic.reference.sample import sample_points
from sextic.toolchain.firmware.library import m33_image

CURVE = "bn254n"  # which every profile has room for


class Step(NamedTuple):
    kind: str
    offset: int
    word: int

    def __str__(self) -> str:
        return f"{self.kind} {self.offset:03x} {self.word:08x}"


class _Recorder:
    """Notes what passes on a bus, in a form that does not depend on the bus's speed."""

    def __init__(self, device: BusDevice) -> None:
        self._device = device
        self._first_ticket = 0
        self.steps: list[Step] = []

    def transfer(self, cycle: int, offset: int, data: int | None) -> Response:
        response = self._device.transfer(cycle, offset, data)
        word = response.data
        if data is not None:
            self.steps.append(Step("w", offset, data))
        elif offset == STATUS.offset:
            if self.steps and self.steps[-1].kind == "s":  # only the last poll matters
                self.steps.pop()
            self.steps.append(Step("s", offset, word))
        elif offset == TICKET.offset and word:
            self._first_ticket = self._first_ticket or word
            self.steps.append(Step("t", offset, (word - self._first_ticket) % 2**32))
        else:
            self.steps.append(Step("r", offset, word))
        return response

    def close(self) -> None:
        self._device.close()


def text(profile: str) -> str:
    """Runs the firmware on the CPU model against the RTL of that profile."""
    curve = CURVES[CURVE]
    p, q = sample_points(curve)
    with closing(open_library("m33", CURVE)) as software:  # to keep their checks off the bus
        pair = software.g1(p).value, software.g2(q).value
    bus = _Recorder(VerilatedAccelerator(profile))
    machine = ModelMachine(m33_image(CURVE), bus)
    with closing(Library(machine, CURVE, machine.symbol("port_accelerator"))) as library:
        set_up = len(bus.steps)
        library.pairing([pair])

    expected = _bus_words(curve, curve.pairing(p, q))
    outputs = [k for k, step in enumerate(bus.steps) if step.offset == OUTPUT.offset]
    result = outputs[-len(expected) :]
    if [bus.steps[k].word for k in result] != expected:
        raise DeviceError(f"the pairing of the profile {profile} is not the reference model's")
    headings = {
        0: f"# {NOTICE}\n# sx_init for {CURVE}, on the profile {profile}\n",
        set_up: "# sx_pairing, of the points of `sextic compare`\n",
        result[0]: "# Its value. The reads at 04c are the words that the reference model gives.\n",
    }
    steps = [*bus.steps, Step("e", 0, 0)]
    return "".join(f"{headings.get(k, '')}{step}\n" for k, step in enumerate(steps))


def _bus_words(curve: Curve, value: Gt) -> list[int]:
    return [x >> bit & 0xFFFFFFFF for x in value for bit in range(0, 8 * curve.field_bytes, 32)]
