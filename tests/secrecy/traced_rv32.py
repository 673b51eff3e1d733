"""An RV32 core, with a digest of every executed address and data address."""

import ctypes

import unicorn

from secrecy.instruments import compiled
from sextic.machine.clock import add_hook
from sextic.machine.counted import CountedMachine


class TracedRv32(CountedMachine):
    def __init__(self, core, elf):
        super().__init__(core, elf)
        self._digest = ctypes.c_uint64()
        hooks = ctypes.CDLL(str(compiled("trace_rv32.c", "-shared", "-fPIC")))
        accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
        for kind, hook in (
            (unicorn.UC_HOOK_BLOCK, hooks.trace_block),
            (accesses, hooks.trace_access),
        ):
            add_hook(self.cpu, kind, hook, ctypes.byref(self._digest))

    def take_trace(self):
        digest, self._digest.value = self._digest.value, 0
        return digest

    def differences(self, a, b):
        return [] if a == b else ["the addresses"]
