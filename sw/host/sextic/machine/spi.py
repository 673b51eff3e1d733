"""The nRF9160's SPI master in the CPU model, on one time line with the FPGA's pins."""

from typing import Protocol

from sextic.errors import DeviceError
from sextic.machine.bus import Response
from sextic.machine.pins import PICOSECONDS
from sextic.machine.protocol import Machine

CPU_HZ = 64_000_000
# An assumption, for what Zephyr's SPIM driver does around the DMA: a lock, two writes to the
# chip select, the interrupt at the end, and a thread's sleep and wake-up.
TRANSFER_MICROSECONDS = 20

_OVERHEAD_CYCLES = TRANSFER_MICROSECONDS * CPU_HZ // 10**6
_CYCLE_TIME = PICOSECONDS // CPU_HZ
_OUT, _IN, _COUNT = 0, 4, 8  # the struct in ports/cortex-m33/model_spi.c


class SpiSlave(Protocol):
    def run_until(self, time: int) -> int: ...

    def spi(self, out: bytes) -> bytes: ...

    def close(self) -> None: ...


class SpiMaster:
    """A device for the CPU model's bus. Set `memory` to the machine, which its DMA reaches."""

    memory: Machine

    def __init__(self, slave: SpiSlave) -> None:
        self._slave = slave
        self._pointers = {_OUT: 0, _IN: 0}

    def transfer(self, cycle: int, offset: int, data: int | None) -> Response:
        if data is None or offset not in (_OUT, _IN, _COUNT):
            return Response(error=True)
        if offset != _COUNT:
            if data < self.memory.symbol("port_stack_bottom"):
                raise DeviceError("an SPI buffer lies in flash, which SPIM's DMA cannot reach")
            self._pointers[offset] = data
            return Response()
        # Half of the driver's time comes before the transfer, and half after it.
        self._slave.run_until((cycle + _OVERHEAD_CYCLES // 2) * _CYCLE_TIME)
        received = self._slave.spi(self.memory.read(self._pointers[_OUT], data))
        self.memory.write(self._pointers[_IN], received)
        ended = -(-self._slave.run_until(0) // _CYCLE_TIME)
        return Response(cycles=ended + _OVERHEAD_CYCLES // 2 - cycle)

    def close(self) -> None:
        self._slave.close()
