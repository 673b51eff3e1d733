"""Each scheme's packets and keys, byte for byte against an independent model."""

import pytest

from sextic.protocols import ibe, ibs, ps
from sextic.protocols.agreement import Ecdh, Joux
from sextic.protocols.authority import Authority
from support import scheme_model as m
from support.scheme_model import P, Q, Tape, g1, g2, h, packet, scalar, times, to_scalar

BOB, MESSAGE = "bøb@example.com".encode(), b"thirty-two bytes of plain text.."


@pytest.fixture(
    params=["native", *(pytest.param(name, marks=pytest.mark.slow) for name in ("m33", "accel"))]
)
def lib(request, library):
    return library(request.param, "bls12_381")


def test_bb1(lib):
    tape = Tape(1)
    authority = Authority.generate(lib, "bb1", tape)
    a, c, w = tape.scalars()
    assert authority.master == packet(0x10, scalar(a), scalar(c), scalar(w))
    parameters = packet(0x11, g1(times(a, P)), g1(times(c, P)), m.gt(m.g_to(w)))
    assert authority.parameters().value == parameters

    digest = h("BB1-ID", BOB)
    made = authority.extract(BOB, tape).value
    (t,), i = tape.scalars(), m.number(digest) % 2**252
    key = packet(0x12, digest, g2(times(w + t * (a * i + c), Q)), g2(times(t, Q)))
    assert made == key

    sent = ibe.Bb1Sender(lib, parameters).encapsulate(BOB, tape).value
    (s,) = tape.scalars()
    capsule = packet(0x13, g1(times(s, P)), g1(times(s * (a * i + c), P)))
    shared = h("BB1-KEY", digest, capsule, m.raw(m.g_to(w * s)[:6]))
    assert sent == (capsule, shared)
    assert ibe.Bb1Recipient(lib, key).decapsulate(capsule).value == shared


def test_boneh_franklin(lib):
    tape = Tape(2)
    authority = Authority.generate(lib, "bf", tape)
    (s,) = tape.scalars()
    digest = h("BF-ID", BOB)
    point = m.bf_point(digest)
    parameters, key = packet(0x21, g1(times(s, P))), packet(0x22, digest, g2(times(s, point)))
    assert authority.master == packet(0x20, scalar(s))
    assert (authority.parameters().value, authority.extract(BOB).value) == (parameters, key)

    made = ibe.BfSender(lib, parameters).encrypt(BOB, MESSAGE, tape).value
    sigma, base = tape.drawn, m.e(times(s, P), point)

    def ciphertext(t):
        v = m.xor(sigma, h("BF-V", m.raw(m.CURVE.gt_pow(t, base))))
        return packet(0x23, g1(times(t, P)), v, m.xor(MESSAGE, h("BF-W", sigma)))

    t = to_scalar(h("BF-U", digest, sigma, MESSAGE))
    assert made == ciphertext(t)
    recipient = ibe.BfRecipient(lib, key)
    assert recipient.decrypt(made).value == MESSAGE
    # This one unmasks correctly, and only the check of U tells it apart.
    assert recipient.decrypt(ciphertext(t + 1)).value is None


def test_blmq(lib):
    tape = Tape(3)
    authority = Authority.generate(lib, "blmq", tape)
    (s,), digest = tape.scalars(), h("BLMQ-ID", BOB)
    point = times(pow(to_scalar(digest) + s, -1, m.R), P)
    parameters = packet(0x31, g2(times(s, Q)))
    key = packet(0x32, digest, g1(point), m.gt(m.g_to(1)))
    assert authority.master == packet(0x30, scalar(s))
    assert (authority.parameters().value, authority.extract(BOB).value) == (parameters, key)

    def signature(x):
        challenge = to_scalar(h("BLMQ-H", digest, m.sha256(MESSAGE), m.raw(m.g_to(x))))
        return packet(0x33, scalar(challenge), g1(times(x + challenge, point)))

    made = ibs.Signer(lib, key).sign(MESSAGE, tape).value
    secret = m.raw(m.coordinates(point))
    assert made == signature(to_scalar(h("BLMQ-X", tape.drawn, secret, digest, m.sha256(MESSAGE))))
    assert ibs.Verifier(lib, parameters).verify(BOB, MESSAGE, signature(12345)).value


def test_ecdh(lib):
    tape, b = Tape(4), 3**150
    party = Ecdh(lib, tape)
    (a,) = tape.scalars()
    own, other = (packet(0x50, g1(times(k, P))) for k in (a, b))
    assert party.share.value == own
    secret = m.raw(m.coordinates(times(a * b, P)))
    assert party.finish(other).value == h("ECDH", *sorted([own, other]), secret)


def test_joux(lib):
    tape, b, c = Tape(5), 3**150, 5**100
    party = Joux(lib, tape)
    (a,) = tape.scalars()
    shares = [packet(0x60, g1(times(k, P)), g2(times(k, Q))) for k in (a, b, c)]
    assert party.share.value == shares[0]
    key = h("JOUX", *sorted(shares), m.raw(m.g_to(a * b * c)))
    assert party.finish(shares[1], shares[2]).value == key
    assert party.finish(shares[2], shares[1]).value == key


def test_pointcheval_sanders(lib):
    tape = Tape(6)
    parameters = ps.generate_parameters(lib, tape).value
    (x,) = tape.scalars()
    assert parameters == packet(0x41, g1(times(x, P)), g2(times(x, Q)))
    aggregator, entries, aggregate = ps.Aggregator(lib, parameters), [], b""
    base, exponent = 1, x
    for message in (b"first", b""):
        secret = ps.generate_secret(lib, tape).value
        (y,) = tape.scalars()
        assert secret == packet(0x40, scalar(y))
        key = ps.public_key(lib, secret, tape).value
        n = to_scalar(h("PS-N", tape.drawn, secret))
        c = to_scalar(h("PS-C", *(m.raw(m.coordinates(times(k, Q))) for k in (y, n))))
        assert key == packet(0x42, g2(times(y, Q)), scalar(c), scalar(n - c * y))

        entries.append((ps.Key(lib, key), message))
        aggregate = aggregator.sign(entries, secret, aggregate, tape).value
        base *= tape.scalars()[0]
        exponent += y * to_scalar(h("PS-M", m.sha256(message)))
        assert aggregate == packet(0x43, g1(times(base, P)), g1(times(base * exponent, P)))
        assert aggregator.verify(entries, aggregate).value
