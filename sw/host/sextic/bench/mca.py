"""llvm-mca's estimate of the cycles that a trace of instructions takes."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from functools import cache

from sextic.errors import ToolError
from sextic.machine.user import Block
from sextic.toolchain import find
from sextic.toolchain.firmware.library import Architecture

_TARGETS = {
    "armv7": ["-mtriple=thumbv7a", "-mattr=+neon"],
    "aarch64": ["-mtriple=aarch64"],
}
# A long trace is sampled, by this many evenly spaced runs of about this many instructions.
_RUNS, _RUN_LENGTH = 300, 400

_CONDITION = "eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le"
_JUMP = re.compile(rf"(?:bl?x?|b\.?(?:{_CONDITION})|[ct]bn?z)(?:\.w)? (.*)#0x\w+")
# The C library has some code in the Arm state, where an instruction needs no IT.
_ARM_CONDITION = re.compile(
    rf"^((?:ldr|str)[bhd]?|ldm|stm|(?:add|sub|mov)s?|bx)(?:{_CONDITION})(?= )"
)
_VECTORS = re.compile(r"v(ld|st)1\.\d+ \{(.*)\}, \[(\w+).*\](.*)")
_MULTIPLE = re.compile(r"(v?)(push|pop|ldm|stm)(?:ia|db)?(?:\.w)? (?:(\w+)(!?), )?\{(.*)\}")


def instructions(trace: Sequence[Block]) -> int:
    return sum(map(len, trace))


def cycles(architecture: Architecture, core: str, trace: Sequence[Block]) -> int:
    sample = list(_sample(trace))
    text = "start:\n" + "".join(_rewritten(block) for block in sample)
    command = [str(find("llvm-mca")), *_TARGETS[architecture], f"-mcpu={core}", "-iterations=1"]
    command += ["-all-views=false", "-summary-view"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    total = re.search(r"Total Cycles: +(\d+)", done.stdout)
    # It would go on without a line that it cannot read.
    if not total or "error" in done.stderr:
        raise ToolError(f"llvm-mca failed for {core}:\n{done.stderr[:600]}")
    return round(int(total[1]) * instructions(trace) / instructions(sample))


def _sample(trace: Sequence[Block]) -> Iterator[Block]:
    period, position = max(instructions(trace) // _RUNS, _RUN_LENGTH), 0
    for block in trace:
        if position % period < _RUN_LENGTH:
            yield block
        position += len(block)


@cache
def _rewritten(block: Block) -> str:
    return "".join(
        f"{line}\n" for instruction in _unconditional(block) for line in _modelled(instruction)
    )


def _unconditional(block: Block) -> Iterator[str]:
    """Without Thumb's IT, which the Cortex-A9's model lacks, and the conditions that it sets."""
    governed = 0
    for instruction in block:
        if it := re.match("i(t[te]*) ", instruction):
            governed = len(it[1])
        elif governed:
            governed -= 1
            yield re.sub(r"^(\w+)\w\w\b", r"\1", instruction)
        else:
            yield _ARM_CONDITION.sub(r"\1", instruction)


def _modelled(instruction: str) -> Iterator[str]:
    """An instruction as llvm-mca can take it.

    It charges a call 100 cycles, so calls become jumps. Its Cortex-A9 refuses loads and stores of
    many registers and charges nothing for VLD1 and VST1, so those become transfers of 64 bits.
    """
    name, _, operands = instruction.partition(" ")
    if name in ("bl", "blx", "blr") and "#" not in operands:
        yield f"{'br' if name == 'blr' else 'bx'} {operands}"
    elif jump := _JUMP.fullmatch(instruction):
        yield f"{'b' if name in ('bl', 'blx') else name} {jump[1]}start"
    elif name in ("adr", "adrp"):
        yield f"{name} {operands.split(',')[0]}, start"
    elif vectors := _VECTORS.fullmatch(instruction):
        verb, listed, base, moves = vectors.groups()
        yield from (f"v{verb}r {name}, [{base}]" for name in re.findall(r"d\d+", listed))
        if moves:
            yield f"add {base}, #4"
    elif multiple := _MULTIPLE.fullmatch(instruction):
        vector, verb, base, moves, listed = multiple.groups("")
        verb = "ldr" if verb in ("pop", "ldm") else "str"
        base, moves = (base, moves) if base else ("sp", "!")
        # The base goes last, in case it is loaded too. A return loads lr as far as timing goes.
        registers = sorted(listed.replace("pc", "lr").split(", "), key=lambda r: r == base)
        while registers:
            if vector or len(registers) == 1:
                yield f"{vector}{verb} {registers.pop(0)}, [{base}]"
            else:
                yield f"{verb}d {registers.pop(0)}, {registers.pop(0)}, [{base}]"
        if moves:
            yield f"add {base}, #4"
    else:
        yield instruction
