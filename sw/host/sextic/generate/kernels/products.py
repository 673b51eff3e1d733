"""Wide products and Montgomery reduction: subroutines that may overwrite any register.

All work in strips. Four words of one factor stay in registers while the other streams past them,
a word to a row. Each UMAAL adds two words for free: one from a four-word window of running sums,
and the row's carry, which starts as the word that is already in the result.

What is loaded and stored passes through r2 to r5, whose instructions take 16 bits. Code in RAM
shares its bus with data, and this leaves a row about as many transfers as it has cycles.
"""

from sextic.generate.kernels.assembler import (
    LOW,
    MINUS_INVERSE,
    MINUS_P,
    Assembler,
    At,
    chunks,
    listing,
)
from sextic.generate.kernels.linear import quotient_down

STRIP = 4

WIDE = At("r0")  # each strip moves it up by its own width
STREAM = At("r1")
PASSING = ["r2", "r3", "r4", "r5"]
WINDOW = ["r6", "r7", "r8", "lr"]
HELD = ["r9", "r10", "r11", "r12"]


def _row(asm: Assembler, held: list[str], word: str, low: str) -> None:
    """window += held * word + low. The lowest word leaves in `low`, and the window slides up."""
    for factor, high in zip(held, WINDOW, strict=False):
        asm("umaal", low, high, factor, word)
        low = high


def _first_rows(asm: Assembler) -> None:
    """The first four rows of an empty result, by columns, so that no register need be cleared.

    A column's first product needs no addend, and each other takes in a high word of the last.
    """
    asm.stream_into(STREAM.base, PASSING[:-1])
    for column in range(2 * STRIP - 1):
        products = [(HELD[column - j], PASSING[j]) for j in range(STRIP) if 0 <= column - j < STRIP]
        if column < STRIP:
            low, highs = PASSING[-1], WINDOW[:column]
            if column == STRIP - 1:
                asm.stream_into(STREAM.base, PASSING[-1:])
                low = PASSING[0]  # whose last product is the next
            asm("umull", low, WINDOW[column], *products.pop(0))
        else:
            low, *highs = WINDOW[column - STRIP :]
        for high, factors in zip(highs, products, strict=True):
            asm("umaal", low, high, *factors)
        if column < STRIP:
            asm("str", low, WIDE.plus(column))


def _streamed(asm: Assembler, rows: range) -> list[str]:
    """Loads the rows' words. The last of a strip take the pointer back to the first."""
    words = PASSING[: len(rows)]
    if rows.stop < asm.n:
        asm.stream_into(STREAM.base, words)
    else:
        asm("ldrd" if len(words) == 2 else "ldr", *words, f"[{STREAM.base}]", -4 * rows.start)
    return words


def _rows(asm: Assembler, width: int, rows: range, fresh: bool) -> None:
    """Adds to the words of the result, unless they are `fresh` or already in the window."""
    groups = [rows[group.start : group.stop] for group in chunks(len(rows), 3 if fresh else 2)]
    if rows.stop == asm.n and len(groups[-1]) == 3:  # LDM cannot step back
        groups[-1:] = groups[-1][:1], groups[-1][1:]
    for group in groups:
        words = _streamed(asm, group)
        lows = [PASSING[-1]] * len(group) if fresh else PASSING[2:][: len(group)]
        places = [f"{WIDE.plus(j if j < width else j - width)}" for j in group]
        first = f"{WIDE.plus(width)}!" if group.start == width else places[0]
        if fresh:
            places[0] = first
        else:
            asm("ldrd" if len(group) == 2 else "ldr", *lows, first)
        for word, low, place in zip(words, lows, places, strict=True):
            if fresh:
                asm.clear(low)
            _row(asm, HELD[:width], word, low)
            asm("str", low, place)


def _store_top(asm: Assembler, registers: list[str]) -> None:
    """STRD takes a cycle more than two stores, but a fetch less than two of 32 bits."""
    at = WIDE.plus(asm.n - len(registers))
    for pair in chunks(len(registers), 2):
        names = registers[pair.start : pair.stop]
        if len(names) == 2 and names[0] not in LOW and not asm.looped:
            asm("strd", *names, at.plus(pair.start))
        else:
            for k, name in zip(pair, names, strict=True):
                asm("str", name, at.plus(k))


def _add_top(asm: Assembler, width: int, first: bool, in_window: bool = False) -> list[str]:
    """The carry out waits in the flag for the next strip, whose top lies just above."""
    old, window = PASSING[:width], WINDOW[:width]
    asm.load_into(WIDE.plus(asm.n - width), old)
    total, other = (window, old) if in_window else (old, window)
    for k, (a, b) in enumerate(zip(total, other, strict=True)):
        asm("adds" if first and k == 0 else "adcs", a, a, b)
    return total


def _loop(asm: Assembler, strips: list[range]) -> list[range]:
    """The strips that share one copy of their code."""
    whole = [words for words in strips if len(words) == STRIP]
    return whole if asm.looped and asm.n > 2 * STRIP and len(whole) > 1 else []


def _strip(asm: Assembler, width: int, empty: bool) -> None:
    """Adds HELD times the stream to n words of the result, and leaves the top in the window."""
    if empty:
        _first_rows(asm)
    else:
        asm.load_into(WIDE, WINDOW[:width])
        _rows(asm, width, range(width), fresh=True)
    _rows(asm, width, range(width, asm.n), fresh=empty)


def product(asm: Assembler, accumulate: bool) -> None:
    """[r0] = [r1] * [r2], or with `accumulate` += it modulo 2^(64n)."""
    strips = list(chunks(asm.n, STRIP))
    loop = _loop(asm, strips if accumulate else strips[1:])
    saved = ["r2", "r3"] if loop else ["r2"]

    def body(words: range) -> None:
        width, first = len(words), words.start == 0
        _strip(asm, width, empty=first and not accumulate)
        _store_top(asm, _add_top(asm, width, first and not loop) if accumulate else WINDOW[:width])

    with asm.function("mac" if accumulate else "mul", public=False):
        if loop:
            asm("adds", "r3", "r2", 4 * loop[-1].stop)  # where it ends. This clears the carry too
        if not (loop and accumulate):
            asm.stream_into("r2", HELD)
        asm("push", listing([*saved, "lr"]))
        if loop:
            if not accumulate:
                body(strips[0])
                asm("ldr", "r2", At("sp"))
            asm.label("1")
            asm.stream_into("r2", HELD)
            asm("str", "r2", At("sp"))
            body(loop[0])
            asm("ldrd", "r2", "r3", At("sp"))
            asm("teq", "r2", "r3")
            asm("bne", "1b")
            if loop[-1] != strips[-1]:
                asm.load_into(At("r2"), HELD[: len(strips[-1])])
                body(strips[-1])
        else:
            for words in strips:
                if words == strips[-1]:
                    asm("pop", listing([saved.pop()]))
                elif words.start:
                    asm("ldr", "r2", At("sp"))
                if words.start:
                    asm.load_into(At("r2", words.start - STRIP), HELD[: len(words)])
                body(words)
        asm("pop", listing([*saved, "pc"]))


def product_by_accumulating(asm: Assembler) -> None:
    """`product` in a tenth of the room."""
    with asm.function("mul", public=False):
        asm.clear("r3")
        for word in range(2 * asm.n):
            asm("str", "r3", WIDE.plus(word))
        asm("b", asm.symbol("mac"))


def _clear_low_words(asm: Assembler, width: int) -> None:
    """Finds the `width` words of q that clear the lowest of the result, and holds them."""
    p, inverse = PASSING[:width], HELD[width - 1]
    asm("ldr", inverse, STREAM.plus(MINUS_INVERSE))
    asm.stream_into(STREAM.base, p)
    asm.load_into(WIDE, WINDOW[:width])
    for q in HELD[:width]:
        asm("mul", q, WINDOW[0], inverse)
        _row(asm, p, q, p[-1])  # the rest of the low word is zero, so any addend comes back intact


def _take_off_excess(asm: Assembler, top: list[str]) -> None:
    """Writes the result to r2. It is a few p at most, with its `top` in the window, and at r0."""
    asm.reserve(WIDE.base, STREAM.base, *PASSING, *top)
    excess, (carry,) = quotient_down(asm, STREAM, top[-1]), asm.zeros(1)
    (spare,) = asm.take(1)
    out, values, minus_p = "r2", ["r3", "r4"], ["r5", spare]
    asm.point(STREAM.base, STREAM.plus(MINUS_P * asm.n))

    def subtract(registers: list[str], words: list[str]) -> None:
        asm.stream_into(STREAM.base, words)
        for value, word in zip(registers, words, strict=True):
            asm("umaal", value, carry, word, excess)

    for pair in chunks(asm.n - len(top), 2):
        asm.stream_into(WIDE.base, values[: len(pair)])
        subtract(values[: len(pair)], minus_p[: len(pair)])
        asm.spill(out, values[: len(pair)])
    subtract(top, [WIDE.base, *PASSING[1:]][: len(top)])
    asm.spill(out, top)


def reduce(asm: Assembler) -> None:
    """[r2] = [r0] / R mod p, below 9p/8, for R = 2^(32n). Destroys [r0]; r1 is the modulus.

    [r0] must be below R (R - p), so that the sum with q p stays within 2n words.
    """
    strips = list(chunks(asm.n, STRIP))
    loop = _loop(asm, strips)
    saved = ["r2", "r3"] if loop else ["r2"]

    def body(words: range) -> None:
        width, last = len(words), words == strips[-1]
        _clear_low_words(asm, width)
        _rows(asm, width, range(width, asm.n), fresh=False)
        top = _add_top(asm, width, words.start == 0 and not loop, in_window=last or bool(loop))
        if not last:
            _store_top(asm, top)

    with asm.function("reduce", public=False):
        if loop:
            asm("adds", "r3", WIDE.base, 4 * loop[-1].stop)  # as in `product`
        asm("push", listing([*saved, "lr"]))
        if loop:
            asm.label("1")
            body(loop[0])
            asm("ldr", "r2", At("sp", 1))
            asm("teq", "r2", WIDE.base)
            asm("bne", "1b")
        for words in strips[len(loop) :]:
            body(words)
        asm("pop", listing(saved))
        _take_off_excess(asm, WINDOW[: len(strips[-1])])
        asm("pop", "{pc}")
