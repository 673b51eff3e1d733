"""The C library's API, on any machine.

Elements, scalars and tables are the bytes of their C structs, which mean something only to a
Library of the same build and curve.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from sextic.library.context import (
    AcceleratorFailed,
    Context,
    Fields,
    Out,
    Refused,
    StatusError,
    converted,
)
from sextic.library.groups import Format, GroupName, Gt, Points, WholeCurve
from sextic.library.operands import as_pairs, in_order, one_of
from sextic.library.scalars import Scalars
from sextic.machine import Timed

__all__ = ["AcceleratorFailed", "Format", "Library", "Out", "Pair", "Refused", "StatusError"]


class Pair(NamedTuple):
    p: bytes
    q: bytes  # a point of G2, or with `stored` its lines
    divide: bool = False
    stored: bool = False


Pairs = Iterable[Pair | tuple[bytes, bytes]]


def _as_pair(pair: Pair | tuple[bytes, bytes]) -> Pair:
    return pair if isinstance(pair, Pair) else Pair(*as_pairs([pair], "the pairs")[0])


class Library(Context):
    @cached_property
    def scalars(self) -> Scalars:
        return Scalars(self)

    @cached_property
    def g1(self) -> Points:
        return Points(self, "g1")

    @cached_property
    def g2(self) -> Points:
        return Points(self, "g2")

    @cached_property
    def gt(self) -> Gt:
        return Gt(self, "gt")

    @cached_property
    def e1(self) -> WholeCurve:
        return WholeCurve(self, "e1")

    @cached_property
    def e2(self) -> WholeCurve:
        return WholeCurve(self, "e2")

    def points(self, group: GroupName) -> Points:
        return self.g1 if one_of(group, ("g1", "g2"), "the group") == "g1" else self.g2

    def lines(self, q: bytes) -> Timed[bytes]:
        return self.make("sx_g2_lines_build", self.struct("sx_g2", q), self.secrecy)

    def pairing(self, pairs: Pairs) -> Timed[bytes]:
        """The product of the pairings."""
        return self.make("sx_pairing", *self._array(pairs), self.secrecy)

    def pairing_check(self, pairs: Pairs) -> Timed[bool]:
        """Whether that product is 1."""
        result = self.call("sx_pairing_check", self.context, *self._array(pairs), self.secrecy)
        return converted(result, lambda status: self.succeeded(status, unless="SX_ERR_NOT_ONE"))

    def miller_loop(self, pairs: Pairs, kind: Literal["tate", "ate"] | None = None) -> Timed[bytes]:
        """A `kind` needs a build with SX_WITH_OTHER_PAIRINGS."""
        suffix = f"_{one_of(kind, ('tate', 'ate'), 'the kind')}" if kind else ""
        return self.make(f"sx_miller_loop{suffix}", *self._array(pairs), self.secrecy)

    def miller_mul(self, a: bytes, b: bytes) -> Timed[bytes]:
        a, b = self.struct("sx_miller", a), self.struct("sx_miller", b)
        return self.make("sx_miller_mul", a, b, self.secrecy)

    def final_exponentiation(self, value: bytes, exact: bool = False) -> Timed[bytes]:
        value = self.struct("sx_miller", value)
        exponent = self.constant("SX_EXPONENT_EXACT" if exact else "SX_EXPONENT_FAST")
        return self.make("sx_final_exponentiation", value, exponent, self.secrecy)

    def _array(self, pairs: Pairs) -> tuple[Fields, int]:
        rows: list[dict[str, int | bytes]] = []
        for p, q, divide, stored in map(_as_pair, in_order(pairs, "the pairs")):
            name, c_type = ("lines", "sx_g2_lines") if stored else ("q", "sx_g2")
            second = self.struct(c_type, q)
            rows.append({"p": self.struct("sx_g1", p), name: second, "divide": int(bool(divide))})
        return Fields.of("sx_pair", *rows), len(rows)
