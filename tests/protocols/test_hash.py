"""SHA-256, expand_message_xmd and the maps to the curves."""

import hashlib
import random
from itertools import count

import pytest
from py_ecc.bls import hash_to_curve as py_ecc_maps
from py_ecc.bls.hash import expand_message_xmd
from py_ecc.optimized_bls12_381 import FQ, FQ2, is_inf, normalize

from sextic.generate.maps import _ISOGENOUS
from sextic.library import Out, Refused
from sextic.protocols import hashing
from sextic.reference import CURVES, HASHED_CURVES
from support import vectors

BLS = CURVES["bls12_381"]
TAG = b"SEXTIC-TEST"
GROUPS = ["g1", "g2"]


def xmd(message, tag, size):
    return expand_message_xmd(message, tag, size, hashlib.sha256)


def mapped(lib, group, u):
    element = b"".join(part.to_bytes(lib.field_bytes, "big") for part in u)
    return getattr(lib, group).integers(hashing.map_to_point(lib, group, element).value)


@pytest.mark.parametrize("backend", ["native", "m33"])
def test_sha256_in_any_pieces(library, backend):
    lib, pick = library(backend, "bls12_381"), random.Random(1)
    state = lib.machine.allocate(lib.sizeof("sx_sha256"))
    for size in [*range(131), 1000]:
        data, digest = pick.randbytes(size), Out(32)
        first, second = sorted(pick.randint(0, size) for _ in range(2))
        lib.call("sx_sha256_start", state)
        for piece in (data[:first], data[first:second], data[second:]):
            lib.call("sx_sha256_update", state, piece, len(piece))
        lib.succeeded(lib.call("sx_sha256_finish", state, digest).value)
        assert digest.data == hashlib.sha256(data).digest()
    with pytest.raises(Refused):
        lib.succeeded(lib.call("sx_sha256_finish", state, Out(32)).value)
    lib.machine.release(state)


@pytest.mark.parametrize("tag_size", [38, 256])
@pytest.mark.parametrize("backend", ["native", "m33"])
def test_rfc_expansions(library, backend, tag_size):
    data = vectors.load(f"rfc9380/expand_message_xmd_SHA256_{tag_size}.json")
    for case in data["tests"]:
        arguments = case["msg"].encode(), data["DST"].encode(), int(case["len_in_bytes"], 16)
        made = hashing.to_bytes(library(backend, "bls12_381"), *arguments)
        assert made.value.hex() == case["uniform_bytes"]


def test_expansion_at_its_limits(library):
    lib, long = library("native"), bytes(range(256)) * 200
    for size in (1, 31, 33, 8160):
        assert hashing.to_bytes(lib, long, b"t" * 255, size).value == xmd(long, b"t" * 255, size)
    assert hashing.to_bytes(lib, [b"a", b"", b"bc"], TAG, 32).value == xmd(b"abc", TAG, 32)
    with pytest.raises(Refused, match="tag is empty"):
        hashing.to_point(lib, "g1", b"", b"")
    with pytest.raises(Refused, match="length"):
        hashing.to_bytes(lib, b"", TAG, 8161)


@pytest.mark.parametrize("curve", HASHED_CURVES.values(), ids=HASHED_CURVES)
def test_scalars(library, curve):
    lib, size = library("native", curve.name), (curve.r.bit_length() + 135) // 8
    expected = int.from_bytes(xmd(b"abc", TAG, size), "big") % curve.r
    assert lib.scalars.integer(hashing.to_scalar(lib, b"abc", TAG).value) == expected


@pytest.mark.parametrize("kind", ["RO", "NU"])
@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize("backend", ["native", "m33", "accel"])
def test_rfc_points(library, backend, group, kind):
    data = vectors.load(f"rfc9380/BLS12381{group.upper()}_XMD_SHA-256_SSWU_{kind}_.json")
    lib = library(backend, "bls12_381")
    for case in data["vectors"][: None if backend == "native" else 1]:
        message, tag = case["msg"].encode(), data["dst"].encode()
        point = hashing.to_point(lib, group, message, tag, uniform=kind == "RO").value
        expected = vectors.from_hex(f"{case['P']['x']},{case['P']['y']}".split(","))
        assert getattr(lib, group).integers(point) == expected


@pytest.mark.parametrize(("group", "name"), [("g1", "fp_to_G1"), ("g2", "fp2_to_G2")])
@pytest.mark.parametrize("backend", ["native", "m33", "accel"])
def test_eip2537_maps(library, backend, group, name):
    cases = vectors.load(f"eip2537/map_{name}_bls.json")
    lib = library(backend, "bls12_381")
    for case in cases[: None if backend == "native" else 1]:
        point = hashing.map_to_point(lib, group, bytes.fromhex(case["Input"]), "eip2537").value
        assert getattr(lib, group).encode(point, "eip2537").value.hex() == case["Expected"]
    for case in vectors.load(f"eip2537/fail-map_{name}_bls.json"):
        with pytest.raises(Refused) as refusal:
            hashing.map_to_point(lib, group, bytes.fromhex(case["Input"]), "eip2537")
        error = case["ExpectedError"]
        cause = "LENGTH" if "length" in error else "PADDING" if "top bytes" in error else "RANGE"
        assert refusal.value.name == f"SX_ERR_{cause}"


def py_ecc_map(u):
    if len(u) == 1:
        point = py_ecc_maps.clear_cofactor_G1(py_ecc_maps.map_to_curve_G1(FQ(u[0])))
        return None if is_inf(point) else tuple(int(c) for c in normalize(point))
    point = py_ecc_maps.clear_cofactor_G2(py_ecc_maps.map_to_curve_G2(FQ2(u)))
    return tuple(int(part) for c in normalize(point) for part in c.coeffs)


def test_sswu_at_its_exceptions(library):
    """Zero, the other root of the denominator, and each way that sgn0 can go in Fp2."""
    lib, p = library("native", "bls12_381"), BLS.p
    pole = (BLS.xi.make(-1) / BLS.xi.make(11)).sqrt().c0
    for u in [(0,), (1,), (p - 1,), (pole,), (0, 0), (0, 1), (0, 2), (1, 0), (2, 1), (p - 1, 1)]:
        assert mapped(lib, GROUPS[len(u) - 1], u) == py_ecc_map(u)


def test_the_isogenys_kernel_maps_to_infinity(library):
    """Solves x = -B / A (1 + 1 / (t^2 + t)) with t = Z u^2, for the x of the kernel."""
    source, make = _ISOGENOUS["bls12_381", 1], BLS.xi.make
    a, b, x, found = make(*source.a), make(*source.b), make(*source.kernel_x), 0
    for _ in range(5):
        root = (make(1) - make(4) / (x * a / b + make(1))).sqrt()
        for t in (root - make(1), -root - make(1)):
            if (u := (t / make(22)).sqrt()) and not u.c1:
                assert mapped(library("native", "bls12_381"), "g1", (u.c0,)) is None
                found += 1
        x = (3 * (x * x) + a) ** 2 / (4 * (x**3 + a * x + b)) - 2 * x
    assert found


class Svdw:
    """Section 6.6.1 of RFC 9380 as it is written, with branches and plain inversions."""

    def __init__(self, curve, degree):
        self.degree, self.make = degree, curve.xi.make
        self.b = self.make(curve.b) if degree == 1 else curve.twist_b
        self.z = next(
            z
            for z in (self.make(sign * k) for k in count(1) for sign in (1, -1))
            if self.root(-3 * (z * z) / (4 * self.g(z)))
            and (self.root(self.g(z)) or self.root(self.g(-z / self.make(2))))
        )
        self.tv4 = self.root(-3 * (self.g(self.z) * self.z * self.z))

    def g(self, x):
        return x * x * x + self.b

    def root(self, x, sign=0):
        y = x.sqrt()
        if y is None or (self.degree == 1 and y.c1):
            return None
        return y if (y.c0 or y.c1) % 2 == sign else -y

    def __call__(self, parts):
        u, z, one = self.make(*parts), self.z, self.make(1)
        tv1, tv2 = one - u * u * self.g(z), one + u * u * self.g(z)
        tv3 = one / (tv1 * tv2) if tv1 * tv2 else self.make(0)
        tv5, tv6 = u * tv1 * tv3 * self.tv4, -4 * self.g(z) / (3 * (z * z))
        middle = -z / self.make(2)
        for x in (middle - tv5, middle + tv5, z + tv6 * (tv2 * tv2 * tv3) ** 2):
            if y := self.root(self.g(x), (u.c0 or u.c1) % 2):
                return tuple(part for c in (x, y) for part in (c.c0, c.c1)[: self.degree])
        raise AssertionError


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("name", [name for name in HASHED_CURVES if name != "bls12_381"])
def test_svdw_follows_the_rfc(library, name, degree):
    curve, lib, svdw = CURVES[name], library("native", name), Svdw(CURVES[name], degree)
    group, whole = getattr(lib, f"g{degree}"), getattr(lib, f"e{degree}")

    def expected(*inputs):
        points = [whole.clear_cofactor(whole(svdw(u)).value).value for u in inputs]
        return group.integers(group.sum(points).value)

    poles = (svdw.root(svdw.make(sign) / svdw.g(svdw.z)) for sign in (1, -1))
    inputs = [(0, 0), *((u.c0, u.c1) for u in poles if u), *((k, k % 3) for k in range(1, 5))]
    for u in inputs:
        assert mapped(lib, f"g{degree}", u[:degree]) == expected(u[:degree])

    size = (curve.p.bit_length() + 135) // 8
    data = xmd(b"abc", TAG, 2 * degree * size)
    u = [int.from_bytes(data[k : k + size], "big") % curve.p for k in range(0, len(data), size)]
    point = hashing.to_point(lib, f"g{degree}", b"abc", TAG).value
    assert group.integers(point) == expected(u[:degree], u[degree:])
    group.decode(group.encode(point).value)  # which checks the subgroup


@pytest.mark.parametrize(
    ("group", "x"),
    [
        ("g1", 0x23F717BEE89B1003957139F193E6BE7DA1DF5F1374B26A4643B0378B5BAF53D1),
        ("g2", 10305213714312555419584685236164610766057227018997600762219755820581571775698),
    ],
)
def test_alt_bn128_agrees_with_gnark_crypto(library, group, x):
    lib, tag = library("native", "alt_bn128"), f"BN254{group.upper()}_XMD:SHA-256_SVDW_RO_"
    point = hashing.to_point(lib, group, b"abc", f"QUUX-V01-CS02-with-{tag}".encode()).value
    assert getattr(lib, group).integers(point)[0] == x


@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize("curve", ["bn254n", "bls12_381"])
@pytest.mark.parametrize("backend", ["m33", "accel"])
def test_hashing_agrees_with_native_and_takes_constant_time(library, backend, curve, group):
    lib, native = library(backend, curve), library("native", curve)
    results = [hashing.to_point(lib, group, m, TAG) for m in (b"a", b"b", b"c", b"d")]
    expected = hashing.to_point(native, group, b"d", TAG).value
    assert getattr(lib, group).integers(results[-1].value) == getattr(native, group).integers(
        expected
    )
    assert len({result.cycles for result in results[1:]}) == 1  # the first warms the caches
