"""Any of the small cores, with a count of its instructions. No cycle table fits them all."""

import ctypes
import struct
from ctypes import c_char_p, c_uint32, c_uint64, c_void_p
from pathlib import Path

import unicorn
from elftools.elf.elffile import ELFFile
from unicorn import arm_const as arm
from unicorn import riscv_const as rv
from unicorn.unicorn_py3.unicorn import Uc, UcError, uclib

from sextic.errors import DeviceError
from sextic.machine.clock import add_hook
from sextic.machine.hooks import compiled
from sextic.machine.image import Image
from sextic.machine.protocol import Machine, Timed
from sextic.machine.qemu import QemuMachine
from sextic.toolchain.firmware.cores import CORES, Core

_LIMIT = 2_000_000_000  # instructions, after which a call has hung
_PAINT = b"\xa5"
# Unicorn has no M0+ or M23. The M0 has the first one's instructions, and the M33 the second one's.
_PROCESSORS = {
    CORES["m0plus"]: arm.UC_CPU_ARM_CORTEX_M0,
    CORES["m3"]: arm.UC_CPU_ARM_CORTEX_M3,
    CORES["m4"]: arm.UC_CPU_ARM_CORTEX_M4,
    CORES["m7"]: arm.UC_CPU_ARM_CORTEX_M7,
}


class _Counter(ctypes.Structure):
    _fields_ = (
        ("instructions", c_uint64),
        ("limit", c_uint64),
        ("stop", c_void_p),
        ("code", c_char_p),
        ("size", c_uint32),
        ("is_risc_v", c_uint32),
    )


def _paint(machine: Machine, top: int) -> None:
    bottom = machine.symbol("port_stack_bottom")
    machine.write(bottom, _PAINT * (top - bottom))


def _depth(machine: Machine, top: int) -> int:
    bottom = machine.symbol("port_stack_bottom")
    return -(-len(machine.read(bottom, top - bottom).lstrip(_PAINT)) // 4) * 4


class CountedMachine:
    """Runs an image of `core_image` that has all of its code in flash, in Unicorn."""

    instructions = 0  # of the last call, with any that an IT block skipped

    def __init__(self, core: Core, elf: Path) -> None:
        self._image = Image(elf)
        self._free = self.symbol("port_free_start")
        if core.is_risc_v:
            self.cpu = Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
            self._arguments = [rv.UC_RISCV_REG_A0 + k for k in range(8)]
            self._sp, self._link, self._pc = (
                rv.UC_RISCV_REG_SP,
                rv.UC_RISCV_REG_RA,
                rv.UC_RISCV_REG_PC,
            )
        else:
            processor = _PROCESSORS.get(core, arm.UC_CPU_ARM_CORTEX_M33)
            self.cpu = Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB, processor)
            self._arguments = [arm.UC_ARM_REG_R0 + k for k in range(4)]
            self._sp, self._link, self._pc = arm.UC_ARM_REG_SP, arm.UC_ARM_REG_LR, arm.UC_ARM_REG_PC
        self._thumb = int(not core.is_risc_v)

        flash, ram = self.symbol("port_flash_end"), self.symbol("port_stack_bottom")
        self.cpu.mem_map(0, flash, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        size = self.symbol("port_free_end") - ram
        self.cpu.mem_map(ram, size, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        with elf.open("rb") as stream:
            for segment in ELFFile(stream).iter_segments("PT_LOAD"):
                self.write(segment["p_vaddr"], segment.data())
        self._home = flash - 4  # where each call returns to

        stop = ctypes.cast(uclib.uc_emu_stop, c_void_p)
        self._counter = _Counter(0, _LIMIT, stop, self.read(0, flash), self._home, core.is_risc_v)
        hook = compiled("counter.c").counter_on_block
        add_hook(self.cpu, unicorn.UC_HOOK_BLOCK, hook, ctypes.byref(self._counter))

    def symbol(self, name: str) -> int:
        return self._image.symbol(name)

    def allocate(self, size: int) -> int:
        address = self._free
        if address + size > self.symbol("port_free_end"):
            raise DeviceError(f"the core's RAM has no room for {size:,} more bytes")
        self._free += -(-size // 8) * 8
        return address

    def release(self, address: int) -> None:
        self._free = address

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.cpu.mem_read(address, size))

    def write(self, address: int, data: bytes) -> None:
        self.cpu.mem_write(address, data)

    def call(self, function: str, *arguments: int) -> Timed[int]:
        words = [argument & 0xFFFFFFFF for argument in arguments]
        stacked = words[len(self._arguments) :]
        top = (self.symbol("port_stack_top") - 4 * len(stacked)) & -16
        self.write(top, struct.pack(f"<{len(stacked)}I", *stacked))
        for register, word in zip(self._arguments, words + [0] * 8, strict=False):
            self.cpu.reg_write(register, word)
        self.cpu.reg_write(self._sp, top)
        self.cpu.reg_write(self._link, self._home | self._thumb)
        _paint(self, top)
        self._counter.instructions = 0
        try:
            self.cpu.emu_start(self.symbol(function), self._home)
        except UcError as error:
            raise DeviceError(f"the firmware crashed in {self._place()}: {error}") from None
        if self.cpu.reg_read(self._pc) != self._home:
            raise DeviceError(f"the firmware hung or left its flash, in {self._place()}")
        self.instructions = self._counter.instructions
        return Timed(self.cpu.reg_read(self._arguments[0]), stack_bytes=_depth(self, top))

    def close(self) -> None:
        pass

    def _place(self) -> str:
        return self._image.function_at(self.cpu.reg_read(self._pc))


class CountedM55(QemuMachine):
    """The same on QEMU's Cortex-M55, as Unicorn lacks the loops and selections of Armv8.1-M.

    Each instruction takes 128 ns there, and a 20 MHz counter of the board tells the time.
    """

    board = ("mps3-an547", "-icount", "shift=7,sleep=off")
    instructions = 0

    _COUNTER, _TICKS_AN_INSTRUCTION = 0x59302018, 128e-9 * 20e6

    def call(self, function: str, *arguments: int) -> Timed[int]:
        top = self._pass_arguments(arguments)
        _paint(self, top)
        began = self._ticks()
        value = super().call(function, *arguments).value
        self.instructions = round((self._ticks() - began) % 2**32 / self._TICKS_AN_INSTRUCTION)
        return Timed(value, stack_bytes=_depth(self, top))

    def _ticks(self) -> int:
        return int.from_bytes(self.read(self._COUNTER, 4), "little")


def counted_machine(core: Core, elf: Path) -> CountedMachine | CountedM55:
    return CountedM55(elf) if core == CORES["m55"] else CountedMachine(core, elf)
