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
    if op == "add":
        q, shift = asm.load(modulus.plus(RECIPROCAL_DOWN), 2)
    else:
        shift, q = asm.load(modulus.plus(SHIFT), 2)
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


def reduced(asm: Assembler, op: str, out: At, modulus: At, factor: At | None = None) -> At:
    """out = [r2] op k [r3] mod p, with k at `factor` or else 1. Advances r2 and r3 by n words.

    Operands in [0, 9p/8) and k <= 24 give a result in that range.
    `modulus` says where p lies, and the result says the same afterwards, relative to r0.
    """
    asm.reserve("r0", "r2", "r3", out.base, modulus.base)
    k = asm.load(factor, 1)[0] if factor else None
    q = _quotient(asm, op, modulus, k)
    multiple = MINUS_P if op == "add" else P
    asm.point("r0", modulus.plus(multiple * asm.n))
    if modulus.base != "r0":
        asm.release(modulus.base)
    (carry,) = asm.zeros(1)
    if k:
        (k_carry,) = asm.take(1)
        asm("mov", k_carry, k if op == "sub" else 0)  # -k y = k ~y + k
    for words in chunks(asm.n, 3 if k else 4):
        x, y = asm.stream("r2", len(words)), asm.stream("r3", len(words))
        if k:
            for a, b in zip(x, y, strict=True):
                if op == "sub":
                    asm("mvn", b, b)
                asm("umaal", a, k_carry, b, k)
            asm.release(*y)
        else:
            asm.chain(op, x, y, first=words.start == 0)
        p = asm.stream("r0", len(words))
        for a, b in zip(x, p, strict=True):
            asm("umaal", a, carry, b, q)
        asm.release(*p)
        asm.store(out.plus(words.start), x)
    return At("r0", -(multiple + 1) * asm.n)


def unreduced(asm: Assembler, op: str, out: At) -> None:
    """out = [r2] op [r3] modulo 2^(32n): the caller shows that it fits. Keeps r0 and r1."""
    asm.reserve("r0", "r1", "r2", "r3")
    for words in chunks(asm.n, 5):
        x, y = asm.stream("r2", len(words)), asm.stream("r3", len(words))
        asm.chain(op, x, y, first=words.start == 0)
        asm.store(out.plus(words.start), x)


def karatsuba_finish(asm: Assembler, low: At, high: At, cross: At) -> None:
    """low, cross = low - high, cross - low - high over 2n words of the stack, modulo 2^(64n).

    `cross` stays in [0, 2^(64n)), as it is a sum of products. `low` may be negative, so the caller
    adds p 2^(32n); `bounds.py` checks that this is enough.

    Two borrow chains share the flag: ADCS and RRXS each swap it with a bit of `parked`.
    """
    asm.reserve("r0", "r1", "r2")
    for register, at in (("r0", low), ("r1", high), ("r2", cross)):
        asm.point(register, at)
    two, parked = asm.take(2)
    asm("mov", two, 2)
    (carry,) = asm.zeros(1)
    for words in chunks(2 * asm.n, 4):
        first = words.start == 0
        x, y = asm.stream("r0", len(words)), asm.stream("r1", len(words))
        if not first:
            asm("rrxs", parked, parked)
        for j, (a, b) in enumerate(zip(x, y, strict=True)):
            asm("subs" if first and j == 0 else "sbcs", a, a, b)
            asm("str", a, low.plus(words.start + j))
            asm("umaal", a, carry, b, two)  # low + high = (low - high) + 2 high
        asm.release(*y)
        asm("adcs", parked, parked, parked)
        z = asm.stream("r2", len(words))
        asm.chain("sub", z, x, first)
        asm.store(cross.plus(words.start), z)
