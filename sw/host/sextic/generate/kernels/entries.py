"""The kernels that C calls, as engine/soft/field.h has them: kernel(field, result, operands...).

Operands and results are below V = 9p/8, and R = 2^(32n) > 4p. Each product says what it gives to
`reduce`. sextic.generate.bounds checks for each prime that this is not too much.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sextic.generate.kernels import linear
from sextic.generate.kernels.assembler import TWICE_P, Assembler, At

# Up to here, a fourth product costs less than Karatsuba's additions.
SCHOOLBOOK_WORDS = 12

MODULUS = At("r4")  # as a kernel starts
FIFTH_ARGUMENT = At("sp", 9)  # of a kernel with no frame
_SUMS = [(op, suffix) for op in ("add", "sub") for suffix in ("", "_scaled")]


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
        saved = [factor[0] for factor in factors if not isinstance(factor, At)]
        if len(saved) == 2:  # they are neighbours
            self.asm("ldrd", "r1", "r2", saved[0])
        for register, factor in zip(("r1", "r2"), factors, strict=True):
            if isinstance(factor, At):
                self.asm.point(register, factor)
            elif len(saved) == 2:
                self.asm.point(register, At(register, factor[1] * self.asm.n))
            else:
                self.pointer(register, *factor)
        self.asm("bl", self.asm.symbol(kind))

    def reduce(self, wide: At, part: int) -> None:
        self.asm.point("r0", wide)
        self.asm("ldrd", "r1", "r2", self.modulus)
        self.asm.point("r2", At("r2", part * self.asm.n))
        self.asm("bl", self.asm.symbol("reduce"))

    def sum_of_parts(self, out: At, saved: At) -> None:
        self.pointer("r2", saved)
        self.asm.point("r3", At("r2", self.asm.n))
        linear.unreduced(self.asm, "add", out)

    def each_term(self, body: Callable[[str], None]) -> None:
        """Runs the body on each of r3 >= 2 pairs at r2, which it finds in r2 and r3."""
        asm = self.asm
        asm("add", "r0", "r2", "r3", "lsl #3")
        asm("str", "r0", self.b)  # the end of the list, from here on
        asm("mov", "r0", "r2")
        for kind in ("mul", "mac"):
            if kind == "mac":
                asm("ldr", "r0", self.a)
                asm.label("1")
            asm("ldm", "r0!", "{r2, r3}")
            asm("str", "r0", self.a)
            body(kind)
        asm("ldrd", "r0", "r1", self.a)
        asm("cmp", "r0", "r1")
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
def _leaf(asm: Assembler, name: str, returns: bool = True) -> Iterator[None]:
    with asm.function(name, public=True):
        asm("push", "{r4-r11, lr}")
        with _reporting(asm):
            yield
            if returns:
                _leave(asm)


def _leave(asm: Assembler) -> None:
    asm("pop", "{r4-r11, pc}")


def _sum(asm: Assembler, op: str, modulus: At, scaled: bool = False, last: bool = False) -> At:
    """`linear.reduced`, or in looped code a call to it."""
    if not asm.looped:
        return linear.reduced(asm, op, modulus, FIFTH_ARGUMENT if scaled else None, not last)
    asm.point("r0", modulus)
    asm("bl", asm.symbol(f"{op}_scaled" if scaled else op))
    return linear.modulus_after(asm, op)


def sum_subroutines(asm: Assembler) -> None:
    """What looped code calls, with the modulus at r0. Those that run most come first."""
    for op, suffix in sorted(_SUMS, key=lambda kind: kind[1]):
        with asm.function(f"{op}{suffix}", public=False):
            asm("push", "{lr}")
            linear.reduced(asm, op, At("r0"), FIFTH_ARGUMENT.plus(1) if suffix else None)
            asm("pop", "{pc}")


def _second_half(asm: Assembler, op: str, suffix: str = "") -> str:
    """The label of an unrolled sum in Fp2 from which on it is one in Fp."""
    return f".Lhalf_{op}{suffix}_{asm.n}"


def fp_sums(asm: Assembler) -> None:
    """x + k y < 25 V and x - k y > -24 V, which the same pass brings back into [0, V)."""
    for op, suffix in _SUMS:
        with _leaf(asm, f"fp_{op}{suffix}", returns=False):
            if not asm.looped:
                asm.directive("#if SX_NEED_FP2 && !SX_SMALL /* those of Fp2 are there anyway */")
                asm.point("r0", MODULUS.plus(-linear.modulus_after(asm, op).word))
                asm("b", _second_half(asm, op, suffix))
                asm.directive("#else")
            _sum(asm, op, MODULUS, bool(suffix), last=True)
            _leave(asm)
            if not asm.looped:
                asm.directive("#endif")


def fp2_sums(asm: Assembler) -> None:
    for op, suffix in _SUMS:
        with _leaf(asm, f"fp2_{op}{suffix}"):
            modulus = _sum(asm, op, MODULUS, bool(suffix))
            if not asm.looped:
                asm.label(_second_half(asm, op, suffix))
            _sum(asm, op, modulus, bool(suffix), last=True)
    with _leaf(asm, "fp2_add_i", returns=asm.looped):  # (a0 - b1) + (a1 + b0) i
        asm("adds", "r3", 4 * asm.n)
        modulus = _sum(asm, "sub", MODULUS)
        asm("subs", "r3", 8 * asm.n)
        if asm.looped:
            _sum(asm, "add", modulus)
        else:
            asm.point("r0", modulus.plus(-linear.modulus_after(asm, "add").word))
            asm("b", _second_half(asm, "add"))


def fp_products(asm: Assembler) -> None:
    """A product is below V^2, and a sum of six below 6 V^2."""
    n, wide = asm.n, At("sp")
    with _kernel(asm, "fp_mul", 2 * n) as f:
        f.multiply("mul", wide, At("r3"), At("r2"))  # the factors are still there
        f.reduce(wide, 0)
    with _kernel(asm, "fp_dot", 2 * n) as f:
        f.each_term(lambda kind: f.multiply(kind, wide, At("r3"), At("r2")))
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
            asm.point("r3", At("r2", n))  # a is still there
            linear.unreduced(asm, "add", a_sum)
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


def fp2_dot(asm: Assembler) -> None:
    _karatsuba(asm, "fp2_dot", looping=True)


def fp2_mul(asm: Assembler) -> None:
    """a0 b0 + a1 (2p - b1) and a0 b1 + a1 b0, each below V^2 + 2p V. Or Karatsuba."""
    n = asm.n
    if n > SCHOOLBOOK_WORDS:
        _karatsuba(asm, "fp2_mul", looping=False)
        return
    real, imaginary, minus_b1 = (At("sp", k * n) for k in (1, 3, 0))
    with _kernel(asm, "fp2_mul", 5 * n) as f:
        asm.point("r2", MODULUS.plus(TWICE_P * n))
        asm("adds", "r3", 4 * n)
        linear.unreduced(asm, "sub", minus_b1)
        f.multiply("mul", real, (f.a, 0), (f.b, 0))
        f.multiply("mul", imaginary, (f.a, 0), (f.b, 1))
        f.multiply("mac", real, (f.a, 1), minus_b1)
        f.multiply("mac", imaginary, (f.a, 1), (f.b, 0))
        f.reduce(real, 0)
        f.reduce(imaginary, 1)


def other_fp2_products(asm: Assembler) -> None:
    """a0 + a1 and 2 a0 are below 2V < R, so a part is below 2 V^2."""
    n = asm.n
    real, imaginary, x, y = (At("sp", k * n) for k in (0, 2, 4, 5))

    with _kernel(asm, "fp2_sqr", 6 * n) as f:  # (a0 + a1)(a0 - a1), (2 a0) a1
        asm.point("r1", y)
        asm.point("r3", At("r2", n))
        _sum(asm, "sub", MODULUS)
        f.sum_of_parts(x, f.a)
        f.multiply("mul", real, x, y)
        f.pointer("r2", f.a)
        linear.doubled(asm, x)
        f.multiply("mul", imaginary, x, (f.a, 1))
        f.reduce(real, 0)
        f.reduce(imaginary, 1)

    with _kernel(asm, "fp2_mul_fp", 4 * n) as f:
        f.multiply("mul", real, (f.a, 0), (f.b, 0))
        f.multiply("mul", imaginary, (f.a, 1), (f.b, 0))
        f.reduce(real, 0)
        f.reduce(imaginary, 1)
