"""The firmware on the CPU model and the RTL, with room for faults between them."""

import struct
from pathlib import Path

from sextic.accel import registers
from sextic.library import Library
from sextic.library.links import link_transport
from sextic.machine.bus import Response
from sextic.machine.model import ModelMachine
from sextic.machine.pins import PICOSECONDS, VerilatedPins
from sextic.machine.spi import SpiMaster
from sextic.machine.verilated import VerilatedAccelerator
from sextic.toolchain.firmware.library import Variant, m33_image
from support import frames

CURVE = "bn254n"
HOOKED = Variant(sources=[Path(__file__).with_name("fallback_hooks.c")], exports=["install_hooks"])
WAIT, LOCK = 0x800, 0x804
# The RTL sees no pause longer than this, so it does not idle through a pairing in software.
LONGEST_PAUSE = 20
NAP, NAPS = 500, 2000

# What a hung accelerator, one from before the checks, a later one and one of 224 bits would report.
BUSY = registers.STATUS["BUSY"].put()
UNCHECKED = registers.VERSION["MAJOR"].put(registers.VERSION_MAJOR)
NEXT_MAJOR = registers.VERSION["MAJOR"].put(registers.VERSION_MAJOR + 1)
NARROW = sum(
    registers.DATAPATH[name].put(value)
    for name, value in [("WORD_BITS", 32), ("MAX_WORDS", 7), ("REGISTERS", 128), ("MAX_TERMS", 3)]
)


class Rig:
    """A step is one bus access, or one SPI transfer. `strike` runs before step `strike_at`."""

    def __init__(self):
        self.steps, self.strike_at, self.strike = 0, None, None
        self.last_poll = None  # the step that last read STATUS
        self.cpu_cycle = self.cycle = 0
        self.events = []  # "lock", "unlock", "wait", "overslept", and "step" for each run of steps
        self.repair()
        self.machine = ModelMachine(m33_image(CURVE, HOOKED), self)
        self.window = self.machine.symbol("port_accelerator")
        self.transport = None

    def repair(self):
        self.floating = None  # the level of every data line, while nothing drives them
        self.forged = {}  # what reads of a register give instead
        self.wire = lambda out, exchange: exchange(out)
        self.flips = None  # the register whose next word on a mapped bus has a wrong bit

    def library(self, *, hooks=False, **options):
        """Another context. All of them share one transport."""

        def attach(context):
            self.transport = self.transport or self.make_transport(context)
            if hooks:
                self.machine.call("install_hooks", self.transport, self.window)
            return self.transport

        return Library(self.machine, CURVE, attach, **options)

    def transfer(self, cycle, offset, data):
        self.cycle += min(cycle - self.cpu_cycle, LONGEST_PAUSE)
        if offset == LOCK:
            self.events.append("lock" if data else "unlock")
            response = Response()
        elif offset == WAIT:
            self.events.append("wait")
            response = Response(registers.STATUS.offset not in self.forged and self.sleep())
        else:
            response = self.access(offset, data)
        self.cycle += response.cycles
        self.cpu_cycle = cycle + response.cycles
        return response

    def sleep(self):
        for _ in range(NAPS):
            if self.interrupt():
                return True
            self.cycle += NAP
        self.events.append("overslept")
        return False

    def step(self, offset):
        if offset == registers.STATUS.offset:
            self.last_poll = self.steps
        if self.events[-1:] != ["step"]:
            self.events.append("step")
        if self.steps == self.strike_at:
            self.strike(self)
        self.steps += 1

    def reset(self):
        self.rtl.reset()

    def close(self):
        self.rtl.close()


class MappedRig(Rig):
    def __init__(self, profile="large"):
        self.rtl = VerilatedAccelerator(profile)
        super().__init__()

    def make_transport(self, context):
        transport = self.machine.allocate(context.sizeof("sx_transport"))
        self.machine.call("sx_transport_mmio", transport, self.window)
        return transport

    def access(self, offset, data):
        self.step(offset)
        if self.floating is not None:
            return Response(0xFFFFFFFF * self.floating)
        if data is None and offset in self.forged:
            self.cycle -= LONGEST_PAUSE  # nor through a time-out
            return Response(self.forged[offset])
        if offset != self.flips:
            return self.rtl.transfer(self.cycle, offset, data)
        self.flips = None
        response = self.rtl.transfer(self.cycle, offset, None if data is None else data ^ 1)
        return response._replace(data=response.data ^ 1)

    def interrupt(self):
        status, enabled = registers.IRQ_STATUS.offset, registers.IRQ_ENABLE.offset
        read = self.rtl.transfer
        return read(self.cycle, status, None).data & read(self.cycle, enabled, None).data

    def upset(self):
        """Queues an illegal instruction, and gives it time to reach the decoder."""
        self.rtl.transfer(self.cycle, registers.COMMAND.offset, 0)
        self.cycle += LONGEST_PAUSE


class SpiRig(Rig):
    def __init__(self):
        self.rtl, self.master = VerilatedPins(), SpiMaster(self)
        super().__init__()
        self.master.memory = self.machine

    def make_transport(self, context):
        callback = self.machine.symbol("port_spi_transfer")
        return link_transport("sx_transport_spi", callback, self.window)(context)

    def access(self, offset, data):
        return self.master.transfer(0, offset, data)._replace(cycles=2)  # no pause at all

    def run_until(self, _time):
        return 0

    def spi(self, out):
        offset, count = frames.parse(out)[1]
        self.step(offset)
        if self.floating is not None:
            return bytes([0xFF * self.floating]) * len(out)
        if count and offset in self.forged:
            return answer(out, [self.forged[offset]] * count)
        return self.wire(out, self.rtl.spi)

    def interrupt(self):
        self.rtl.run_until(self.rtl.run_until(0) + NAP * PICOSECONDS // self.rtl.clock_hz)
        return self.rtl.irq

    def upset(self):
        """Slips an illegal instruction into the next frame, under good CRCs."""

        def wire(out, exchange):
            self.repair()
            writes, (offset, count) = frames.parse(out)
            writes = [(registers.COMMAND.offset, [0]), *writes]
            heard = exchange(frames.request(out[1], writes, (offset, count)) + bytes(8 + 4 * count))
            return answer(out, struct.unpack(f"<{count}I", heard[-4 - 4 * count : -4]))

        self.wire = wire


def answer(out, words):
    request = out[: -8 - 4 * len(words)]
    return bytes([frames.IDLE]) * (len(request) + 2) + frames.reply(request, words)


RIGS = {"mmio": MappedRig, "spi": SpiRig}
