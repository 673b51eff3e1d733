"""Counts the cycles of the code that Unicorn runs, with the block hook of clock.c."""

import ctypes
import functools
from collections.abc import Iterator
from ctypes import c_uint8, c_uint32, c_uint64, c_void_p
from importlib.metadata import version
from pathlib import Path
from typing import Any

import unicorn
from unicorn.unicorn_py3.unicorn import Uc, UcError, uclib

from sextic.errors import DeviceError
from sextic.machine import cycle_table
from sextic.machine.image import Image
from sextic.toolchain import cached, run
from sextic.toolchain.firmware.library import C_FLAGS

MOST_REGIONS = 8  # of code

_OVER_LIMIT = 1
_MOST_CACHE_LINES = 256


class _Slot(ctypes.Structure):
    _fields_ = (
        ("spent", c_uint64),
        ("visits", c_uint64),
        ("before", c_uint32),
        ("moved", c_uint32),
        ("size", c_uint8),
        ("taken_cycles", c_uint8),
        ("always_taken", c_uint8),
    )


class _Region(ctypes.Structure):
    _fields_ = (
        ("slots", ctypes.POINTER(_Slot)),
        ("start", c_uint32),
        ("size", c_uint32),
        ("is_flash", c_uint32),
    )


class _State(ctypes.Structure):
    _fields_ = (
        ("now", c_uint64),
        ("limit", c_uint64),
        ("block_began", c_uint64),
        ("stop", c_void_p),
        ("regions", _Region * MOST_REGIONS),
        ("region", c_void_p),
        ("block_start", c_uint32),
        ("block_end", c_uint32),
        ("basic_start", c_uint32),
        ("charged_to", c_uint32),
        ("pc", c_uint32),
        ("state", c_uint32),
        ("tags", c_uint32 * _MOST_CACHE_LINES),
    )


class Clock:
    """The time line of one emulated CPU. It runs on from one call to the next."""

    def __init__(self, emulator: Uc, image: Image, has_bus: bool, cache: cycle_table.Cache) -> None:
        self._image = image
        self._hook = _hook(cache)
        self._state = _State(stop=ctypes.cast(uclib.uc_emu_stop, c_void_p))
        self._pointer = ctypes.byref(self._state)
        for index, (start, code) in enumerate(image.code_sections):
            is_flash = image.is_flash(start)
            slots = _slots(image, start, code)
            self._state.regions[index] = _Region(slots, start, len(code), is_flash)
        add_hook(emulator, unicorn.UC_HOOK_BLOCK, self._hook.clock_on_block, self._pointer)
        # Unicorn's PC stands still within a block. A memory hook would update it, but it also
        # corrupts the IT state.
        if has_bus:
            callback = self._hook.clock_on_instruction
            add_hook(emulator, unicorn.UC_HOOK_CODE, callback, self._pointer)

    @property
    def now(self) -> int:
        return int(self._state.now)

    @property
    def address_of_now(self) -> int:
        """For another hook."""
        return ctypes.addressof(self._state) + _State.now.offset

    def begin_call(self, cycle_limit: int) -> None:
        """Empties the cache, and has the emulator stop after that many cycles."""
        state = self._state
        state.limit, state.region, state.state = state.now + cycle_limit, None, 0
        state.basic_start = 0
        ctypes.memset(state.tags, 0, ctypes.sizeof(state.tags))

    def end_call(self, pc: int) -> None:
        """Charges the last block, or raises if the hook stopped the emulator."""
        if self._state.state:
            place = self._image.function_at(self._state.block_start)
            if self._state.state == _OVER_LIMIT:
                raise DeviceError(f"the firmware hung: it reached its cycle limit in {place}")
            raise DeviceError(f"the firmware jumped to {place}, where there is no instruction")
        self._hook.clock_leave(self._pointer, c_uint32(pc))

    def catch_up(self) -> int:
        """The cycle at which the instruction that is now on the bus issues."""
        self._hook.clock_catch_up(self._pointer)
        return self.now

    def stall(self, cycles: int) -> None:
        self._state.now += cycles

    def drain_blocks(self) -> Iterator[tuple[int, int, int]]:
        """The address, cycles and visits of each block that ran since the last drain."""
        for region in self._state.regions:
            for index in range(region.size // 2):
                slot = region.slots[index]
                if slot.visits:
                    yield region.start + 2 * index, slot.spent, slot.visits
                    slot.spent = slot.visits = 0


def add_hook(emulator: Uc, kind: int, callback: Any, argument: object) -> None:
    """Hooks every address. Unicorn's own binding would route each call through Python."""
    handle = ctypes.byref(ctypes.c_size_t())
    function = ctypes.cast(callback, c_void_p)
    everywhere = c_uint64(1), c_uint64(0)
    if status := uclib.uc_hook_add(emulator._uch, handle, kind, function, argument, *everywhere):
        raise UcError(status)


def _slots(image: Image, start: int, code: bytes) -> "ctypes.Array[_Slot]":
    """Kept on disk, since pricing an image takes longer than ten pairings on it."""
    array = _Slot * (len(code) // 2 + 1)

    def build(folder: Path) -> None:
        (folder / "slots").write_bytes(_priced(array(), image, start, code))

    inputs = [image.path, Path(__file__), Path(cycle_table.__file__)]
    folder = cached("cpu-model/prices", inputs, [start, version("capstone")], build)
    return array.from_buffer_copy((folder / "slots").read_bytes())


def _priced(slots: "ctypes.Array[_Slot]", image: Image, start: int, code: bytes) -> bytes:
    total = moved = 0
    for address, run_of_code in image.instruction_runs(start, code):
        for instruction in cycle_table.instructions(address, run_of_code):
            index = (instruction.address - start) // 2
            first, after = slots[index], slots[index + instruction.size // 2]
            first.size, first.before, first.moved = instruction.size, total, moved
            total += instruction.cycles
            moved += instruction.data_words
            after.before, after.moved = total, moved
            after.taken_cycles = instruction.taken_cycles
            after.always_taken = instruction.always_taken
    return bytes(slots)


@functools.cache
def _hook(cache: cycle_table.Cache) -> ctypes.CDLL:
    assert cache.size // cache.line <= _MOST_CACHE_LINES
    source = Path(__file__).with_suffix(".c")
    flags = [*C_FLAGS, "-shared", "-fPIC", "-fno-semantic-interposition"]
    flags += [f"-DCACHE_BYTES={cache.size}", f"-DCACHE_LINE_BYTES={cache.line}"]
    flags += [f"-DCACHE_MISS={cache.miss}"]

    def build(folder: Path) -> None:
        command: list[str | Path] = ["gcc", *flags, source, "-o", folder / "clock.so"]
        run("Building the CPU model", command, log=folder / "build.log")

    return ctypes.CDLL(str(cached("cpu-model/hook", [source], flags, build) / "clock.so"))
