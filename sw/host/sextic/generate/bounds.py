"""The range of the assembly kernels' values, and the constants that keep them in it.

A value is not fully reduced, but lies in [0, 9p/8). Its top word, shifted right, counts units U
of which p has 2^11 to 2^16, and that is enough to estimate a quotient by p.
"""

from dataclasses import dataclass
from fractions import Fraction

from sextic.reference.fields import words_for

SLACK = Fraction(9, 8)
MAX_FACTOR = 24  # SX_MAX_FACTOR
MAX_TERMS = 3  # SX_MAX_TERMS


def split(value: int, n: int) -> list[int]:
    return [(value >> 32 * k) & 0xFFFFFFFF for k in range(n)]


@dataclass(frozen=True)
class Estimator:
    p: int

    @property
    def n(self) -> int:
        return words_for(self.p)

    @property
    def shift(self) -> int:
        return max(0, self.p.bit_length() - 32 * (self.n - 1) - 16)

    @property
    def unit(self) -> int:
        return 1 << 32 * (self.n - 1) + self.shift

    @property
    def reciprocal_down(self) -> int:
        return 2**32 // (self.p // self.unit + 1)

    @property
    def reciprocal_up(self) -> int:
        return -(-(2**32) // max(1, self.p // self.unit))

    def holds(self) -> bool:
        """Whether every kernel keeps the range on this prime. Otherwise portable C serves it."""
        p, unit, radix = self.p, self.unit, 1 << 32 * self.n
        value = SLACK * p
        # A sum is short of its true count t of units by under k + 1, and q = floor(t mu / 2^32).
        lost = (MAX_FACTOR + 1) * unit
        t = (MAX_FACTOR + 1) * (value / unit + 1)
        after_sum = p + lost + t * (unit - Fraction(p * self.reciprocal_down, 2**32))
        after_difference = p + lost + t * (Fraction(p * self.reciprocal_up, 2**32) - unit)
        # The widest inputs of a reduction: a sum's imaginary part, and its real part plus p R.
        wide = max(2 * MAX_TERMS * value**2, MAX_TERMS * value**2 + p * radix)
        return (
            max(after_sum, after_difference) < value
            and MAX_TERMS * value**2 < p * radix
            and wide / radix + p < radix
            and 2 * value < radix
        )

    def table(self) -> list[int]:
        """The layout that kernels/assembler.py names: four constants, then p, -p and 2p."""
        p, n = self.p, self.n
        header = [pow(-p, -1, 2**32), self.reciprocal_down, self.shift, self.reciprocal_up]
        return [word % 2**32 for word in header] + split(p, n) + split(-p, n) + split(2 * p, n)
