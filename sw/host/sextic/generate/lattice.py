"""Short bases of the lattices that split a scalar by an endomorphism."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil

from flint import fmpz_mat


@dataclass(frozen=True)
class Split:
    """The vectors c with c[0] + c[1] x + ... = 0 mod r. math/split.c uses what this derives."""

    r: int
    x: int
    dimension: int

    @cached_property
    def _oriented(self) -> list[tuple[Fraction, list[int]]]:
        """Each basis vector, turned so that its coordinate in (1, 0, ...) is not negative."""
        n = self.dimension
        rows = [[-pow(self.x, j, self.r), *(int(i == j) for i in range(1, n))] for j in range(1, n)]
        # LLL with delta = 0.99 and eta = 0.501, on exact inner products.
        basis = fmpz_mat([[self.r] + [0] * (n - 1), *rows]).lll(
            False, 0.99, 0.501, "zbasis", "exact"
        )
        coordinates = (Fraction(int(g.p), int(g.q)) for g in basis.inv().tolist()[0])
        return [
            (abs(g), [int(entry if g >= 0 else -entry) for entry in v])
            for g, v in zip(coordinates, basis.tolist(), strict=True)
        ]

    @property
    def basis(self) -> list[list[int]]:
        return [v for _, v in self._oriented]

    def rounding(self, shift: int) -> list[int]:
        return [round(g * 2**shift) for g, _ in self._oriented]

    @property
    def bits(self) -> int:
        """Of a part in two's complement. Each coordinate is rounded to within 1/2 + 2^-24."""
        widest = max(sum(map(abs, column)) for column in zip(*self.basis, strict=True))
        return ceil(widest * (Fraction(1, 2) + Fraction(1, 2**24))).bit_length() + 1

    @property
    def ones(self) -> int:
        return sum(pow(self.x, j, self.r) for j in range(self.dimension)) % self.r
