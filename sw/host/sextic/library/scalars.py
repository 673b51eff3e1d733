"""Integers modulo r."""

from collections.abc import Sequence
from dataclasses import dataclass

from sextic.library.context import Context, Out, converted
from sextic.library.operands import Data, as_integer, with_size
from sextic.machine import Timed


@dataclass(frozen=True)
class Scalars:
    _context: Context

    def __call__(self, value: int) -> bytes:
        """Any integer, modulo r."""
        value = as_integer(value, "a scalar's value")
        size = (abs(value).bit_length() + 7) // 8
        magnitude = self.reduce(abs(value).to_bytes(size, "big")).value
        return magnitude if value >= 0 else self.sub(self(0), magnitude).value

    def integer(self, k: bytes) -> int:
        out = Out(self._context.scalar_bytes)
        self._context.operate("sx_scalar_encode", out, out.size, *self._own(k))
        return int.from_bytes(out.data, "big")

    def decode(self, data: Data) -> Timed[bytes]:
        return self._make("decode", *with_size(data, "the encoding"))

    def reduce(self, data: Data) -> Timed[bytes]:
        return self._make("reduce", *with_size(data, "the number"))

    def add(self, a: bytes, b: bytes) -> Timed[bytes]:
        return self._make("add", *self._own(a, b))

    def sub(self, a: bytes, b: bytes) -> Timed[bytes]:
        return self._make("sub", *self._own(a, b))

    def mul(self, a: bytes, b: bytes) -> Timed[bytes]:
        return self._make("mul", *self._own(a, b))

    def invert(self, values: Sequence[bytes]) -> Timed[list[bytes]]:
        size = self._context.sizeof("sx_scalar")
        array, count = self._context.structs("sx_scalar", values)
        out = Out(size * count)
        cost = self._context.operate("sx_scalar_invert", out, array, count)
        return converted(cost, lambda _: [out.data[k : k + size] for k in range(0, out.size, size)])

    def is_zero(self, a: bytes) -> bool:
        return self._context.compares("sx_scalar_is_zero", *self._own(a))

    def equal(self, a: bytes, b: bytes) -> bool:
        return self._context.compares("sx_scalar_equal", *self._own(a, b))

    def _own(self, *scalars: bytes) -> list[bytes]:
        return [self._context.struct("sx_scalar", k) for k in scalars]

    def _make(self, verb: str, *arguments: int | bytes) -> Timed[bytes]:
        return self._context.make(f"sx_scalar_{verb}", *arguments)
