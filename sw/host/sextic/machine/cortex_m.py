"""What the emulated Cortex-M33 machines share: free memory and the calling convention."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sextic.errors import DeviceError
from sextic.machine.image import Image

SP, LR, PC = 13, 14, 15
_ARGUMENT_REGISTERS = 4
_ALIGNMENT = 8


@cache
def _image(elf: Path, _modified: int) -> Image:
    return Image(elf)


class CortexM(ABC):
    def __init__(self, elf: Path) -> None:
        self._image = _image(elf, elf.stat().st_mtime_ns)
        self._free = self.symbol("port_free_start")
        self._idle = self.symbol("port_idle") & ~1

    @abstractmethod
    def write(self, address: int, data: bytes) -> None: ...

    @abstractmethod
    def _set_register(self, number: int, value: int) -> None: ...

    def symbol(self, name: str) -> int:
        return self._image.symbol(name)

    def allocate(self, size: int) -> int:
        address, left = self._free, self.symbol("port_free_end") - self._free
        if size > left:
            raise DeviceError(
                f"the Cortex-M33's RAM is too small: {size:,} bytes are needed, {left:,} are free"
            )
        self._free += -(-size // _ALIGNMENT) * _ALIGNMENT
        return address

    def release(self, address: int) -> None:
        self._free = address

    def _pass_arguments(self, arguments: Sequence[int]) -> int:
        """Prepares an AAPCS call that returns to port_idle, and gives its stack pointer."""
        words = [argument & 0xFFFFFFFF for argument in arguments]
        stacked = words[_ARGUMENT_REGISTERS:]
        stack = (self.symbol("port_stack_top") - 4 * len(stacked)) & -_ALIGNMENT
        self.write(stack, struct.pack(f"<{len(stacked)}I", *stacked))
        # A function may push the spare ones as padding, and so show what the last call left there.
        spare = [0] * (_ARGUMENT_REGISTERS - len(words))
        for number, word in enumerate([*words[:_ARGUMENT_REGISTERS], *spare]):
            self._set_register(number, word)
        self._set_register(SP, stack)
        self._set_register(LR, self._idle | 1)
        return stack
