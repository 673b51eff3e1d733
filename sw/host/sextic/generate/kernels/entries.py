"""The kernels that C calls, as engine/soft/field.h has them: kernel(field, result, operands...).

Operands and results are below V = 9p/8, and R = 2^(32n) > 4p. Each product says what it gives to
`reduce`. sextic.generate.bounds checks for each prime that this is not too much.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sextic.generate.kernels import linear
from sextic.generate.kernels.assembler import TWICE_P, Assembler, At, chunks

# Up to here, a fourth product costs less than Karatsuba's additions.
SCHOOLBOOK_WORDS = 12

MODULUS = At("r4")  # as a kernel starts


class Frame:
    """A stack frame of `words` words of scratch, below the saved arguments."""

    def __init__(self, asm: Assembler, words: int) -> None:
        self.asm = asm
        self.words = words | 1  # with 13 words above it, sp stays a multiple of 8
        self.modulus, self.result, self.a, self.b = (At("sp", self.words + k) for k in range(4))

    def pointer(self, register: str, saved: At, elements: int = 0) -> None:
        """The saved pointer, moved on by some elements of Fp."""
        self.asm("ldr", register, saved)
        self.asm.point(register, At(register, elements * self.asm.n))

    def multiply(self, kind: str, wide: At, *factors: At | tuple[At, int]) -> None:
        """Each factor is scratch, or a saved pointer with the index of a part."""
        self.asm.point("r0", wide)
        for register, factor in zip(("r1", "r2"), factors, strict=True):
            if isinstance(factor, At):
                self.asm.point(register, factor)
            else:
                self.pointer(register, *factor)
        self.asm("bl", self.asm.symbol(kind))

    def reduce(self, wide: At, part: int) -> None:
        self.asm.point("r0", wide)
        self.asm("ldrd", "r2", "r1", self.modulus)
        self.asm.point("r1", At("r1", part * self.asm.n))
        self.asm("bl", self.asm.symbol("reduce"))

    def sum_of_parts(self, out: At, saved: At) -> None:
        self.pointer("r2", saved)
        self.asm.point("r3", At("r2", self.asm.n))
        linear.unreduced(self.asm, "add", out)

    def each_term(self, body: Callable[[str], None]) -> None:
        """Runs the body on each of self.b >= 2 pairs at self.a, which it finds in r2 and r3."""
        asm = self.asm
        for kind in ("mul", "mac"):
            if kind == "mac":
                asm.label("1")
            asm("ldrd", "r0", "r1", self.a)
            asm("ldm", "r0!", "{r2, r3}")
            asm("sub", "r1", "r1", 1)
            asm("strd", "r0", "r1", self.a)
            body(kind)
        asm("ldr", "r0", self.b)
        asm("cmp", "r0", 0)
        asm("bne", "1b")


@contextmanager
def _reporting(asm: Assembler) -> Iterator[None]:
    """Loads MODULUS from the field in r0, and lowers its mark to sp, as math/stack.h asks."""
    asm("ldrd", MODULUS.base, "r5", At("r0"))
    asm("cmp", "sp", "r5")
    asm("blo", "8f")  # seldom taken, and then cheaper than an IT block
    asm.label("9")
    yield
    asm.label("8")
    asm("str", "sp", At("r0", 1))
    asm("b", "9b")


@contextmanager
def _kernel(asm: Assembler, name: str, scratch: int) -> Iterator[Frame]:
    frame = Frame(asm, scratch)
    with asm.function(name, public=True):
        asm("push", "{r1-r11, lr}")
        asm("sub", "sp", "sp", 4 * (frame.words + 1))
        with _reporting(asm):
            asm("str", MODULUS.base, frame.modulus)
            yield frame
            asm("add", "sp", "sp", 4 * (frame.words + 4))
            asm("pop", "{r4-r11, pc}")


@contextmanager
def _leaf(asm: Assembler, name: str) -> Iterator[None]:
    with asm.function(name, public=True):
        asm("push", "{r4-r11, lr}")
        with _reporting(asm):
            yield
            asm("pop", "{r4-r11, pc}")


def _sums(asm: Assembler) -> None:
    """x + k y < 25 V and x - k y > -24 V, which the same pass brings back into [0, V)."""
    fifth_argument = At("sp", 9)
    for field, parts in (("fp", 1), ("fp2", 2)):
        for op in ("add", "sub"):
            for suffix, factor in (("", None), ("_scaled", fifth_argument)):
                with _leaf(asm, f"{field}_{op}{suffix}"):
                    modulus = MODULUS
                    for part in range(parts):
                        modulus = linear.reduced(asm, op, At("r1", part * asm.n), modulus, factor)
    with _leaf(asm, "fp2_add_i"):  # (a0 - b1) + (a1 + b0) i
        asm.point("r3", At("r3", asm.n))
        modulus = linear.reduced(asm, "sub", At("r1"), MODULUS)
        asm.point("r3", At("r3", -2 * asm.n))
        linear.reduced(asm, "add", At("r1", asm.n), modulus)


def _fp_products(asm: Assembler) -> None:
    """A product is below V^2, and a sum of six below 6 V^2."""
    n, wide = asm.n, At("sp")
    with _kernel(asm, "fp_mul", 2 * n) as f:
        f.multiply("mul", wide, At("r2"), At("r3"))  # the factors are still there
        f.reduce(wide, 0)
    with _kernel(asm, "fp_dot", 2 * n) as f:
        f.each_term(lambda kind: f.multiply(kind, wide, At("r2"), At("r3")))
        f.reduce(wide, 0)


def _karatsuba(asm: Assembler, name: str, looping: bool) -> None:
    """Sums a0 b0, a1 b1 and (a0 + a1)(b0 + b1) over all terms, then combines and reduces once.

    With three terms the last sum is below 12 V^2 < R^2. The imaginary part is below 6 V^2, and the
    real part lies within 3 V^2 < p R of zero, so that with p R added it is in (0, 3 V^2 + p R).
    """
    n = asm.n
    low, high, cross, a_sum, b_sum, term = (At("sp", k * n) for k in (0, 2, 4, 6, 7, 8))
    with _kernel(asm, name, 8 * n + 2) as f:
        a, b = (term, term.plus(1)) if looping else (f.a, f.b)

        def products(kind: str) -> None:
            if looping:
                asm("strd", "r2", "r3", term)
            f.sum_of_parts(a_sum, a)
            f.sum_of_parts(b_sum, b)
            f.multiply(kind, cross, a_sum, b_sum)
            f.multiply(kind, low, (a, 0), (b, 0))
            f.multiply(kind, high, (a, 1), (b, 1))

        if looping:
            f.each_term(products)
        else:
            products("mul")
        linear.karatsuba_finish(asm, low, high, cross)
        asm.point("r2", low.plus(n))  # adding p 2^(32n) makes the real part positive
        f.pointer("r3", f.modulus)
        linear.unreduced(asm, "add", low.plus(n))
        f.reduce(low, 0)
        f.reduce(cross, 1)


def _fp2_products(asm: Assembler) -> None:
    """2p - b1 <= 2p and a0 + a1, 2 a0 < 2V < R. So but for Karatsuba, a part is < V^2 + 2p V."""
    n = asm.n
    real, imaginary, x, y = (At("sp", k * n) for k in (0, 2, 4, 5))

    def reduce_both(f: Frame) -> None:
        f.reduce(real, 0)
        f.reduce(imaginary, 1)

    if n > SCHOOLBOOK_WORDS:
        _karatsuba(asm, "fp2_mul", looping=False)
    else:
        with _kernel(asm, "fp2_mul", 5 * n) as f:  # a0 b0 + a1 (2p - b1), a0 b1 + a1 b0
            asm.point("r2", MODULUS.plus(TWICE_P * n))
            asm.point("r3", At("r3", n))
            linear.unreduced(asm, "sub", x)
            f.multiply("mul", real, (f.a, 0), (f.b, 0))
            f.multiply("mac", real, (f.a, 1), x)
            f.multiply("mul", imaginary, (f.a, 0), (f.b, 1))
            f.multiply("mac", imaginary, (f.a, 1), (f.b, 0))
            reduce_both(f)

    _karatsuba(asm, "fp2_dot", looping=True)

    with _kernel(asm, "fp2_sqr", 6 * n) as f:  # (a0 + a1)(a0 - a1), (2 a0) a1
        asm.point("r3", At("r2", n))
        linear.reduced(asm, "sub", y, MODULUS)
        f.sum_of_parts(x, f.a)
        f.multiply("mul", real, x, y)
        f.pointer("r2", f.a)
        asm.reserve("r2")
        for words in chunks(n, 12):
            a0 = asm.stream("r2", len(words))
            asm.chain("add", a0, a0, first=words.start == 0)
            for j, r in zip(words, a0, strict=True):
                asm("str", r, x.plus(j))
        f.multiply("mul", imaginary, x, (f.a, 1))
        reduce_both(f)

    with _kernel(asm, "fp2_mul_fp", 4 * n) as f:
        f.multiply("mul", real, (f.a, 0), (f.b, 0))
        f.multiply("mul", imaginary, (f.a, 1), (f.b, 0))
        reduce_both(f)


def emit_all(asm: Assembler) -> None:
    _sums(asm)
    _fp_products(asm)
    _fp2_products(asm)
