"""The CPU model, with a digest of every executed address, data address and operand of a divide.

Unicorn does not call its hook for an instruction that an IT block skips, so those show too. Its
memory hooks corrupt the IT state, so the digest takes the registers that form each address.
"""

import ctypes
import re
from ctypes import c_uint8, c_uint32, c_uint64, c_void_p
from typing import NamedTuple

import capstone
import unicorn
from unicorn import arm_const
from unicorn.unicorn_py3.unicorn import uclib

from secrecy.instruments import compiled
from sextic.machine.clock import add_hook
from sextic.machine.model import ModelMachine

_REGISTER = re.compile(r"\b(?:r\d+|sb|sl|fp|ip|sp|lr)\b")
_DIVIDES, _LONG_MULTIPLIES = ("udiv", "sdiv"), ("umull", "smull", "umlal", "smlal")
_CYCLE_LIMIT = 2_000_000_000  # a protocol on a Cortex-M0


class _Site(ctypes.Structure):
    _fields_ = (("digest", c_uint32), ("registers", c_uint8 * 4))


class _Region(ctypes.Structure):
    _fields_ = (("sites", ctypes.POINTER(_Site)), ("start", c_uint32), ("size", c_uint32))


class _State(ctypes.Structure):
    _fields_ = (("digest", c_uint64), ("read_register", c_void_p), ("regions", _Region * 2))


class Trace(NamedTuple):
    digest: int
    sites: list  # the bytes of each region's


class TracedMachine(ModelMachine):
    def __init__(self, elf, bus=None, timed_multiplies=False):
        """With `timed_multiplies`, the factors of a long multiply tell too, as on a Cortex-M3."""
        self._timed = _DIVIDES + (_LONG_MULTIPLIES if timed_multiplies else ())
        super().__init__(elf, bus, _CYCLE_LIMIT)

    def take_trace(self):
        """What ran since the trace was last taken."""
        trace = Trace(self._trace.digest, [bytes(sites) for sites in self._sites])
        self._trace.digest = 0
        for sites, blank in zip(self._sites, self._blank, strict=True):
            ctypes.memmove(sites, blank, len(blank))
        return trace

    def differences(self, a, b):
        """The functions in which two traces differ."""
        if a.digest == b.digest:
            return []
        places = {
            self._image.function_at(region.start + 2 * index)
            for region, *both in zip(self._trace.regions, a.sites, b.sites, strict=False)
            for index, (x, y) in enumerate(
                zip(*(memoryview(s).cast("Q") for s in both), strict=True)
            )
            if x != y
        }
        return sorted(places) or ["the order of instructions"]

    def _map_memory(self):
        """Unicorn adds a hook only to code that it has yet to translate, so this comes first."""
        super()._map_memory()
        self._trace = _State(read_register=ctypes.cast(uclib.uc_reg_read, c_void_p))
        self._sites = []
        for index, (start, code) in enumerate(self._image.code_sections):
            self._sites.append(_sites(self._image, start, code, self._timed))
            self._trace.regions[index] = _Region(self._sites[-1], start, len(code))
        self._blank = [bytes(sites) for sites in self._sites]
        hook = ctypes.CDLL(str(compiled("trace.c", "-shared", "-fPIC"))).trace_instruction
        add_hook(self._cpu, unicorn.UC_HOOK_CODE, hook, ctypes.byref(self._trace))


def _sites(image, start, code, timed):
    sites = (_Site * (len(code) // 2 + 1))()
    mode = capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS | capstone.CS_MODE_V8
    decoder = capstone.Cs(capstone.CS_ARCH_ARM, mode)
    for first, run_of_code in image.instruction_runs(start, code):
        for address, _, mnemonic, operands in decoder.disasm_lite(run_of_code, first):
            for i, name in enumerate(_telling_registers(mnemonic, operands, timed)):
                number = getattr(arm_const, f"UC_ARM_REG_{name.upper()}")
                sites[(address - start) // 2].registers[i] = number
    return sites


def _telling_registers(mnemonic, operands, timed):
    if "[" in operands:
        return _REGISTER.findall(operands[operands.index("[") :])
    if "{" in operands:  # PUSH and POP name no base
        return _REGISTER.findall(operands[: operands.index("{")]) or ["sp"]
    return _REGISTER.findall(operands)[-2:] if mnemonic.startswith(timed) else []
