"""The accelerator's RTL behind its SPI and UART pins."""

import ctypes
from ctypes import c_char_p, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from sextic.errors import DeviceError
from sextic.machine.waveform import Waveform, waveform_format
from sextic.toolchain.boards import default_board
from sextic.toolchain.fpga.harness import pins_library

SPI_HZ = 8_000_000
BAUD = 1_000_000
PICOSECONDS = 10**12


class VerilatedPins:
    """Runs hw/sim/pins.cpp. Time is in picoseconds, and passes only within these calls."""

    def __init__(
        self, profile: str = "large", trace: Path | None = None, clock_hz: int | None = None
    ) -> None:
        self.clock_hz = clock_hz or default_board().clock_hz
        library = pins_library(profile, waveform_format(trace) if trace else None)
        self._harness = harness = ctypes.CDLL(str(library))
        harness.pins_open.restype = c_void_p
        harness.pins_run_until.restype = c_uint64
        harness.pins_uart_receive.restype = c_size_t
        self._waveform = Waveform(trace)
        name = c_char_p(self._waveform.name)
        self._handle = c_void_p(harness.pins_open(self.clock_hz, SPI_HZ, BAUD, name))

    def run_until(self, time: int) -> int:
        """Returns the time, which is later if that one had already passed."""
        return int(self._call("run_until", c_uint64(time)))

    @property
    def irq(self) -> bool:
        return bool(self._call("irq"))

    def spi(self, out: bytes) -> bytes:
        """One transfer under chip select."""
        self.select(True)
        received = self.shift(out)
        self.select(False)
        return received

    def select(self, selected: bool) -> None:
        self._call("spi_select", selected)

    def shift(self, out: bytes) -> bytes:
        received = ctypes.create_string_buffer(len(out))
        self._call("spi_shift", out, received, c_size_t(len(out)))
        return received.raw

    def uart_send(self, data: bytes) -> None:
        self._call("uart_send", data, c_size_t(len(data)))

    def uart_receive(self, most: int = 4096) -> bytes:
        """What the FPGA has sent by the time that its line rests."""
        received = ctypes.create_string_buffer(most)
        count = self._call("uart_receive", received, c_size_t(most))
        return received.raw[:count]

    def reset(self) -> None:
        self._call("reset")

    def close(self) -> None:
        if self._handle:
            self._harness.pins_close(self._handle)
            self._handle = c_void_p()
            self._waveform.close()

    def _call(self, name: str, *arguments: object) -> Any:
        if not self._handle:
            raise DeviceError("the accelerator's simulation is closed")
        self._waveform.check()
        return getattr(self._harness, f"pins_{name}")(self._handle, *arguments)
