"""Rows for Armv8-M Mainline without the DSP extension, whose UMLAL takes a fixed time.

UMLAL adds a word of the sum to a product, and ADCS adds the high word of the product before it.
"""

from sextic.generate.kernels.assembler import MINUS_INVERSE
from sextic.generate.kernels.rows import thumb
from sextic.generate.kernels.rows.text import code, function, listing, macro, repeated

PREAMBLE = thumb.PREAMBLE

_SUM, _FACTOR = ["r4", "r5", "r6"], ["r7", "r8", "r9"]
_HIGH = ["r11", "r7", "r10"]  # r7 is spent by the time it is needed


def _chunk(words: int, *, first: bool = False) -> str:
    if not words:
        return ""
    t, a = listing(_SUM[:words]), listing(_FACTOR[:words])
    text = code(f"ldm r0, {t}; ldm r1!, {a}")
    for j in range(words):
        op = "adds" if first and j == 1 else "adcs"
        add = f"; {op} {_SUM[j]}, {_SUM[j]}, {_HIGH[j - 1]}"
        product = f"movs {_HIGH[j]}, #0; umlal {_SUM[j]}, {_HIGH[j]}, {_FACTOR[j]}, r2"
        text += code(product + ("" if first and j == 0 else add))
    return text + code(f"stm r0!, {t}")


def _row(n: int) -> str:
    """[r0] += [r1] r2, and r10 is the word that does not fit. r0 moves on by n words."""
    text = _chunk(3, first=True) + repeated(n // 3 - 1, _chunk(3)) + _chunk(n % 3)
    return text + code(f"adc r10, {_HIGH[(n - 1) % 3]}, #0", f"subs r1, #{4 * n}")


def _accumulate(n: int) -> str:
    """lr holds the carry out of a row's top word, and r12 the end of b."""
    return (
        code("push {r4-r11, lr}")
        + thumb.start_sum(n, 4)
        + code(f"mov r1, r2; add r12, r3, #{4 * n}; mov lr, #0")
        + "1:\n"
        + code(
            f"ldr r2, [r3], #4; row_{n}",
            "ldr r4, [r0]; lsrs lr, lr, #1; adcs r4, r4, r10; adc lr, lr, #0",
            f"str r4, [r0], #{4 - 4 * n}",
            "cmp r3, r12; bne 1b",
            "pop {r4-r11, pc}",
        )
    )


def _fold(n: int) -> str:
    """Each row clears a low word, which then keeps the word that did not fit."""
    return (
        code(f"push {{r4-r11, lr}}; ldr r3, [r1, #{4 * MINUS_INVERSE}]; add r12, r0, #{4 * n}")
        + "1:\n"
        + code(
            f"ldr r2, [r0]; muls r2, r3; row_{n}",
            f"subs r0, #{4 * n}; str r10, [r0], #4",
            "cmp r0, r12; bne 1b",
            "pop {r4-r11, pc}",
        )
    )


def routines(n: int) -> str:
    return (
        macro(f"row_{n}", _row(n))
        + function(f"sx_accumulate_{n}", _accumulate(n))
        + function(f"sx_fold_{n}", _fold(n))
        + thumb.sums(n, 4)
    )
