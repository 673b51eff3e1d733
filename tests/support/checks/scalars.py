"""The scalar field, against Python's integers."""


def values(on):
    r = on.curve.r
    return [0, 1, 2, r - 1, r // 2 + 1, 2**32 - 1, 2 ** (r.bit_length() - 1), *on.scalars(3)]


def inversion(on):
    s, r = on.library.scalars, on.curve.r
    for batch in [[], [0], [r - 1], [0, 0], [3, 0], values(on), *([k] for k in on.scalars(3))]:
        inverses = s.invert([s(k) for k in batch]).value
        assert [s.integer(k) for k in inverses] == [pow(k, r - 2, r) for k in batch]


def reduction_of_any_length(on):
    s, r = on.library.scalars, on.curve.r
    for size in on.sample(range(3 * on.library.scalar_bytes + 6), 8):
        for data in (b"\xff" * size, on.random.randbytes(size)):
            assert s.integer(s.reduce(data).value) == int.from_bytes(data, "big") % r
    assert [s.integer(s(k)) for k in (r, r + 1, r * r, -1)] == [0, 1, 0, r - 1]
