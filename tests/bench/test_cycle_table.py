"""The CPU model against instruction sequences that were counted from the table, term by term."""

import capstone
import pytest
import unicorn

from sextic.backends import open_library
from sextic.machine.bus import Response
from sextic.machine.model import ModelMachine
from support.programs import FLASH, RAM, assemble
from support.vectors import reference_case

RETURN, MISS = 3, 3

# These run from RAM, so nothing misses. r0 points at free memory, and `bx lr` follows each.
SEQUENCES = {
    "empty": ("", 0),
    "alu": ("movs r1, #1; adds r1, #2; eor r2, r1, r1, lsl #3; clz r2, r1; movw r3, #999", 5),
    "multiply": ("mul r1, r2, r3; mla r1, r2, r3, r1; umull r1, r2, r3, r3", 3),
    "umaal": ("umaal r1, r2, r3, r12; umlal r1, r2, r3, r12", 2),
    "fpu_move": ("vmov s0, r1; vmov s1, s0; vmov r2, s1", 3),
    "store": ("str r1, [r0]; strb r1, [r0]; strh r1, [r0]; str r1, [r0], #4", 4),
    "load": ("ldr r1, [r0]; ldrb r1, [r0]; ldrsh r1, [r0]; ldr r1, [r0, #4]!", 4 * 2),
    "load_literal": ("ldr r1, 1f; b 2f; .balign 4; 1: .word 0xe92dffff; 2: nop", 2 + 3 + 1),
    "load_multiple": ("ldm r0!, {r1, r2}; ldmdb r0, {r1-r3, r12}", (2 + 1) + (4 + 1)),
    "store_multiple": ("stm r0!, {r1-r3}; stmdb r0, {r1, r2}", (3 + 1) + (2 + 1)),
    "push_pop": ("push {r4-r11, lr}; pop {r4-r11, lr}; push {r4}; pop {r4}", 10 + 10 + 2 + 2),
    "double": ("ldrd r2, r3, [r0]; strd r2, r3, [r0]", 3 + 3),
    "divide": ("movs r1, #3; udiv r2, r0, r1; sdiv r2, r0, r1", 1 + 6 + 6),
    "untaken": ("cmp r0, r0; bne 1f; bne.w 1f; cbz r0, 1f; nop; nop; 1:", 1 + 1 + 1 + 1 + 2),
    "taken": ("cmp r0, r0; beq 1f; nop; 1: cbnz r0, 2f; nop; 2: b.w 3f; nop; 3:", 1 + 3 * 3),
    "taken_to_next": ("b 1f; 1: cmp r0, r0; beq 2f; 2:", 3 + 1 + 3),
    "loop": ("movs r1, #10; 1: subs r1, #1; bne 1b", 1 + 10 + 9 * 3 + 1),
    "call": ("mov r3, lr; bl 1f; mov lr, r3; b 2f; 1: bx lr; 2:", 1 + 3 + 3 + 1 + 3),
    "call_register": ("mov r3, lr; ldr r2, =empty; blx r2; mov lr, r3", 1 + 2 + 3 + 3 + 1),
    "move_to_pc": ("adr r1, 1f; mov pc, r1; nop; .balign 4; 1:", 1 + 3),
    "pop_pc": ("adr r2, 1f + 1; push {r1, r2}; pop {r1, pc}; .balign 4; 1:", 1 + 3 + (3 + 3)),
    "load_pc": ("adr r1, 1f + 1; str r1, [r0]; ldr pc, [r0]; .balign 4; 1:", 1 + 1 + (2 + 3)),
    "table_branch": ("movs r1, #1; tbb [pc, r1]; .byte 1, 2; nop", 1 + (2 + 3)),
    "it": ("cmp r0, r0; itt eq; addeq r1, #1; ldreq r1, [r0]", 1 + 1 + 1 + 2),
    "it_skipped": ("cmp r0, r0; itt ne; addne r1, #1; ldrne r1, [r0]", 1 + 1 + 1 + 2),
    "it_untaken": ("cmp r0, r0; it ne; bxne lr; it ne; popne {r4, pc}", 1 + (1 + 1) + (1 + 3)),
    "it_taken": ("cmp r0, r0; it eq; bxeq lr; nop", 1 + 1),
    "long_block": (".rept 1500; umaal r1, r2, r3, r12; .endr", 1500),
    # Some of these IT blocks straddle the ends of Unicorn's translation blocks.
    "long_it": ("cmp r0, r0; .rept 700; itt ne; movne r1, r2; bxne lr; .endr", 1 + 700 * 3),
    "fpu_memory": ("vldr s0, [r0]; vstr s0, [r0]; vldr d1, [r0]", 2 + 1 + 3),
    "fpu_lists": ("vpush {d8, d9}; vpop {s16-s19}", 5 + 5),
    "fpu_other": ("vmov r1, r2, d0; vadd.f32 s0, s1, s2; vdiv.f32 s0, s1, s2", 2 + 3 + 14),
    "system": ("dsb; isb; mrs r1, primask", 3 * 4),
}

# Here the bus is the limit: words of code, `bx lr` included, plus words of data.
ON_ONE_BUS = {
    "wide_stores": (".rept 10; str.w r1, [r0]; .endr", 11 + 10),
    "narrow_stores": (".rept 20; str r1, [r0]; .endr", 11 + 20),
    "byte_stores": (".rept 20; strb r1, [r0]; .endr", 11 + 20),
    "lists": (".rept 10; ldm r0, {r1, r2, r12}; strd r2, r3, [r0]; str.w r1, [r0]; .endr", 31 + 60),
    "fpu_stores": (".rept 10; vstr s0, [r0]; vstr d1, [r0]; .endr", 21 + 30),
    # Each block stands alone. The second takes a cycle by the table, but lies across two words.
    "across_words": ("cmp r0, r0; nop; bne 1f; bne.w 1f; nop; 1:", 3 + 2 + (1 + RETURN)),
    "each_round": ("movs r1, #5; 1: .rept 8; str.w r1, [r0]; .endr; subs r1, #1; bne 1b",
                   5 * (10 + 8) + RETURN),
    # Unicorn cuts these into several blocks, but the NOPs' spare transfers still serve the stores.
    "long_and_even": (".rept 1400; nop; .endr; .rept 700; str.w r1, [r0]; .endr", 2100 + RETURN),
    "long_and_bound": (".rept 1400; nop; .endr; .rept 800; str.w r1, [r0]; .endr", 1501 + 800),
}  # fmt: skip

# A loop of r0 rounds over two cache lines that lie `gap` bytes apart.
FAR_LOOP = "1: b.w 2f; .space {gap} - 4; 2: subs r0, #1; bne.w 1b; bx lr"

IN_FLASH = {
    "one_line": ("nop; nop; nop; bx lr", 3 + RETURN + MISS),
    "two_lines": ("nop; nop; nop; nop; bx lr", 4 + RETURN + 2 * MISS),
    "straddle": ("nop; b 2f; 1: bx lr; 2: b.w 1b", 1 + 3 + 3 + RETURN + 2 * MISS),
    "skips_a_line": ("b 1f; .space 14; 1: bx lr", 3 + RETURN + 2 * MISS),
    "warm_loop": ("1: subs r0, #1; bne 1b; bx lr", 10 + 9 * 3 + 1 + RETURN + MISS),
    "own_bus": (".rept 8; str.w r1, [sp, #-4]; .endr; bx lr", 8 + RETURN + 5 * MISS),
    "literal": ("ldr r1, 1f; bx lr; .space 28; 1: .word 0", 2 + RETURN + MISS),
    "no_conflict": (FAR_LOOP.format(gap=1024), 10 * 4 + 9 * 3 + 1 + RETURN + 2 * MISS),
    "just_fits": (FAR_LOOP.format(gap=2040), 10 * 4 + 9 * 3 + 1 + RETURN + 2 * MISS),
    "conflict": (FAR_LOOP.format(gap=2048), 10 * 4 + 9 * 3 + 1 + RETURN + 20 * MISS),
}

ON_THE_BUS = """
    nop; nop; ldr r1, [r0]; nop; str r1, [r0, #4]; ldrd r2, r3, [r0, #8]
    cmp r1, r1; itte eq; streq r2, [r0, #16]; ldreq r2, [r0, #20]; strne r2, [r0, #24]
    b 1f; 1: movs r0, #1; adds r0, #2; adds r0, #4; add r0, r2; bx lr
"""


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    in_ram = SEQUENCES | ON_ONE_BUS
    functions = {name: (RAM, f"{body}\nbx lr") for name, (body, _) in in_ram.items()}
    functions |= {name: (FLASH, body) for name, (body, _) in IN_FLASH.items()}
    functions |= {"bus_from_ram": (RAM, ON_THE_BUS), "bus_from_flash": (FLASH, ON_THE_BUS)}
    return assemble(tmp_path_factory.mktemp("cycles"), functions)


@pytest.fixture(scope="module")
def machine(image):
    return ModelMachine(image)


@pytest.mark.parametrize("name", SEQUENCES)
def test_instructions(machine, name):
    assert machine.call(name, machine.allocate(64)).cycles == SEQUENCES[name][1] + RETURN


@pytest.mark.parametrize("name", ON_ONE_BUS)
def test_code_in_ram_shares_its_bus(machine, name):
    assert machine.call(name, machine.allocate(64)).cycles == ON_ONE_BUS[name][1]


@pytest.mark.parametrize("name", IN_FLASH)
def test_cache_is_cold_at_each_call(machine, name):
    assert [machine.call(name, 10).cycles for _ in range(2)] == [IN_FLASH[name][1]] * 2


class Recorder:
    """Reads as 100 plus the offset, and has three wait states at offset 4."""

    def __init__(self):
        self.accesses = []

    def transfer(self, cycle, offset, data):
        self.accesses.append((cycle, offset, data))
        return Response(100 + offset, cycles=5 if offset == 4 else 2)


@pytest.mark.parametrize(
    ("name", "misses"),
    [("bus_from_ram", [0, 0, 0, 0, 0, 0, 0]), ("bus_from_flash", [1, 2, 2, 2, 3, 3, 5])],
)
def test_each_access_reaches_the_bus_at_its_own_cycle(image, name, misses):
    bus = Recorder()
    machine = ModelMachine(image, bus)
    began = machine._clock.now
    result = machine.call(name, machine.symbol("port_accelerator"))

    load = 2  # after two NOPs
    store = load + (2 + 2) + 1
    double = store + (5 + 1)
    conditional_store = double + (2 + 2 + 3) + 1 + 1
    conditional_load = conditional_store + (2 + 1)
    end = conditional_load + (2 + 2) + 1 + 3 + 4 + RETURN
    times = [load, store, double, double + 2, conditional_store, conditional_load, end]
    assert [*(cycle - began for cycle, _, _ in bus.accesses), result.cycles] == [
        time + MISS * count for time, count in zip(times, misses, strict=True)
    ]
    assert [access[1:] for access in bus.accesses] == [
        (0, None), (4, 100), (8, None), (12, None), (16, 108), (20, None)
    ]  # fmt: skip
    assert result.value == 7 + 120


def test_real_firmware_against_a_count_of_single_instructions():
    """The same table once more, but from a trace of instructions and without the block hook."""
    library = open_library("m33", "bn254n")
    machine, trace = library.machine, []
    machine._cpu.hook_add(unicorn.UC_HOOK_CODE, lambda _, address, *__: trace.append(address))
    machine._cpu.ctl_flush_tb()
    modelled = library.g2(reference_case("bn254n").q).cycles

    decoder = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
    decoder.detail = True
    decoded, cache, cycles = {}, {}, 0
    fetched, moved, began, waits = set(), [], 0, 0  # of the basic block, but for the last

    def execute(address):
        if address not in decoded:
            instruction = next(decoder.disasm(machine.read(address, 4), address, 1))
            decoded[address] = instruction.size, instruction.mnemonic, *price(instruction)
        size, mnemonic, cost, taken, words = decoded[address]
        fetched.update({address // 4, (address + size - 1) // 4})
        moved.append(words)
        for line in {address // 8, (address + size - 1) // 8} if address < 1 << 20 else ():
            cost += MISS * (cache.get(line % 256) != line)
            cache[line % 256] = line
        return address + size, mnemonic, cost, taken

    left_in_it_block = 0
    for address, following in zip(trace, [*trace[1:], None], strict=True):
        end, mnemonic, cost, taken = execute(address)
        left_in_it_block = len(mnemonic) - 1 if mnemonic[:2] == "it" else left_in_it_block - 1
        # The trace leaves out what an IT block skips.
        while end != following and not taken and left_in_it_block > 0:
            end, _, skipped_cost, _ = execute(end)
            cost += skipped_cost
            left_in_it_block -= 1
        cycles += cost + (taken if end != following else 0)
        if taken:
            waits += max(0, len(fetched) + sum(moved) - (cycles - began)) * (address >= 1 << 20)
            fetched.clear()
            moved.clear()
            began = cycles
    assert len(trace) > 100_000
    assert modelled == cycles + waits


def price(instruction):
    """Its cycles, how many more when it branches, and the words that it loads or stores."""
    name, count = instruction.insn_name(), len(instruction.operands)
    writes_pc = capstone.arm.ARM_REG_PC in instruction.regs_access()[1]
    if name in ("push", "pop"):
        return count + 1, 3 * writes_pc, count
    if name.startswith(("ldm", "stm")):
        return count, 3 * writes_pc, count - 1
    if name in ("ldrd", "strd"):
        return 3, 0, 2
    if name.startswith(("ldr", "tb")):
        return 2, 3 * (writes_pc or name.startswith("tb")), 1
    if name.startswith("str"):
        return 1, 0, 1
    if name.endswith("div"):
        return 6, 0, 0
    return 1, 2 * (writes_pc or name in ("b", "bl", "bx", "blx", "cbz", "cbnz")), 0
