"""The scalar field against Python's integers."""

import itertools

from support.checks import scalars
from support.checks.scalars import values
from support.subjects import everywhere, refusal


@everywhere
def test_arithmetic(on):
    s, r = on.library.scalars, on.curve.r
    for a, b in on.sample(itertools.product(values(on), repeat=2), 12):
        x, y = s(a), s(b)
        results = [s.integer(operation(x, y).value) for operation in (s.add, s.sub, s.mul)]
        assert results == [(a + b) % r, (a - b) % r, a * b % r]
        assert (s.equal(x, y), s.is_zero(x)) == (a == b, a == 0)


@everywhere
def test_inversion(on):
    scalars.inversion(on)


@everywhere
def test_reduction_of_any_length(on):
    scalars.reduction_of_any_length(on)


@everywhere
def test_decoding_is_strict(on):
    s, r, size = on.library.scalars, on.curve.r, on.library.scalar_bytes
    assert size == (r.bit_length() + 7) // 8
    for k in (0, r - 1):
        assert s.integer(s.decode(k.to_bytes(size, "big")).value) == k
    for k in (r, r + 1, 256**size - 1):
        assert refusal(s.decode, k.to_bytes(size, "big")) == "SX_ERR_RANGE"
    for wrong in (0, size - 1, size + 1):
        assert refusal(s.decode, bytes(wrong)) == "SX_ERR_LENGTH"
        encode = "sx_scalar_encode", bytes(size + 1), wrong, s(1)
        assert refusal(on.library.operate, *encode) == "SX_ERR_LENGTH"


@everywhere
def test_in_place(on):
    library, s, r, (k,) = on.library, on.library.scalars, on.curve.r, on.scalars(1)
    size = library.sizeof("sx_scalar")
    with on.memory(s(k) * 3) as x:
        library.operate("sx_scalar_mul", x, x, x)
        library.operate("sx_scalar_add", x, x, x)
        library.operate("sx_scalar_sub", x, s(1), x)
        library.operate("sx_scalar_invert", x, x, 1)
        assert s.integer(library.machine.read(x, size)) == pow(1 - 2 * k * k, -1, r)
        for out, source in [(x, x), (x + size, x), (x, x + size)]:
            assert refusal(library.operate, "sx_scalar_invert", out, source, 2) == "SX_ERR_ARGUMENT"
