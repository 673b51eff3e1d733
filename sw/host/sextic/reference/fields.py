"""A curve's two fields above Fp: that of its twist, Fq, and that of GT, Fpk."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from operator import add, mul, sub
from typing import TypeVar

T = TypeVar("T")


def words_for(p: int) -> int:
    """The 32-bit words that the library gives Fp: with two spare bits, which sums need."""
    return (p.bit_length() + 2 + 31) // 32


def power(base: T, exponent: int, one: T, product: Callable[[T, T], T]) -> T:
    """Square and multiply in any monoid, for an exponent >= 0."""
    result = one
    for bit in f"{exponent:b}":
        result = product(result, result)
        if bit == "1":
            result = product(result, base)
    return result


def _add_product(total: list[int], a: Sequence[int], b: Sequence[int]) -> list[int]:
    """Of two polynomials in i."""
    for j, x in enumerate(a):
        if x:  # most are zero in a line, and in an element of Fp
            for k, y in enumerate(b, j):
                total[k] += x * y
    return total


def _top_power(degree: int) -> int:
    """i^degree."""
    return -1 if degree == 2 else 2


@cache
def _conjugators(p: int, degree: int) -> list[int]:
    """(i^j)^p / i^j, for each j."""
    return [pow(_top_power(degree), j * (p - 1) // degree, p) for j in range(degree)]


@dataclass(frozen=True, slots=True)
class Fq:
    """The sum of c[j] i^j, where i^2 = -1, i^3 = 2 or i^4 = 2. Fp is the subfield of c[0] alone."""

    p: int
    c: tuple[int, ...]

    @property
    def c0(self) -> int:
        return self.c[0]

    @property
    def c1(self) -> int:
        return self.c[1]

    @property
    def order(self) -> int:
        """Of the multiplicative group."""
        return int(self.p ** len(self.c)) - 1

    def make(self, *parts: int) -> Fq:
        p = self.p
        return Fq(p, (*[part % p for part in parts], *[0] * (len(self.c) - len(parts))))

    def _reduced(self, parts: Iterable[int]) -> Fq:
        return Fq(self.p, tuple(map(self.p.__rmod__, parts)))

    def fold(self, wide: list[int]) -> Fq:
        """The value of a polynomial in i with twice as many coefficients as an element."""
        p, e = self.p, len(self.c)
        top = _top_power(e)
        return Fq(p, tuple([(wide[j] + top * wide[j + e]) % p for j in range(e)]))

    def __bool__(self) -> bool:
        return any(self.c)

    def __add__(self, other: Fq) -> Fq:
        return self._reduced(map(add, self.c, other.c))

    def __sub__(self, other: Fq) -> Fq:
        return self._reduced(map(sub, self.c, other.c))

    def __neg__(self) -> Fq:
        return -1 * self

    def __mul__(self, other: Fq) -> Fq:
        return self.fold(_add_product([0] * 2 * len(self.c), self.c, other.c))

    def __rmul__(self, k: int) -> Fq:
        return self._reduced(map(k.__mul__, self.c))

    def __truediv__(self, other: Fq) -> Fq:
        cofactor = other.conjugate()  # the product of its other conjugates
        for _ in self.c[2:]:
            cofactor = (cofactor * other).conjugate()
        return pow((cofactor * other).c0, -1, self.p) * (self * cofactor)

    def __pow__(self, exponent: int) -> Fq:
        return power(self, exponent % self.order, self.make(1), Fq.__mul__)

    def conjugate(self) -> Fq:
        """The p-th power."""
        return self._reduced(map(mul, self.c, _conjugators(self.p, len(self.c))))

    def sqrt(self) -> Fq | None:
        """The root whose (c0, c1, ...) is the lesser, if there is one."""
        # With order = 2^s t for an odd t, the power (t + 1) / 2 is off by a 2^s-th root of unity.
        even = self.order & -self.order
        root = self ** ((self.order // even + 1) // 2)
        for _ in range(even // 2):
            if root * root == self:
                return min(root, -root, key=lambda y: y.c)
            root *= root_of_unity(self.make(1))
        return None


@cache
def root_of_unity(one: Fq) -> Fq:
    """An element whose order is the largest power of two in that of the field."""
    even = one.order & -one.order
    candidates = (one.make(k, 1) ** (one.order // even) for k in count())
    return next(z for z in candidates if z ** (even // 2) != one)


@dataclass(frozen=True, slots=True)
class Fpk:
    """The sum of c[j] w^j, where w to the number of terms is xi."""

    xi: Fq
    c: tuple[Fq, ...]

    @staticmethod
    def powers(xi: Fq) -> Sequence[int]:
        """Those of w, in the order of the integers: the CFRG draft's over Fp2, else ascending."""
        return {2: (0, 2, 4, 1, 3, 5), 3: range(6), 4: range(4)}[len(xi.c)]

    @staticmethod
    def of(xi: Fq, terms: dict[int, Fq]) -> Fpk:
        return Fpk(xi, tuple(terms.get(j, xi.make(0)) for j in sorted(Fpk.powers(xi))))

    @staticmethod
    def from_integers(xi: Fq, values: tuple[int, ...]) -> Fpk:
        e = len(xi.c)
        return Fpk.of(
            xi, {j: xi.make(*values[e * k : e * k + e]) for k, j in enumerate(Fpk.powers(xi))}
        )

    def integers(self) -> tuple[int, ...]:
        return tuple(part for j in Fpk.powers(self.xi) for part in self.c[j].c)

    def __mul__(self, other: Fpk) -> Fpk:
        xi, d = self.xi, len(self.c)
        wide = [[0] * 2 * len(xi.c) for _ in range(2 * d)]
        for j, a in enumerate(self.c):
            for k, b in enumerate(other.c, j):
                _add_product(wide[k], b.c, a.c)
        folded = (_add_product(wide[j], xi.c, xi.fold(wide[j + d]).c) for j in range(d))
        return Fpk(xi, tuple(map(xi.fold, folded)))

    def conjugate(self) -> Fpk:
        """The p-th power."""
        factors = frobenius_factors(self.xi, len(self.c))
        return Fpk(self.xi, tuple(c.conjugate() * k for c, k in zip(self.c, factors, strict=True)))

    def __pow__(self, exponent: int) -> Fpk:
        """By the digits of the exponent in base p, which share their squarings."""
        p, one = self.xi.p, Fpk.of(self.xi, {0: self.xi.make(1)})
        exponent %= (self.xi.order + 1) ** len(self.c) - 1
        terms, base, result = [], self, one
        while exponent:
            exponent, digit = divmod(exponent, p)
            terms.append((base, digit))
            base = base.conjugate()
        for bit in reversed(range(max((k.bit_length() for _, k in terms), default=0))):
            result *= result
            for base, digit in terms:
                if digit >> bit & 1:
                    result *= base
        return result


@cache
def frobenius_factors(xi: Fq, terms: int) -> list[Fq]:
    """(w^j)^p / w^j, for each j."""
    return [xi ** (j * (xi.p - 1) // terms) for j in range(terms)]
