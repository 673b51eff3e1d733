"""Shows, for one modulus, that every value of an engine stays in its range.

Steps that choose a multiple of p go to z3, over the integers. The others only grow with their
operands, so their extremes are computed exactly. Nothing here comes from `Estimator.holds`.
"""

import re
from collections.abc import Sequence

import z3

WORD = 2**32
SOLVER_MILLISECONDS = 60_000


class OutOfRange(AssertionError):
    pass


def require(holds: bool, claim: str) -> None:
    if not holds:
        raise OutOfRange(claim)


class Lemma:
    """Claims about all integers that meet the premises."""

    def __init__(self, subject: str) -> None:
        self.subject, self.solver = subject, z3.SolverFor("QF_LIA")
        self.solver.set(timeout=SOLVER_MILLISECONDS)

    def any(self, low, high):
        """An unknown in [low, high]."""
        x = z3.FreshInt()
        self.solver.add(low <= x, x <= high)
        return x

    def floor(self, x, divisor: int):
        quotient = z3.FreshInt()
        self.solver.add(quotient * divisor <= x, x < (quotient + 1) * divisor)
        return quotient

    def within(self, x, low, high, what: str) -> None:
        if isinstance(x, int):
            return require(low <= x <= high, f"{self.subject}: {what}")
        outside = self.solver.check(z3.Or(x < low, x > high))
        assert outside != z3.unknown, f"z3 gave up on {self.subject}"
        require(outside == z3.unsat, f"{self.subject}: {what}")

    def close(self) -> None:
        assert self.solver.check() == z3.sat, f"the premises of {self.subject} are contradictory"


def montgomery(wide: int, p: int, radix: int) -> int:
    """The most that (T + q p) / R can be, for T <= wide and q < R."""
    return (wide + (radix - 1) * p) // radix


# ---- The UMAAL kernels ----


def run_estimate(lemma: Lemma, lines: Sequence[str], memory: dict, registers: dict):
    """Runs Thumb-2 up to the end of an estimate of a quotient, and returns that.

    A register holds an integer that is right modulo 2^32. Where an instruction depends on more than
    that, the integer must be shown to fit.
    """

    def unsigned(x):
        lemma.within(x, 0, WORD - 1, "an unsigned word overflows")
        return x

    def signed(x):
        lemma.within(x, -WORD // 2, WORD // 2 - 1, "a signed word overflows")
        return x

    for line in lines:
        mnemonic, d, *sources = re.findall(r"[-\w]+", line)
        if mnemonic.startswith("ldr"):
            *targets, base, offset = d, *sources
            registers |= {r: memory[base, int(offset) // 4 + k] for k, r in enumerate(targets)}
            continue
        values = [registers[x] if x in registers else int(x) for x in sources]
        match mnemonic, *values:
            case "add", a, b:
                registers[d] = a + b
            case "sub", a, b:
                registers[d] = a - b
            case "mla", a, b, c:
                registers[d] = a * b + c
            case "lsr", a, shift:
                registers[d] = lemma.floor(unsigned(a), 2**shift)
            case "asr", a, shift:
                registers[d] = lemma.floor(signed(a), 2**shift)
            case "smmul", a, b:
                registers[d] = lemma.floor(signed(a) * signed(b), WORD)
            case "umull", _, a, b:
                return lemma.floor(unsigned(a) * unsigned(b), WORD)
            case "usat", 31, a:
                return z3.If(signed(a) < 0, 0, a)
            case _:
                raise NotImplementedError(line)
    raise NotImplementedError("the kernel estimates no quotient")


def check_umaal(p: int, table: Sequence[int], assembly: str, factor: int, terms: int) -> None:
    """Values stay in [0, 9p/8). `table` and `assembly` are as the firmware has them."""
    n = (len(table) - 4) // 3
    radix, below_top, most = WORD**n, WORD ** (n - 1), (9 * p - 1) // 8

    looped, unrolled = assembly.split("#else /* unrolled */")

    def kernel(form, name):
        return form.split(f"kernel sx_{name}_{n},")[1].split(".size")[0].splitlines()[1:]

    def constants(base):
        return {(base, k - 4): word for k, word in enumerate(table[:4])}

    for name, sign in ("fp_add", 1), ("fp_sub", -1):
        for suffix, k in [("", 1), *(("_scaled", k) for k in range(factor + 1))]:
            # Each past its prologue. Looped kernels call a subroutine, which pushes one word more.
            arguments = constants("r4") | {("sp", 9): k}
            forms = [(kernel(unrolled, name.replace("fp", "fp2") + suffix)[5:], arguments)]
            if k in (1, factor):
                lines = kernel(unrolled, name + suffix)
                forms.append((lines[lines.index("#else") + 1 :], arguments))
                lines = kernel(looped, name.removeprefix("fp_") + suffix)[1:]
                forms.append((lines, constants("r0") | {("sp", 10): k}))
            for lines, memory in forms:
                lemma = Lemma(f"{name}{suffix} with k = {k}")
                x, y = lemma.any(0, most), lemma.any(0, most)
                memory |= {(r, n - 1): lemma.floor(v, below_top) for r, v in (("r2", x), ("r3", y))}
                q = run_estimate(lemma, lines, memory, {})
                lemma.within(x + sign * (k * y - q * p), 0, most, "the result is out of range")
                lemma.close()

    # What kernels/entries.py gives to `reduce`. The pass over the words is exact modulo R^2.
    wide = {
        "fp_dot, and the imaginary part of fp2_dot": 2 * terms * most**2,
        "the real part of fp2_dot, plus p R": terms * most**2 + p * radix,
        "a0 b0 + a1 (2p - b1) in fp2_mul": most**2 + most * 2 * p,
        "(a0 + a1) (a0 - a1) and 2 a0 a1 in fp2_sqr": 2 * most**2,
    }
    require(2 * most < radix, "a0 + a1 overflows")
    require(4 * terms * most**2 < radix**2, "Karatsuba's middle sum overflows")
    require(montgomery(most, p, radix) <= p, "a product by 1 is above p")
    require(3 * most**2 < p * radix, "a product adds p/3 or more on NEON")
    require(terms * most**2 <= p * radix, "p R does not make the real part of fp2_dot positive")
    for name, value in wide.items():
        require(montgomery(value, p, radix) < radix, f"reducing {name} overflows")

    for lines in kernel(unrolled, "reduce"), kernel(looped, "reduce"):
        lemma = Lemma("reduce")
        x = lemma.any(0, montgomery(max(wide.values()), p, radix))
        start = next(k for k, line in enumerate(lines) if line.endswith("[r1, #-12]"))
        top = lines[start + 1].split(", ")[1]
        q = run_estimate(lemma, lines[start:], constants("r1"), {top: lemma.floor(x, below_top)})
        lemma.within(x - q * p, 0, most, "the result is out of range")
        lemma.close()


# ---- The kernels in C, whose values are in [0, p) ----


def check_reduced(p: int, n: int, terms: int) -> None:
    """portable.c and wide.h. Each `settle` takes p off a value that is at least p."""
    radix, product = WORD**n, (p - 1) ** 2

    def reduces(wide, settles, name):
        value = montgomery(wide, p, radix)
        require(value < radix, f"{name} overflows")
        require(value < (settles + 1) * p, f"{name} is not below p")

    require(2 * (p - 1) < radix, "a + b overflows")
    reduces(product, 1, "a product")
    reduces(2 * terms * product, 2, "a sum of products")
    reduces(4 * product, 1, "a sum of four products on 64-bit limbs")
    require(4 * terms * product < radix**2, "Karatsuba's middle sum overflows")
    require(terms * product <= p * radix, "p R does not make Karatsuba's real part positive")
    reduces(max(terms * product, p * radix - 1), 1, "Karatsuba's real part")


# ---- The accelerator, whose values are in [-p, p) ----


def check_accelerator(p: int, bits: int, terms: int) -> None:
    """With R = 2^bits, and the formulas that hw/sim/formal holds the RTL to."""
    radix = 2**bits
    require(p <= radix // 2, "a value does not fit its words")

    lemma = Lemma("the adder")
    x, y = lemma.any(-p, p - 1), lemma.any(-p, p - 1)
    for total, y_below in (x + y, y < 0), (x - y, y >= 0):
        multiple = z3.If((x < 0) != y_below, 0, z3.If(y_below, p, -p))
        lemma.within(total + multiple, -p, p - 1, "a sum is out of range")
    lemma.within(z3.If(x < 0, x + p, x), 0, p - 1, "a stored value is out of range")
    lemma.close()

    lemma = Lemma("the multiplier")
    least, most = -p * (p - 1), p * p  # of one product
    real, imaginary = (least - most, most - least), (2 * least, 2 * most)
    total = lemma.any(terms * min(real + imaginary), terms * max(real + imaginary))
    lemma.within(total, -(radix**2) // 2, radix**2 // 2 - 1, "a sum loses its sign")
    q = lemma.any(0, radix - 1) - z3.If(total < 0, radix, 0)
    lemma.within(total - q * p, -p * radix, p * radix - 1, "the result is out of range")
    lemma.close()
