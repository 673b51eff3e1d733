"""Rows from 16-bit products, for the Cortex-M0, M0+, M23 and M3.

The first three have no long multiply, and the M3's ends early on small operands. With a word
a = a0 + 2^16 a1 and k likewise, a step adds a0 k0 + 2^16 (a0 k1 + a1 k0) + 2^32 a1 k1 to a word of
the sum and to `low`, the high word of the step before. Its last carry is left in the flag for the
next step: loads, stores, MOVS and MULS all keep it.
"""

from sextic.generate.kernels.assembler import MINUS_INVERSE
from sextic.generate.kernels.rows import thumb
from sextic.generate.kernels.rows.text import code, function, macro

# r0 points at the sum and r1 at a. k0 is in r2, and k1 in r3.
_STEP = r"step low, high, t, a"
_WITH_SHIFTED_OPERANDS = code(
    r"ldrh r6, [r1, #\a]; ldrh r7, [r0, #\t]; mla r7, r6, r2, r7; adcs \low, r7",
    r"ldrh \high, [r1, #\a + 2]; ldrh r7, [r0, #\t + 2]; mla r7, \high, r2, r7",
    r"muls r6, r3; muls \high, r3",
    r"adc \high, \high, r6, lsr #16; adds \low, \low, r6, lsl #16",
    r"adc \high, \high, r7, lsr #16; adds \low, \low, r7, lsl #16",
    r"str \low, [r0, #\t]",
)
_ADD_CROSS = r"lsls r7, r6, #16; lsrs r6, r6, #16; adds \low, r7; adcs \high, r6"
_IN_16_BIT_CODE = code(
    r"ldrh r6, [r1, #\a]; movs r7, r6; muls r7, r2; adcs \low, r7",
    r"ldrh \high, [r1, #\a + 2]; muls \high, r3; movs r7, #0; adcs \high, r7",
    rf"muls r6, r3; {_ADD_CROSS}",
    rf"ldrh r6, [r1, #\a + 2]; muls r6, r2; {_ADD_CROSS}",
    r"ldr r6, [r0, #\t]; adds \low, r6; str \low, [r0, #\t]",
)
PREAMBLE = f"""{thumb.PREAMBLE}
#if __ARM_ARCH_ISA_THUMB == 2
{macro(_STEP, _WITH_SHIFTED_OPERANDS)}#else
{macro(_STEP, _IN_16_BIT_CODE)}#endif
"""

_REACH = 16  # in words, of a 16-bit LDRH


def _row(n: int) -> str:
    """[r0] += [r1] r3, and r4 is the word that does not fit. It keeps only r0 and r12."""
    carries = ("r4", "r5") if n % 2 == 0 else ("r5", "r4")
    text = code(f"uxth r2, r3; lsrs r3, r3, #16; movs {carries[0]}, #0; adds {carries[0]}, #0")
    for j in range(n):
        if j == _REACH:
            text += code(f"movs r7, #{4 * _REACH}; add r1, r7")
        text += code(f"step {carries[j % 2]}, {carries[1 - j % 2]}, {4 * j}, {4 * (j % _REACH)}")
    return text + code("movs r7, #0; adcs r4, r7", "bx lr")


def _accumulate(n: int) -> str:
    """The frame holds the carry out of a row's top word, a, and the rest of b, up to r12."""
    return (
        code("push {r1-r7, lr}")
        + thumb.start_sum(n, 2)
        + code(f"movs r4, #0; str r4, [sp]; adds r3, #{4 * n}; mov r12, r3; ldr r4, [sp, #8]")
        + "1:\n"
        + code(
            f"ldm r4!, {{r3}}; str r4, [sp, #8]; ldr r1, [sp, #4]; bl sx_row_{n}",
            f"ldr r5, [sp]; ldr r6, [r0, #{4 * n}]; lsrs r5, r5, #1; adcs r6, r4; adcs r5, r5",
            f"str r5, [sp]; str r6, [r0, #{4 * n}]; adds r0, #4",
            "ldr r4, [sp, #8]; cmp r4, r12; bne 1b",
            "pop {r1-r7, pc}",
        )
    )


def _fold(n: int) -> str:
    """Each row clears a low word, which then keeps the word that did not fit."""
    return (
        code(
            f"movs r2, r1; subs r2, #{-4 * MINUS_INVERSE}; ldr r2, [r2]; push {{r1-r7, lr}}",
            f"movs r3, #{4 * n}; adds r3, r0; mov r12, r3",
        )
        + "1:\n"
        + code(
            f"ldr r1, [sp]; ldr r2, [sp, #4]; ldr r3, [r0]; muls r3, r2; bl sx_row_{n}",
            "stm r0!, {r4}; cmp r0, r12; bne 1b",
            "pop {r1-r7, pc}",
        )
    )


def routines(n: int) -> str:
    row = f"sx_row_{n}"  # one section, so that no veneer comes between a call and r12
    return (
        function(row, _row(n), public=False)
        + function(f"sx_accumulate_{n}", _accumulate(n), section=row)
        + function(f"sx_fold_{n}", _fold(n), section=row)
        + thumb.sums(n, 2)
    )
