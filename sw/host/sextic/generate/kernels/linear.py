"""Sums and differences in one pass over the operands.

The top words predict the multiple q of p that brings x +- k y back into [0, 9p/8), so q p joins
the same pass and nothing is selected afterwards. sextic.generate.bounds checks that range.
"""

from sextic.generate.kernels.assembler import (
    MINUS_P,
    RECIPROCAL_DOWN,
    SHIFT,
    Assembler,
    At,
    P,
    chunks,
)


def quotient_down(asm: Assembler, modulus: At, top: str) -> str:
    """q <= value / p, from the value's top word. Keeps `top`."""
    q, shift = asm.load(modulus.plus(RECIPROCAL_DOWN), 2)
    asm("lsr", shift, top, shift)
    asm("umull", shift, q, shift, q)
    asm.release(shift)
    return q


def _quotient(asm: Assembler, op: str, modulus: At, k: str | None) -> str:
    """For x + k y, a q <= the sum / p. For x - k y, a q >= max(0, -the difference / p)."""
    (x,), (y,) = asm.load(At("r2", asm.n - 1), 1), asm.load(At("r3", asm.n - 1), 1)
    (shift,), (q,) = asm.take(1), asm.take(1, high=True)
    if op == "add":
        asm.load_into(modulus.plus(RECIPROCAL_DOWN), [q, shift])
    else:
        asm.load_into(modulus.plus(SHIFT), [shift, q])
    if k is None:
        asm(op, x, y, x)
        asm("lsr" if op == "add" else "asr", x, x, shift)
        if op == "sub":
            asm("add", x, x, 1)
    else:
        asm("lsr", x, x, shift)
        asm("lsr", y, y, shift)
        if op == "sub":
            asm("sub", x, k, x)
        asm("mla", x, y, k, x)
    if op == "add":
        asm("umull", x, q, x, q)
    else:
        asm("smmul", q, x, q)
        asm("add", q, q, 1)
        asm("usat", q, 31, q)
    asm.release(x, y, shift)
    return q


def modulus_after(asm: Assembler, op: str) -> At:
    """Where p lies once `reduced` has streamed its multiple through r0."""
    return At("r0", -((MINUS_P if op == "add" else P) + 1) * asm.n)


def reduced(
    asm: Assembler, op: str, modulus: At, factor: At | None = None, advance: bool = True
) -> At:
    """[r1] = [r2] op k [r3] mod p, with k at `factor` or else 1. Advances r2 and r3 by n words.

    It does the same for r1 if asked to, by STM, which takes a cycle more but fewer fetches.
    Operands in [0, 9p/8) and k <= 24 give a result in that range.
    `modulus` says where p lies, and the result says the same afterwards, relative to r0.
    """
    asm.reserve("r0", "r1", "r2", "r3", modulus.base)
    k = asm.load(factor, 1, high=True)[0] if factor else None
    q = _quotient(asm, op, modulus, k)
    multiple = MINUS_P if op == "add" else P
    asm.point("r0", modulus.plus(multiple * asm.n))
    if modulus.base != "r0":
        asm.release(modulus.base)
    (carry,) = asm.zeros(1, high=True)
    if k:
        (k_carry,) = asm.take(1, high=True)
        asm("mov", k_carry, k if op == "sub" else 0)  # -k y = k ~y + k
    for words in chunks(asm.n, 3 if k else 4):
        x, y = asm.stream("r2", len(words)), asm.stream("r3", len(words))
        if k:
            for a, b in zip(x, y, strict=True):
                if op == "sub":
                    asm("mvns", b, b)
                asm("umaal", a, k_carry, b, k)
            asm.release(*y)
        else:
            asm.chain(op, x, y, first=words.start == 0)
        p = asm.stream("r0", len(words))
        for a, b in zip(x, p, strict=True):
            asm("umaal", a, carry, b, q)
        asm.release(*p)
        if advance:
            asm.spill("r1", x)
            asm.release(*x)
        else:
            asm.store(At("r1", words.start), x)
    return modulus_after(asm, op)


def unreduced(asm: Assembler, op: str, out: At) -> None:
    """out = [r2] op [r3] modulo 2^(32n): the caller shows that it fits."""
    if asm.looped:
        asm.point("r1", out)
        asm("bl", asm.symbol(f"plain_{op}"))
        return
    asm.reserve("r2", "r3")
    for words in chunks(asm.n, 6):
        x, y = asm.stream("r2", len(words)), asm.stream("r3", len(words))
        asm.chain(op, x, y, first=words.start == 0)
        asm.store(out.plus(words.start), x)


def doubled(asm: Assembler, out: At) -> None:
    """`unreduced` for [r2] + [r2]."""
    if asm.looped:
        asm("mov", "r3", "r2")
        unreduced(asm, "add", out)
        return
    asm.reserve("r2")
    for words in chunks(asm.n, 7):
        x = asm.stream("r2", len(words))
        for j, r in zip(words, x, strict=True):
            asm("adcs" if j else "adds", r, r, r)
        asm.store(out.plus(words.start), x)


def unreduced_subroutine(asm: Assembler, op: str) -> None:
    """What looped code calls for `unreduced`, with the result at r1."""
    with asm.function(f"plain_{op}", public=False):
        asm.reserve("r1", "r2", "r3", "lr")
        for words in chunks(asm.n, 4):
            x, y = asm.stream("r2", len(words)), asm.stream("r3", len(words))
            asm.chain(op, x, y, first=words.start == 0)
            asm.spill("r1", x)
            asm.release(*x)
        asm("bx", "lr")


def karatsuba_finish(asm: Assembler, low: At, high: At, cross: At) -> None:
    """low, cross = low - high, cross - low - high over 2n words of the stack, modulo 2^(64n).

    `cross` stays in [0, 2^(64n)), as it is a sum of products. `low` may be negative, so the caller
    adds p 2^(32n); `bounds.py` checks that this is enough.

    Two borrow chains share the flag: ADCS and RRXS each swap it with a bit of `parked`.
    """
    asm.reserve("r0", "r1", "r2")
    for register, at in (("r0", low), ("r1", high), ("r2", cross)):
        asm.point(register, at)
    (parked,), (two,), (carry,) = asm.take(1), asm.take(1, high=True), asm.zeros(1, high=True)
    asm("mov", two, 2)

    def step(count: int, first: bool) -> None:
        x, y = asm.load(At("r0"), count), asm.stream("r1", count)
        if not first:
            asm("rrxs", parked, parked)
        asm.chain("sub", x, y, first)
        asm.spill("r0", x)
        for a, b in zip(x, y, strict=True):
            asm("umaal", a, carry, b, two)  # low + high = (low - high) + 2 high
        asm("adcs", parked, parked, parked)
        z = asm.load(At("r2"), count)
        asm.chain("sub", z, x, first)
        asm.spill("r2", z)
        asm.release(*z)

    steps = list(chunks(2 * asm.n, 4))
    if asm.looped:
        whole = [words for words in steps if len(words) == 4]
        asm("movs", parked, 1)
        asm("cmp", parked, parked)  # neither chain starts with a borrow
        asm.label("2")
        step(4, first=False)
        asm.point("r4", low.plus(whole[-1].stop))
        asm("teq", "r4", "r0")
        asm("bne", "2b")
        steps = steps[len(whole) :]
    for words in steps:
        step(len(words), first=words.start == 0)
