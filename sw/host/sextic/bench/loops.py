"""Times the loops of sw/firmware/app/loops.c, on a board and on the CPU model.

Each is timed for 32 rounds and for 64. The difference, less that of an empty loop, is divided
among its instructions. The model runs the same file, so its figures follow any change to it.
"""

from collections.abc import Callable
from typing import NamedTuple

from sextic.device.rpc import Connection
from sextic.machine.model import ModelMachine
from sextic.toolchain.firmware.application import APP
from sextic.toolchain.firmware.library import Variant, m33_image

_ROUNDS = 32

# The cycles of a loop, by its name and its rounds, or None if it cannot run.
Timer = Callable[[str, int], int | None]


class Loop(NamedTuple):
    name: str  # in loops.c
    label: str
    repeats: int  # of what the label names, in a round


LOOPS = [
    Loop("alu", "ALU", 16),
    Loop("multiply", "multiply", 16),
    Loop("umaal", "UMAAL", 16),
    Loop("umaal_chain", "UMAAL, on the last one's result", 16),
    Loop("fpu_move", "FPU register move", 16),
    Loop("store", "single store", 16),
    Loop("untaken", "untaken branch", 16),
    Loop("it", "IT and its instruction", 8),
    Loop("load", "single load", 16),
    Loop("load_use", "single load and its use", 8),
    Loop("load_flash", "single load from flash", 16),
    Loop("ldm", "LDM of 4 words", 8),
    Loop("stm", "STM of 4 words", 8),
    Loop("push_pop", "PUSH and POP of 4 words", 8),
    Loop("ldrd", "LDRD", 8),
    Loop("strd", "STRD", 8),
    Loop("taken", "taken branch", 8),
    Loop("load_pc", "BL, PUSH of LR and POP of PC", 8),
    Loop("divide_16", "divide, of 16 bits", 8),
    Loop("divide_32", "divide, of 32 bits", 8),
    # The difference of these two is the cost of a miss.
    Loop("cache_hit", "8 bytes of ALU code, in a loop of 1 KB", 128),
    Loop("cache_miss", "8 bytes of ALU code, in a loop of 4 KB", 511),
    # Two misses if the cache is direct-mapped, as modelled, and none if it has two ways.
    Loop("cache_conflict", "calls of two returns that lie 4 KB apart", 4),
    # If fetches and data share one bus, a 32-bit store takes about two cycles.
    Loop("ram_alu", "from RAM: 32-bit ALU", 16),
    Loop("ram_load", "from RAM: 32-bit load", 16),
    Loop("ram_store", "from RAM: 32-bit store", 16),
    Loop("ram_kernel", "from RAM: load, UMAAL and store", 8),
]


def on_board(connection: Connection) -> Timer:
    def timer(name: str, rounds: int) -> int | None:
        match connection.ask(request := f"loop {name} {rounds}"):
            case []:
                return None
            case [cycles] if cycles.isdecimal():
                return int(cycles)
        raise connection.malformed(request)

    return timer


def on_model() -> Timer:
    variant = Variant(sources=[APP / "loops.c"], exports=["app_loops"], root=APP)
    machine = ModelMachine(m33_image(None, variant))
    words = machine.allocate(16)

    def timer(name: str, rounds: int) -> int | None:
        return machine.call(
            "app_run_loop", rounds, words, machine.symbol(f"app_loop_{name}")
        ).cycles

    return timer


def cycles(timer: Timer) -> dict[str, float]:
    """For one of what each label names, by the names of the loops that can run."""

    def one_round(name: str) -> float | None:
        """The difference of two runs has no call, no reading of the counter and no cold cache."""
        short, long = timer(name, _ROUNDS), timer(name, 2 * _ROUNDS)
        return None if short is None or long is None else (long - short) / _ROUNDS

    in_flash, in_ram = one_round("empty"), one_round("ram_empty")
    found = {}
    for loop in LOOPS:
        empty = in_ram if loop.name.startswith("ram_") else in_flash
        if empty is not None and (whole := one_round(loop.name)) is not None:
            found[loop.name] = (whole - empty) / loop.repeats
    return found
