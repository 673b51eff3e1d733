"""Runs one function of a user's image on the CPU model, and keeps its tree of calls."""

import ctypes
from collections.abc import Iterable, Iterator
from ctypes import POINTER, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import unicorn
from unicorn import arm_const as arm
from unicorn.unicorn_py3.unicorn import Uc, UcError, uclib

from sextic.errors import DeviceError, InputError
from sextic.machine.clock import Clock, add_hook
from sextic.machine.cycle_table import NRF9160_CACHE
from sextic.machine.hooks import compiled
from sextic.machine.model import FunctionCost, function_costs
from sextic.machine.user_image import Memory, UserImage

STACK_BYTES = 1 << 20
MOST_DEPTH = 64  # of the tree. What lies deeper counts for the function at that depth

_MOST_NODES = 1 << 16
_PAGE, _PAINT = 1024, b"\xa5"
_PRIVATE_PERIPHERALS = Memory(0xE0000000, 1 << 20, b"", True)  # plain memory here
_FETCHES = (unicorn.UC_MEM_FETCH_UNMAPPED, unicorn.UC_MEM_FETCH_PROT)
_FAULTS = {
    unicorn.UC_MEM_READ_UNMAPPED: "read from the unmapped address {:#010x}",
    unicorn.UC_MEM_WRITE_UNMAPPED: "wrote to the unmapped address {:#010x}",
    unicorn.UC_MEM_FETCH_UNMAPPED: "jumped to the unmapped address {:#010x}",
    unicorn.UC_MEM_WRITE_PROT: "wrote to the read-only address {:#010x}",
}
_ONLY_THE_IMAGE = "The model has the image's own memory, and no peripherals"
# By QEMU's numbers for them.
_EXCEPTIONS = {
    2: "made a supervisor call (SVC), and the model has no handlers",
    3: "jumped to an address that cannot hold code",
    4: "made an unaligned access that the processor refuses",
    7: "reached a breakpoint (BKPT), as semihosting does",
    18: "jumped to an even address, such as a null pointer",
}


@dataclass
class Call:
    """A function, under one chain of callers."""

    name: str
    cycles: int = 0  # with its callees
    callees: list["Call"] = field(default_factory=list)


class Profile(NamedTuple):
    result: int  # r0
    stack_bytes: int
    functions: list[FunctionCost]
    tree: Call


class _Node(ctypes.Structure):
    _fields_ = (
        ("cycles", c_uint64),
        *((name, c_uint32) for name in ("function", "depth", "parent", "child", "sibling")),
    )


class _Calls(ctypes.Structure):
    _fields_ = (
        ("now", c_void_p),
        ("read_register", c_void_p),
        ("starts", POINTER(c_uint32)),
        ("nodes", POINTER(_Node)),
        ("frames", POINTER(c_uint32)),
        *((name, c_uint32) for name in ("lr", "sp", "functions")),
        *((name, c_uint32) for name in ("most_nodes", "most_frames", "most_depth")),
        ("filed", c_uint64),
        *((name, c_uint32) for name in ("node_count", "frame_count", "node", "function", "end")),
    )


def profile(image: UserImage, function: str, cycle_limit: int) -> Profile:
    """Its arguments are zeros, and it has a stack of its own."""
    entry = image.entry(function)
    return _Run(image).call(function, entry, cycle_limit)


class _Run:
    def __init__(self, image: UserImage) -> None:
        self._image, self._fault = image, ""
        self._cpu = cpu = Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB, arm.UC_CPU_ARM_CORTEX_M33)
        self._bottom = _free_place(image.memories)
        stack = Memory(self._bottom, STACK_BYTES + _PAGE, _PAINT * STACK_BYTES, True)
        memories = [_PRIVATE_PERIPHERALS, *image.memories, stack]
        for start, end, writable in _pages(memories):
            access = unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC | unicorn.UC_PROT_WRITE * writable
            cpu.mem_map(start, end - start, access)
        for memory in memories:
            cpu.mem_write(memory.start, memory.contents)
        cpu.hook_add(unicorn.UC_HOOK_MEM_INVALID, self._on_bad_access)
        cpu.hook_add(unicorn.UC_HOOK_INTR, self._on_exception)

        self._clock = Clock(cpu, image, False, NRF9160_CACHE)
        self._starts = sorted({0, *image.functions, *(start for start, _ in image.code_sections)})
        frames = STACK_BYTES // 4  # every caller but the last has saved LR
        self._calls = _Calls(
            self._clock.address_of_now,
            ctypes.cast(uclib.uc_reg_read, c_void_p),
            (c_uint32 * len(self._starts))(*self._starts),
            (_Node * _MOST_NODES)(),
            (c_uint32 * (3 * frames))(),
            *(arm.UC_ARM_REG_LR, arm.UC_ARM_REG_SP, len(self._starts)),
            *(_MOST_NODES, frames, MOST_DEPTH),
            node_count=1,
            frame_count=1,
        )
        hook = compiled("calls.c").calls_on_block
        add_hook(cpu, unicorn.UC_HOOK_BLOCK, hook, ctypes.byref(self._calls))

    def call(self, function: str, entry: int, cycle_limit: int) -> Profile:
        cpu, top = self._cpu, self._bottom + STACK_BYTES
        home = top + _PAGE // 2  # above the arguments that it may look for on the stack
        cpu.reg_write(arm.UC_ARM_REG_SP, top)
        cpu.reg_write(arm.UC_ARM_REG_LR, home | 1)
        self._clock.begin_call(cycle_limit)
        try:
            cpu.emu_start(entry | 1, home)
        except UcError as error:
            lacking = error.errno == unicorn.UC_ERR_INSN_INVALID
            self._fault = self._fault or (self._undefined() if lacking else f"crashed: {error}")
        if self._fault:
            raise InputError(f"{self._place(function)} {self._fault}")
        pc = cpu.reg_read(arm.UC_ARM_REG_PC)
        try:
            self._clock.end_call(pc)
        except DeviceError:
            if self._clock.now <= cycle_limit:
                place = f"{pc:#010x}, where the image has no instruction"
                raise InputError(f"{function} jumped to {place}") from None
            raise InputError(
                f"{function} did not return within {cycle_limit:,} cycles, and was then in "
                f"{self._name(self._calls.function)}. If it needs more, raise --cycle-limit"
            ) from None
        if pc != home:
            raise InputError(
                f"{self._place(function)} waits for an interrupt, so it never returns: "
                "the model has none"
            )
        compiled("calls.c").calls_file(ctypes.byref(self._calls))
        touched = len(cpu.mem_read(self._bottom, STACK_BYTES).lstrip(_PAINT))
        costs = function_costs(self._clock, self._image)
        return Profile(cpu.reg_read(arm.UC_ARM_REG_R0), -(-touched // 4) * 4, costs, self._tree())

    def _name(self, function: int) -> str:
        return self._image.function_at(self._starts[function])

    def _place(self, function: str) -> str:
        last = self._name(self._calls.function)
        return function if last == function else f"{last}, under {function},"

    def _undefined(self) -> str:
        if not self._cpu.reg_read(arm.UC_ARM_REG_XPSR) >> 24 & 1:  # the Thumb bit
            return _EXCEPTIONS[18]
        return "reached a trap, or an instruction that the model's Cortex-M33 lacks"

    def _tree(self) -> Call:
        nodes = self._calls.nodes[: self._calls.node_count]
        calls = [Call(self._name(node.function), node.cycles) for node in nodes]
        for index in range(len(nodes) - 1, 0, -1):  # a callee comes after its caller
            caller = calls[nodes[index].parent]
            caller.cycles += calls[index].cycles
            caller.callees.append(calls[index])
        return calls[1]

    def _on_bad_access(self, _cpu: Uc, access: int, address: int, *_: object) -> bool:
        if 0 < self._bottom - address <= STACK_BYTES and access not in _FETCHES:
            self._fault = f"overflowed the model's stack of {STACK_BYTES:,} bytes"
        elif access in _FAULTS:
            self._fault = f"{_FAULTS[access].format(address)}. {_ONLY_THE_IMAGE}"
        return False

    def _on_exception(self, cpu: Uc, number: int, _user: object) -> None:
        self._fault = _EXCEPTIONS.get(number, "raised a processor fault")
        cpu.emu_stop()


def _free_place(memories: Iterable[Memory]) -> int:
    """For the stack, with nothing near it, where the architecture lets code run."""
    taken = list(_pages(memories))
    for place in range(0x9F000000, 0x60000000, -4 * STACK_BYTES):
        if all(end <= place - STACK_BYTES or place + 2 * STACK_BYTES <= at for at, end, _ in taken):
            return place
    raise InputError("its sections leave no room for the model's stack")


def _pages(memories: Iterable[Memory]) -> Iterator[tuple[int, int, bool]]:
    """Runs of whole pages that do not overlap. A page is writable if any part of it is."""
    spans = [(m.start & -_PAGE, (m.start + m.size + _PAGE - 1) & -_PAGE, m) for m in memories]
    edges = sorted({edge for start, end, _ in spans for edge in (start, end)})
    for first, last in pairwise(edges):
        if here := [m.writable for start, end, m in spans if start <= first < end]:
            yield first, last, any(here)
