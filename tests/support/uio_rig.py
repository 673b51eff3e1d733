"""The library on a mock UIO device: in this process, or as an ARMv7 program under qemu-user."""

import os
import platform
from contextlib import ExitStack, closing

import pytest

from sextic.errors import DeviceError
from sextic.library import Library, uio
from sextic.machine.user import UserMachine
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import Variant, native_library
from support.uio_mock import KERNEL, MockUio

CURVE = CURVES["bn254n"]
ARMV7 = Variant(defines=["SX_WITH_BN254N=1"], sources=[KERNEL, KERNEL.with_name("uio_helpers.c")])


class Armv7Library(Library):
    """What UioLibrary is in this process."""

    def __init__(self, device, fallback=False):
        self.device, self.fallback = device, fallback
        machine = UserMachine("armv7", ARMV7)
        self.pid = machine._qemu.pid
        super().__init__(machine, CURVE.name, self._attach, secret=True, fallback=fallback)

    @property
    def has_interrupt(self):
        return self.holds("sx_uio_has_interrupt", self.uio)

    def _attach(self, _):
        self.transport = self.machine.allocate(self.sizeof("sx_transport"))
        self.uio = self.machine.allocate(self.sizeof("sx_uio"))
        path = os.fsencode(self.device) + b"\0"
        fault = self.call("sx_transport_uio", self.transport, self.uio, path).value
        if fault and not self.fallback:
            raise DeviceError(self._text(self.call("sx_uio_fault_text", fault).value))
        return self.transport


class Rig(ExitStack):
    def __init__(self, monkeypatch, processor, profile="large"):
        super().__init__()
        if processor == "host":
            if platform.machine() != "x86_64":
                pytest.skip("the mock UIO device traps accesses on x86-64 and ARMv7 alone")
            built = native_library(Variant(sources=[KERNEL]))
            monkeypatch.setattr(uio, "native_library", lambda _: built)
        self.processor = processor
        self.mock = self.enter_context(closing(MockUio(profile)))
        monkeypatch.setenv("SEXTIC_MOCK_UIO", str(self.mock.folder))

    def open(self, device=None, **options):
        device = device or self.mock.node
        if self.processor == "host":
            return self.enter_context(closing(uio.UioLibrary(device, CURVE.name)))
        return self.enter_context(closing(Armv7Library(device, **options)))


def multiple(library, k):
    """Of the generator of G1, as coordinates."""
    return library.g1.integers(library.g1.mul(library.g1.generator(), library.scalars(k)).value)


def multiplies(library, k=0xC0FFEE):
    return multiple(library, k) == CURVE.g1_mul(k, CURVE.g1)
