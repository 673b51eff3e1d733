"""Rows for RV32IM. It has no carry flag, so SLTU finds each carry, but it has many registers.

The n words that a row changes stay in a window of registers. Each step writes to the register
below the one that it reads, so the window slides along the sum for nothing. The registers that are
left over keep words of the factor.
"""

from collections.abc import Sequence

from sextic.generate.kernels.assembler import MINUS_INVERSE, MINUS_P
from sextic.generate.kernels.rows.text import code, for_each, function, macro

# a0 to a3 are arguments, a5 is the carry, and a4 and a6 are spare. In a row, a6 is the multiplier.
_FREE = ["a7", *(f"t{k}" for k in range(7))]
_SAVED = [*(f"s{k}" for k in range(12)), "ra"]
MOST_WORDS = len(_FREE) + len(_SAVED) - 1

_FRAME = 64  # bytes, for one argument and _SAVED

_STEP = code(
    r"mul a4, \a, a6; mulhu \to, \a, a6",
    r"add \from, \from, a4; sltu a4, \from, a4; add a4, a4, \to",
    r"add \to, \from, a5; sltu a5, \to, a5; add \carry, a5, a4",
)
_ADD = code(r"add \x, \x, a4; sltu a4, \x, a4; add \x, \x, a5; sltu a5, \x, a5; or a5, a5, a4")

# What is done to one register `x` of a window, whose word is `at` bytes into each operand.
_WORDS = {
    "load": code(r"lw \x, \at(\base)"),
    "store": code(r"sw \x, \at(\base)"),
    "clear": code(r"li \x, 0"),
    "add_upper": code(r"lw a4, \at(a1)") + _ADD + code(r"sw \x, \at(\base)"),
    "subtract": code(
        r"lw \x, \at(a2); lw a4, \at(a3); sltu a6, \x, a4; sub \x, \x, a4",
        r"sltu a4, \x, a5; sub \x, \x, a5; or a5, a4, a6",
    ),
    "add_three": code(
        r"lw \x, \at(a2); lw a4, \at(a3); lw a6, \at(\base); add \x, \x, a5; sltu a5, \x, a5",
        r"add \x, \x, a4; sltu a4, \x, a4; add a5, a5, a4",
        r"add \x, \x, a6; sltu a6, \x, a6; add a5, a5, a6",
    ),
    "add_masked": code(r"lw a4, \at(\base); and a4, a4, a6") + _ADD + code(r"sw \x, \at(a1)"),
}
_EACH = code(r".set .Lat, \first") + for_each(
    "x", [r"\registers"], code(r"\word \x, .Lat, \base", ".set .Lat, .Lat + 4")
)
PREAMBLE = (
    macro("step to, from, a, carry=a5", _STEP)
    + "".join(macro(f"{name} x, at, base", body) for name, body in _WORDS.items())
    + macro("each word, base, first, registers:vararg", _EACH)
)


def _each(word: str, registers: Sequence[str], base: str = "zero", first: int = 0) -> str:
    return code(f"each {word}, {base}, {4 * first}, {', '.join(registers)}") if registers else ""


class _Registers:
    """A window of n, and up to `more` others."""

    def __init__(self, n: int, more: int = 0) -> None:
        registers = [*_FREE, *_SAVED][: n + more]
        self.window, self.kept = registers[:n], registers[n:]
        self._saved = [r for r in registers if r in _SAVED]

    def enter(self) -> str:
        return code(f"addi sp, sp, -{_FRAME}") + _each("store", self._saved, "sp", 1)

    def leave(self) -> str:
        return _each("load", self._saved, "sp", 1) + code(f"addi sp, sp, {_FRAME}; ret")

    def row(self) -> str:
        """All but its lowest word, for the factor at a2."""
        text = ""
        for j, (to, word) in enumerate(zip(self.window, self.window[1:], strict=False), 1):
            load, a = ("", self.kept[j]) if j < len(self.kept) else (f"lw {to}, {4 * j}(a2); ", to)
            top = f", {word}" if word == self.window[-1] else ""
            text += code(f"{load}step {to}, {word}, {a}{top}")
        return text


def _accumulate(n: int) -> str:
    """The window starts as the low half of the sum. The upper half is added at the end."""
    r = _Registers(n, n)
    low, a = r.window[0], r.kept[0]
    return (
        r.enter()
        + _each("load", r.kept, "a2")
        + code("sw a1, 0(sp); beqz a1, 1f")
        + _each("load", r.window, "a1")
        + code("j 2f")
        + f"1:\n{_each('clear', r.window)}2:\n"
        + code(f"addi a1, a3, {4 * n}")
        + "3:\n"
        + code(
            "lw a6, 0(a3); addi a3, a3, 4; addi a0, a0, 4",
            f"mul a4, {a}, a6; mulhu a5, {a}, a6; add {low}, {low}, a4; sltu a4, {low}, a4",
            f"sw {low}, -4(a0); add a5, a5, a4",
        )
        + r.row()
        + code("bne a3, a1, 3b", f"lw a1, 0(sp); beqz a1, 4f; addi a1, a1, {4 * n}; li a5, 0")
        + _each("add_upper", r.window, "a0")
        + code("j 5f")
        + f"4:\n{_each('store', r.window, 'a0')}5:\n"
        + r.leave()
    )


def _fold(n: int) -> str:
    """The lowest word of a row comes to zero, so it carries unless it was zero before."""
    r = _Registers(n, n)
    low = r.window[0]
    return (
        r.enter()
        + code(f"mv a2, a1; lw a3, {4 * MINUS_INVERSE}(a2); li a1, {n}")
        + _each("load", r.kept, "a2")
        + _each("load", r.window, "a0")
        + "1:\n"
        + code(
            f"mul a6, {low}, a3; snez a4, {low}; addi a1, a1, -1",
            f"mulhu a5, {r.kept[0]}, a6; add a5, a5, a4",
        )
        + r.row()
        + code("bnez a1, 1b")
        + _each("store", r.window, "a0")
        + r.leave()
    )


def _sums(n: int) -> str:
    """a - b, or a + b - p, and then p is added back under the mask of the borrow."""
    r, add, sub = _Registers(n), f"sx_fp_add_rows_{n}", f"sx_fp_sub_rows_{n}"
    report = code("lw a4, 4(a0); bgeu sp, a4, 1f; sw sp, 4(a0)")
    start = f"{r.enter()}{report}1:\n{code('lw a0, 0(a0); li a5, 0')}"
    difference = start + _each("subtract", r.window) + code("neg a6, a5")
    difference += f"2:\n{code('li a5, 0')}{_each('add_masked', r.window, 'a0')}{r.leave()}"
    total = start + code(f"addi a0, a0, {4 * MINUS_P * n}") + _each("add_three", r.window, "a0")
    total += code(f"addi a0, a0, {-4 * MINUS_P * n}; addi a6, a5, -1; j 2b")
    return function(sub, difference) + function(add, total, section=sub)


def routines(n: int) -> str:
    accumulate = function(f"sx_accumulate_{n}", _accumulate(n))
    return accumulate + function(f"sx_fold_{n}", _fold(n)) + _sums(n)
