"""The accelerator's RTL as a device on the CPU model's bus."""

import ctypes
from collections.abc import Sequence
from ctypes import c_bool, c_char_p, c_int, c_uint32, c_uint64, c_void_p
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sextic.errors import DeviceError, InputError
from sextic.machine.bus import Response
from sextic.machine.waveform import Waveform, waveform_format
from sextic.toolchain.fpga.harness import harness_library


class _Transfer(ctypes.Structure):
    _fields_ = (("data", c_uint32), ("cycles", c_uint32), ("error", c_bool), ("hung", c_bool))


class Memory(NamedTuple):
    number: int
    words: int
    bits: int  # in a word, with its parity


class VerilatedAccelerator:
    """Runs hw/sim/harness.cpp. `trace` names a .fst or .vcd waveform to write."""

    def __init__(self, profile: str = "large", trace: Path | None = None) -> None:
        waveform = waveform_format(trace) if trace else None
        self._harness = harness = ctypes.CDLL(str(harness_library(profile, waveform)))
        harness.harness_open.restype = c_void_p
        harness.harness_open.argtypes = (c_char_p,)
        harness.harness_transfer.restype = _Transfer
        harness.harness_transfer.argtypes = (c_void_p, c_uint64, c_uint32, c_int, c_uint32)
        self._watched = 0
        self._waveform = Waveform(trace)
        self._handle = c_void_p(harness.harness_open(self._waveform.name))

    def transfer(self, cycle: int, offset: int, data: int | None) -> Response:
        done = self._harness.harness_transfer(
            self._open_handle(), cycle, offset, data is not None, data or 0
        )
        if done.hung:
            raise DeviceError(f"the accelerator never finished an access at offset {offset:#05x}")
        return Response(done.data, done.cycles, done.error)

    def watch(self, signals: Sequence[str]) -> None:
        """Starts counting cycles by the values of one-bit signals, given by path below the top."""
        for path in signals:
            scope, name = f"TOP.SexticApb3.{path}".encode().rsplit(b".", 1)
            if not self._harness.harness_watch(self._open_handle(), scope, name) & 0xFF:
                raise DeviceError(f"the simulation does not show the signal {path}")
        self._watched += len(signals)

    def counts(self) -> list[int]:
        """Cycles so far in each combination of those signals, with the first as the lowest bit."""
        self._harness.harness_counts.restype = ctypes.POINTER(c_uint64)
        return list(self._harness.harness_counts(self._open_handle())[: 1 << self._watched])

    @cached_property
    def memories(self) -> dict[str, Memory]:
        """By their paths below the accelerator."""
        describe, shape = self._harness.harness_memory, (c_uint32 * 2)()
        describe.restype = c_char_p
        found: dict[str, Memory] = {}
        while path := describe(self._open_handle(), len(found), shape):
            found[path.decode().partition(".accelerator.")[2]] = Memory(len(found), *shape)
        return found

    def flip(self, path: str, word: int | None, bit: int) -> None:
        """Flips a bit of a memory. With no `word`, it waits for the next one that changes."""
        memory = self.memories[path]
        if not (0 <= (word or 0) < memory.words and 0 <= bit < memory.bits):
            raise InputError(f"{path} has no bit {bit} in word {word}")
        if word is None:
            self._harness.harness_flip_next(self._open_handle(), memory.number, bit)
        else:
            self._harness.harness_flip(self._open_handle(), memory.number, word, bit)

    def call_off(self) -> bool:
        """Drops a flip that still waits for its word, and says whether there was one."""
        return bool(self._harness.harness_call_off(self._open_handle()) & 0xFF)

    def reset(self) -> None:
        """Resets the RTL between two cycles of the CPU's time line."""
        self._harness.harness_reset(self._open_handle())

    def close(self) -> None:
        if self._handle:
            self._harness.harness_close(self._handle)
            self._handle = c_void_p()
            self._waveform.close()

    def _open_handle(self) -> c_void_p:
        if not self._handle:
            raise DeviceError("the accelerator's simulation is closed")
        self._waveform.check()
        return self._handle
