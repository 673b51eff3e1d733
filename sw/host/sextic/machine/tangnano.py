"""The Tang Nano 4K on the CPU model: a Cortex-M3 with a UART and a timer, run from its reset."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from unicorn import UC_HOOK_MEM_READ
from unicorn import arm_const as arm
from unicorn.unicorn_py3.unicorn import Uc

from sextic.errors import DeviceError
from sextic.machine.bus import WINDOW_BYTES, BusDevice
from sextic.machine.cycle_table import Cache
from sextic.machine.model import ModelMachine

FLASH_WAIT_STATES = 2  # for each word, as in TangNano4k.scala

_TIMER, _UART = 0x40000000, 0x40004000
_TIMER_CTRL, _TIMER_VALUE = _TIMER, _TIMER + 4
_UART_DATA, _UART_CTRL = _UART, _UART + 8
_CYCLE_LIMIT = 30_000_000
_IT_STATE = 0x0600FC00  # its bits in the CPSR


class Report(NamedTuple):
    """What the firmware printed."""

    cycles: dict[str, int]  # by the name of the step
    value: tuple[int, ...]
    verdict: str


class TangNanoMachine(ModelMachine):
    """The firmware has run when this returns. The UART takes no time."""

    processor = arm.UC_CPU_ARM_CORTEX_M3
    cache = Cache(size=4, line=4, miss=FLASH_WAIT_STATES)  # only the word that was last fetched

    def __init__(
        self, elf: Path, bus: BusDevice, on_timer: Callable[[], None] = lambda: None
    ) -> None:
        """`on_timer` is called whenever the firmware reads the time."""
        self._on_timer = on_timer
        self.output = ""
        self.settings: dict[int, int] = {}  # the last word written to each peripheral register
        super().__init__(elf, bus, _CYCLE_LIMIT)

    def report(self) -> Report:
        lines = self.output.splitlines()
        if not lines or not lines[-1].startswith(("PASS", "FAIL")):
            raise DeviceError(f"the firmware gave no verdict. It printed: {self.output!r}")
        steps = re.findall(r"^([\w-]+): (\d+) cycles", self.output, re.MULTILINE)
        value = tuple(int(line, 16) for line in lines if re.fullmatch("[0-9a-f]+", line))
        return Report({name: int(cycles) for name, cycles in steps}, value, lines[-1])

    def _map_memory(self) -> None:
        super()._map_memory()
        for base in _TIMER, _UART:
            self._cpu.mmio_map(base, WINDOW_BYTES, self._get, base, self._set, base)
        first, end = self.symbol("port_flash_start"), self.symbol("port_flash_end")
        self._cpu.hook_add(UC_HOOK_MEM_READ, self._on_flash_load, None, first, end - 1)

    def _on_flash_load(self, cpu: Uc, *_: object) -> None:
        self._clock.stall(FLASH_WAIT_STATES)
        # For this hook Unicorn stores the state of any IT block, and would never clear it again.
        if (status := cpu.reg_read(arm.UC_ARM_REG_CPSR)) & _IT_STATE:
            cpu.reg_write(arm.UC_ARM_REG_CPSR, status & ~_IT_STATE)

    def _get(self, _cpu: Uc, offset: int, _size: int, base: int) -> int:
        if base + offset == _TIMER_VALUE and self.settings.get(_TIMER_CTRL, 0) & 1:
            self._on_timer()
            return -self._clock.catch_up() & 0xFFFFFFFF
        return self.settings.get(base + offset, 0)

    def _set(self, _cpu: Uc, offset: int, _size: int, word: int, base: int) -> None:
        self.settings[base + offset] = word
        if base + offset == _UART_DATA and self.settings.get(_UART_CTRL, 0) & 1:
            self.output += chr(word)
