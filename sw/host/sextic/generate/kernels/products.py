"""Wide products and Montgomery reduction: subroutines that may overwrite any register.

All work in strips. Four words of one factor stay in registers while the other streams past them,
a word to a row. Each UMAAL adds two words for free: one from a four-word window of running sums,
and the row's carry, which starts as the word that is already in the result.
"""

from sextic.generate.kernels.assembler import (
    MINUS_INVERSE,
    MINUS_P,
    Assembler,
    At,
    chunks,
)
from sextic.generate.kernels.linear import quotient_down

STRIP = 4
WIDE = At("r0")


def _row(asm: Assembler, strip: list[str], word: str, window: list[str], carry: str) -> str:
    """window += strip * word + carry. Slides the window up and returns the word that leaves it."""
    for total, factor in zip(window, strip, strict=True):
        asm("umaal", total, carry, factor, word)
    window.append(carry)
    return window.pop(0)


def _rows(asm: Assembler, strip: list[str], window: list[str], out: At, at: At, count: int,
          accumulate: bool) -> None:  # fmt: skip
    """Runs `count` words from `at` past the strip, in pairs to make use of LDRD."""
    for pair in chunks(count, 2):
        words = asm.load(at.plus(pair.start), len(pair))
        carries = asm.load(out.plus(pair.start), len(pair)) if accumulate else asm.zeros(len(pair))
        for j, word, carry in zip(pair, words, carries, strict=True):
            asm.store(out.plus(j), [_row(asm, strip, word, window, carry)])
        asm.release(*words)
    asm.release(*strip)


def _add_top(asm: Assembler, window: list[str], offset: int) -> None:
    """The carry out waits in the flag for the next strip, whose top lies just above."""
    asm.chain("add", window, asm.load(WIDE.plus(offset + asm.n), len(window)), first=offset == 0)


def product(asm: Assembler, accumulate: bool) -> None:
    """[r0] = [r1] * [r2], or with `accumulate` += it modulo 2^(64n)."""
    n = asm.n
    with asm.function("mac" if accumulate else "mul", public=False):
        asm.reserve("r0", "r1", "r2", "lr")
        for words in chunks(n, STRIP):
            offset = words.start
            if offset == 0:
                strip = asm.stream("r1", len(words))
                asm("push", "{r1, lr}")
                asm.release("r1", "lr")
            else:
                (pointer,) = asm.load(At("sp"), 1)
                strip = asm.load(At(pointer, offset - STRIP), len(words))
                asm.release(pointer)
            window = asm.zeros(len(words))
            _rows(asm, strip, window, WIDE.plus(offset), At("r2"), n, accumulate or offset > 0)
            if accumulate:
                _add_top(asm, window, offset)
            asm.store(WIDE.plus(offset + n), window)
        asm("pop", "{r1, pc}")


def product_by_accumulating(asm: Assembler) -> None:
    """`product` in a tenth of the room."""
    with asm.function("mul", public=False):
        asm("mov", "r3", 0)
        for word in range(2 * asm.n):
            asm("str", "r3", WIDE.plus(word))
        asm("b", asm.symbol("mac"))


def _clear_low_words(asm: Assembler, at: At, width: int) -> tuple[list[str], list[str]]:
    """Finds the `width` words of q that clear those at `at`. Returns them and the window."""
    p = asm.load(At("r2"), width)
    window = asm.load(at, width)
    (inverse,) = asm.load(At("r2", MINUS_INVERSE), 1)
    (zero,) = asm.zeros(1)
    kept: list[str] = []
    spilled = max(0, width - 2)
    for j in range(width):
        (q,) = asm.take(1)
        asm("mul", q, window[0], inverse)
        zero = _row(asm, p, q, window, zero)
        if j < spilled:
            asm.store(at.plus(j), [q])
        else:
            kept.append(q)
    asm.release(*p, inverse, zero)
    return asm.load(at, spilled) + kept, window


def reduce(asm: Assembler) -> None:
    """[r1] = [r0] / R mod p, below 9p/8, for R = 2^(32n). Destroys [r0]; r2 is the modulus.

    [r0] must be below R (R - p), so that the sum with q p stays within 2n words.
    """
    n = asm.n
    with asm.function("reduce", public=False):
        asm("push", "{r1, lr}")
        asm.reserve("r0", "r2")
        for words in chunks(n, STRIP):
            offset, width = words.start, len(words)
            q, window = _clear_low_words(asm, WIDE.plus(offset), width)
            _rows(asm, q, window, WIDE.plus(offset + width), At("r2", width), n - width, True)
            _add_top(asm, window, offset)
            if words.stop < n:
                asm.store(WIDE.plus(offset + n), window)

        # The result is a few p at most, and its top words are still in the window.
        excess = quotient_down(asm, At("r2"), window[-1])
        (out,), (carry,) = asm.load(At("sp"), 1), asm.zeros(1)

        def finish(start: int, values: list[str]) -> None:
            minus_p = asm.load(At("r2", MINUS_P * n + start), len(values))
            for value, word in zip(values, minus_p, strict=True):
                asm("umaal", value, carry, word, excess)
            asm.release(*minus_p)
            asm.store(At(out, start), values)

        in_memory = n - len(window)
        for pair in chunks(in_memory, 2):
            finish(pair.start, asm.load(WIDE.plus(n + pair.start), len(pair)))
        for pair in chunks(len(window), 2):
            finish(in_memory + pair.start, window[pair.start : pair.stop])
        asm("pop", "{r1, pc}")
