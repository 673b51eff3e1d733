"""Miller's functions of points on the twist, from which each family makes its pairing."""

from dataclasses import dataclass

from sextic.reference import points
from sextic.reference.fields import Fpk, Fq
from sextic.reference.points import Affine


@dataclass(frozen=True)
class Miller:
    """Evaluates them at the point (x, y) of G1."""

    x: Fq
    y: Fq
    xi: Fq
    twist_a: Fq
    d_type: bool
    psi_factors: tuple[Fq, Fq]

    def add(self, s: Affine, t: Affine) -> Affine:
        return points.add(self.twist_a, s, t)

    def psi(self, q: Affine) -> Affine:
        cx, cy = self.psi_factors
        return q and (q[0].conjugate() * cx, q[1].conjugate() * cy)

    def line(self, t: Affine, q: Affine) -> Fpk:
        """The line through two untwisted points, up to a factor in a proper subfield."""
        m = t and q and points.slope(self.twist_a, t, q)
        if t is None or m is None:
            return Fpk.of(self.xi, {0: self.xi.make(1)})
        x_term, rest = -(m * self.x), m * t[0] - t[1]
        if self.d_type:
            return Fpk.of(self.xi, {0: self.y, 1: x_term, 3: rest})
        return Fpk.of(self.xi, {3: self.y, 2: x_term, 0: rest})

    def function(self, s: int, q: Affine) -> tuple[Fpk, Affine]:
        """f_{s,Q}, and [s] Q."""
        # f_{-s,Q} and f_{s,-Q} differ by vertical lines, which the final exponent removes.
        f = Fpk.of(self.xi, {0: self.xi.make(1)})
        step = t = q if s > 0 else points.negate(q)
        for bit in f"{abs(s):b}"[1:]:
            f, t = f * f * self.line(t, t), self.add(t, t)
            if bit == "1":
                f, t = f * self.line(t, step), self.add(t, step)
        return f, t
