"""The application on the CPU model, behind a pseudo-terminal. Its counter is the model's own."""

import os
import threading
from contextlib import contextmanager
from pathlib import Path

from sextic.machine.bus import Response
from sextic.machine.model import ModelMachine
from sextic.toolchain.firmware.application import APP
from sextic.toolchain.firmware.library import Variant, m33_image
from support.simulated import PATIENCE
from support.terminals import PROMPT, Terminal, pseudo_terminal

CPUID, CORTEX_M33_R0P4 = 0xE000ED00, 0x410FD214
SERIAL, CYCLES = 0xFF8, 0xFFC  # above the accelerator's registers
END = b"\x04"


class Peripherals:
    def __init__(self, line, accelerator):
        self.line, self.accelerator = line, accelerator

    def transfer(self, cycle, offset, data):
        if offset < SERIAL:
            return self.accelerator.transfer(cycle, offset, data)
        if offset == CYCLES:
            return Response(cycle & 0xFFFFFFFF)
        if data is not None:
            os.write(self.line, bytes([data]))
            return Response()
        key = os.read(self.line, 1)
        return Response(0xFFFFFFFF if key == END else key[0])


@contextmanager
def modelled_board(machine_type=ModelMachine, accelerator=None):
    """Gives the port, and the machine. Its one curve is bn254n."""
    sources = [*sorted(APP.glob("*.c")), Path(__file__).with_suffix(".c")]
    image = m33_image("bn254n", Variant(sources=sources, only=["board_main"]))
    with pseudo_terminal() as (board, host):
        machine = machine_type(image, Peripherals(board, accelerator), 1 << 60)
        machine.write(CPUID, CORTEX_M33_R0P4.to_bytes(4, "little"))
        call = ["board_main", bool(accelerator)]
        thread = threading.Thread(target=machine.call, args=call, daemon=True)
        thread.start()
        try:
            Terminal(host).read_until(PROMPT, PATIENCE)
            yield os.ttyname(host), machine
        finally:
            os.write(host, END)
            thread.join(PATIENCE)
