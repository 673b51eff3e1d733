"""The host's build of the library, with its stack and its arguments laid out as in an image."""

import ctypes
from ctypes import c_size_t

from secrecy.instruments import compiled
from sextic.machine import Timed
from sextic.machine.native import NativeMachine

_STACK_BYTES, _FREE_BYTES, _ALIGNMENT, _ARGUMENTS = 1 << 16, 1 << 18, 16, 10


class HostMachine(NativeMachine):
    def __init__(self, library):
        super().__init__(library)
        self._call_on = ctypes.CDLL(str(compiled("host.c", "-shared", "-fPIC"))).call_on
        self._call_on.restype = c_size_t
        self._stack = super().allocate(_STACK_BYTES + _FREE_BYTES)
        self._free = self._stack + _STACK_BYTES
        self._layout = {
            "port_stack_bottom": self._stack,
            "port_stack_top": self._free,
            "port_free_end": self._free + _FREE_BYTES,
        }

    def allocate(self, size):
        address = self._free
        self._free += -(-size // _ALIGNMENT) * _ALIGNMENT
        assert self._free <= self._layout["port_free_end"]
        return address

    def release(self, address):
        self._free = address

    def symbol(self, name):
        return self._layout.get(name) or super().symbol(name)

    def call(self, function, *arguments):
        self.write(self._stack, bytes(_STACK_BYTES))
        words = (c_size_t * _ARGUMENTS)(*arguments)
        place = map(c_size_t, (self._stack, _STACK_BYTES, self.symbol(function)))
        return Timed(self._call_on(*place, words))

    def close(self):
        super().release(self._stack)
