"""The CPU model: a real ELF in Unicorn, timed by the cycle table, with a device on its bus."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import unicorn
from unicorn import arm_const as arm
from unicorn.unicorn_py3.unicorn import Uc, UcError

from sextic.errors import DeviceError
from sextic.machine.bus import WINDOW_BYTES, BusDevice
from sextic.machine.clock import Clock
from sextic.machine.cortex_m import LR, SP, CortexM
from sextic.machine.cycle_table import NRF9160_CACHE
from sextic.machine.image import Image
from sextic.machine.protocol import Timed

# A call that takes longer has hung. The widest curve's pairing needs a fraction of this.
CYCLE_LIMIT = 300_000_000

_SYSTEM_CONTROL = range(0xE000E000, 0xE000F000)
_STACK_PAINT = b"\xa5"
_REGISTERS = {n: arm.UC_ARM_REG_R0 + n for n in range(13)}
_REGISTERS |= {SP: arm.UC_ARM_REG_SP, LR: arm.UC_ARM_REG_LR}


class FunctionCost(NamedTuple):
    name: str
    cycles: int  # in its own instructions, not its callees'
    entries: int


def function_costs(clock: Clock, image: Image) -> list[FunctionCost]:
    cycles: Counter[str] = Counter()
    entries: Counter[str] = Counter()
    for address, spent, visits in clock.drain_blocks():
        name = image.function_at(address)
        cycles[name] += spent
        entries[name] += visits if address in image.functions else 0
    return [FunctionCost(name, spent, entries[name]) for name, spent in cycles.most_common()]


class ModelMachine(CortexM):
    """`bus` answers at the symbol port_accelerator. Without one, an access there is a bus fault."""

    processor = arm.UC_CPU_ARM_CORTEX_M33
    cache = NRF9160_CACHE

    def __init__(
        self, elf: Path, bus: BusDevice | None = None, cycle_limit: int = CYCLE_LIMIT
    ) -> None:
        super().__init__(elf)
        self._bus = bus
        self._bus_failure: BaseException | None = None
        self.cycle_limit = cycle_limit
        self._cpu = Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB, self.processor)
        self._map_memory()
        self._clock = Clock(self._cpu, self._image, bus is not None, self.cache)
        self.start_up = self.call("port_reset")

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._cpu.mem_read(address, size))

    def write(self, address: int, data: bytes) -> None:
        self._cpu.mem_write(address, data)

    def call(self, function: str, *arguments: int) -> Timed[int]:
        bottom = self.symbol("port_stack_bottom")
        room = self._pass_arguments(arguments) - bottom
        self.write(bottom, _STACK_PAINT * room)
        began = self._clock.now
        self._run(function)
        touched = len(self.read(bottom, room).lstrip(_STACK_PAINT))
        result = self._cpu.reg_read(arm.UC_ARM_REG_R0)
        return Timed(result, self._clock.now - began, -(-touched // 4) * 4)

    def take_profile(self) -> list[FunctionCost]:
        """Where the cycles went since the profile was last taken, dearest function first."""
        return function_costs(self._clock, self._image)

    def close(self) -> None:
        if self._bus:
            self._bus.close()

    def _set_register(self, number: int, value: int) -> None:
        self._cpu.reg_write(_REGISTERS[number], value)

    def _map_memory(self) -> None:
        read, write, execute = unicorn.UC_PROT_READ, unicorn.UC_PROT_WRITE, unicorn.UC_PROT_EXEC
        for first, last, access in [
            ("port_flash_start", "port_flash_end", read | execute),
            ("port_stack_bottom", "port_stack_top", read | write),
            ("port_stack_top", "port_bss_start", read | write | execute),
            ("port_bss_start", "port_free_end", read | write),
        ]:
            if size := self.symbol(last) - self.symbol(first):
                self._cpu.mem_map(self.symbol(first), size, access)
        # Plain memory, so that start-up code can run unchanged.
        self._cpu.mem_map(_SYSTEM_CONTROL.start, len(_SYSTEM_CONTROL), read | write)
        window = self.symbol("port_accelerator")
        self._cpu.mmio_map(window, WINDOW_BYTES, self._on_read, None, self._on_write, None)
        for address, contents in self._image.flash_contents:
            self.write(address, contents)

    def _run(self, function: str) -> None:
        self._clock.begin_call(self.cycle_limit)
        self._bus_failure = None
        try:
            self._cpu.emu_start(self.symbol(function) | 1, self._idle)
        except UcError as error:
            raise DeviceError(f"the firmware crashed in {self._place()}: {error}") from None
        if self._bus_failure:
            raise self._bus_failure
        pc = self._cpu.reg_read(arm.UC_ARM_REG_PC)
        self._clock.end_call(pc)
        if pc != self._idle:
            raise DeviceError(f"the firmware stopped in {self._place()}")

    def _on_read(self, _cpu: Uc, offset: int, size: int, _user: object) -> int:
        try:
            return self._transfer(offset, size, None)
        except BaseException as failure:
            # Unicorn would pass it on too, but only after ctypes had printed a traceback.
            self._bus_failure = failure
            self._cpu.emu_stop()
            return 0

    def _on_write(self, _cpu: Uc, offset: int, size: int, data: int, _user: object) -> None:
        self._transfer(offset, size, data)

    def _transfer(self, offset: int, size: int, data: int | None) -> int:
        if self._bus is None:
            raise self._bus_fault(offset, "no device is attached")
        if size != 4 or offset % 4:
            raise self._bus_fault(offset, "the access is not to a whole word")
        cycle = self._clock.catch_up()
        response = self._bus.transfer(cycle, offset, data)
        self._clock.stall(response.cycles)
        if response.error:
            raise self._bus_fault(offset, "the device refused the access")
        return response.data

    def _bus_fault(self, offset: int, cause: str) -> DeviceError:
        return DeviceError(f"bus fault in {self._place()} at offset {offset:#05x}: {cause}")

    def _place(self) -> str:
        return self._image.function_at(self._cpu.reg_read(arm.UC_ARM_REG_PC))
