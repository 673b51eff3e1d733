"""The library against py_ecc, which shares no code with it or with the reference model."""

import functools

from py_ecc import optimized_bls12_381, optimized_bn128
from py_ecc.bls.g2_primitives import G1_to_pubkey, G2_to_signature

from sextic.reference import CURVES
from support.subjects import each_point_group, on_curves

PEERS = {"alt_bn128": optimized_bn128, "bls12_381": optimized_bls12_381}
A, B = 3**150, 5**100


def coordinates(peer, point):
    if peer.is_inf(point):
        return None
    return tuple(int(c) for v in peer.normalize(point) for c in getattr(v, "coeffs", [v]))


def their_multiple(peer, group, k):
    return peer.multiply(getattr(peer, group.upper()), k)


@functools.cache
def their_pairing(name):
    peer, curve = PEERS[name], CURVES[name]
    value = peer.pairing(their_multiple(peer, "g2", B), their_multiple(peer, "g1", A))
    if name == "bls12_381":
        value = value.inv()  # py_ecc ignores the sign of u
    # Its basis is w^0 .. w^11 over Fp, and w^6 = xi_real + i.
    c = [int(coefficient) for coefficient in value.coeffs]
    parts = [((c[j] + curve.xi_real * c[j + 6]) % curve.p, c[j + 6]) for j in (0, 2, 4, 1, 3, 5)]
    return tuple(part for pair in parts for part in pair)


@on_curves(*PEERS)
def test_pairing(on):
    library, peer = on.library, PEERS[on.curve.name]
    p = library.g1(coordinates(peer, their_multiple(peer, "g1", A))).value
    q = library.g2(coordinates(peer, their_multiple(peer, "g2", B))).value
    expected = their_pairing(on.curve.name)
    exact = library.final_exponentiation(library.miller_loop([(p, q)]).value, exact=True)
    assert library.gt.integers(exact.value) == expected
    fast = on.curve.gt_pow(on.curve.fast_power, expected)
    assert library.gt.integers(library.pairing([(p, q)]).value) == fast


@on_curves(*PEERS)
@each_point_group
def test_multiples(on, group):
    g, peer, r = on.group(group), PEERS[on.curve.name], on.curve.r
    for k in [*on.scalars(1), *on.sample([0, 1, r - 1, r, r + 2, 2**256 - 1], 1)]:
        result = g.mul(g.generator(), on.library.scalars(k)).value
        assert g.integers(result) == coordinates(peer, their_multiple(peer, group, k))


@on_curves("bls12_381")
@each_point_group
def test_zcash_compression(on, group):
    g, peer = on.group(group), optimized_bls12_381
    point = their_multiple(peer, group, A)
    for theirs in (point, peer.neg(point), their_multiple(peer, group, 0)):
        data = (G1_to_pubkey if group == "g1" else G2_to_signature)(theirs)
        element = g.decode(data, "compressed").value
        assert g.integers(element) == coordinates(peer, theirs)
        assert g.encode(element, "compressed").value == data


@on_curves("bls12_381")
@each_point_group
def test_cofactor_clearing_is_rfc_9380s(on, group):
    peer, degree = optimized_bls12_381, int(group[1])
    point, whole = on.curve.first_point(degree, 1000), on.group(f"e{degree}")
    if group == "g1":
        theirs = peer.multiply_clear_cofactor_G1((*map(peer.FQ, point), peer.FQ.one()))
    else:
        lifted = peer.FQ2(point[:2]), peer.FQ2(point[2:]), peer.FQ2.one()
        theirs = peer.multiply_clear_cofactor_G2(lifted)
    cleared = whole.clear_cofactor(whole(point).value).value
    assert on.group(group).integers(cleared) == coordinates(peer, theirs)
