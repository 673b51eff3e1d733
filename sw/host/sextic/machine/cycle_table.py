"""What each Cortex-M33 instruction costs. cpu-model.md has the same table in words.

Where that table is silent, the slower reading is taken:
- An instruction that an IT block skips costs as if it had run, but a skipped branch is untaken.
- An ALU instruction that writes PC is a taken branch, and TBB and TBH are loads that write PC.
- An instruction that lies across two cache lines fetches each.
- The FPU's loads, stores and register lists cost what their integer forms do.
- In the bus row, a wait for the accelerator comes on top of the block's cost.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import capstone


@dataclass(frozen=True)
class Cache:
    """Direct-mapped, for fetches from flash. Sizes are in bytes, and the miss in cycles."""

    size: int
    line: int
    miss: int


NRF9160_CACHE = Cache(size=2048, line=8, miss=3)

_TAKEN_BRANCH = 3
_LOAD_OF_PC = 3

_BRANCHES = {"b", "bl", "bx", "blx", "cbz", "cbnz"}
_CYCLES = [
    (r"v?ldr.*|lda.*|tb[bh]", 2),
    (r"[su]div", 6),
    # The rest are not in the calibrated table, and err on the slow side.
    (r"vdiv|vsqrt", 14),
    (r"(?!vmov|vstr|vmrs|vmsr)v.*", 3),
    (r"[di]sb|dmb|mrs|msr|cps", 4),
]


@dataclass(frozen=True)
class Instruction:
    address: int
    size: int
    cycles: int
    taken_cycles: int  # added when it writes PC
    always_taken: bool  # even when the next instruction is the one that follows it in memory
    data_words: int  # that it loads or stores, for the bus row


def instructions(address: int, code: bytes) -> Iterator[Instruction]:
    """Prices a run of Thumb code, up to its first undefined instruction."""
    mode = capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS | capstone.CS_MODE_V8
    left_in_it_block = 0
    for decoded in capstone.Cs(capstone.CS_ARCH_ARM, mode).disasm(code, address):
        name, operands = decoded.insn_name(), decoded.op_str
        end = decoded.address + decoded.size
        conditional = left_in_it_block > 0 or name in ("cbz", "cbnz")
        conditional |= name == "b" and decoded.mnemonic not in ("b", "b.w")
        left_in_it_block = len(decoded.mnemonic) - 1 if name == "it" else left_in_it_block - 1
        # A branch to the next instruction looks the same taken or not, so it counts as taken.
        to_next = operands.endswith((f"#{end:#x}", f"#{end}"))
        cycles, taken, words = _costs(name, operands)
        always = to_next or not conditional
        yield Instruction(decoded.address, decoded.size, cycles, taken, always, words)


@cache
def _costs(name: str, operands: str) -> tuple[int, int, int]:
    return _cycles(name, operands), _taken_cycles(name, operands), _data_words(name, operands)


def _data_words(name: str, operands: str) -> int:
    """A byte or a halfword takes the bus as a word does."""
    if register_list := re.search(r"{(.*)}", operands):
        return sum(2 if item[0] == "d" else 1 for item in register_list[1].split(", "))
    if name in ("ldrd", "strd") or (name in ("vldr", "vstr") and operands[0] == "d"):
        return 2
    return 1 if re.fullmatch(r"v?(ldr|str).*|lda.*|stl.*|tb[bh]", name) else 0


def _cycles(name: str, operands: str) -> int:
    words = _data_words(name, operands)
    if words > 1 or "{" in operands:
        return 1 + words
    if name == "vmov" and operands.count(",") > 1:
        return 2
    return next((cycles for pattern, cycles in _CYCLES if re.fullmatch(pattern, name)), 1)


def _taken_cycles(name: str, operands: str) -> int:
    writes_pc = operands.startswith("pc,") or operands.endswith("pc}")
    if name in ("tbb", "tbh") or (writes_pc and name.startswith(("ld", "pop"))):
        return _LOAD_OF_PC
    return _TAKEN_BRANCH - 1 if name in _BRANCHES or writes_pc else 0
