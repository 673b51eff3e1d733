"""The library in this process, on an accelerator behind one of Linux's UIO devices."""

import ctypes
import os

from sextic.errors import DeviceError, InputError
from sextic.library import Library
from sextic.library.context import Context
from sextic.library.operands import wrong_type
from sextic.machine.native import NativeMachine
from sextic.toolchain.firmware.library import STANDARD, Variant, native_library

_OPEN = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.c_size_t, ctypes.c_size_t, ctypes.c_char_p, use_errno=True
)


class _Machine(NativeMachine):
    uio = 0  # the address of its sx_uio

    def close(self) -> None:
        self.call("sx_uio_close", self.uio)
        self.uio = 0
        super().close()


class UioLibrary(Library):
    """It requires the accelerator. Other processes share that, so every operand is wiped there."""

    def __init__(
        self, device: str | os.PathLike[str], curve: str, variant: Variant = STANDARD
    ) -> None:
        if not isinstance(device, str | os.PathLike):
            raise wrong_type(device, "the port", "a path")
        self._path = os.fsencode(device)
        if b"\0" in self._path:
            raise InputError("the port's path has a null character")
        self._machine = _Machine(native_library(variant))
        super().__init__(self._machine, curve, self._attach, secret=True)
        self.takes_secrets = True  # they do not leave the chip

    @property
    def has_interrupt(self) -> bool:
        return self.holds("sx_uio_has_interrupt", self._machine.uio)

    def _attach(self, _: Context) -> int:
        machine = self._machine
        transport, uio = (machine.allocate(self.sizeof(t)) for t in ("sx_transport", "sx_uio"))
        if fault := _OPEN(machine.symbol("sx_transport_uio"))(transport, uio, self._path):
            cause = self._text(self.call("sx_uio_fault_text", fault).value)
            if fault == self.constant("SX_UIO_SYSTEM"):
                cause += f": {os.strerror(ctypes.get_errno())}"
            raise DeviceError(f"{os.fsdecode(self._path)}: {cause}")
        machine.uio = uio
        return transport
