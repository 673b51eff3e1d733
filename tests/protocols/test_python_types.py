"""Text is UTF-8, any bytes-like object counts in full, and anything else is an InputError."""

import ctypes
import hashlib
import random
from contextlib import closing

import pytest
from py_ecc.bls.hash import expand_message_xmd

from sextic.backends import open_library
from sextic.errors import InputError
from sextic.protocols import drand, hashing, ibe, ibs, ps
from sextic.protocols.agreement import Ecdh
from sextic.protocols.authority import Authority
from sextic.protocols.bls import Bls
from sextic.protocols.groth16 import Key, Proof, Verifier
from sextic.toolchain import ROOT

TEXT = "mètre-12: a text of 32 bytes..."
DATA = TEXT.encode()
NEITHER = [5, 1.5, object(), [1, 2], {b"a"}, ctypes.c_uint32(5), "\ud800"]


def entropy(size):
    return random.Random(size).randbytes(size)


@pytest.fixture(scope="module")
def lib():
    with closing(open_library("native", "bls12_381")) as own:
        yield own


def disguises(data):
    """Those whose length in items is not their length in bytes matter most."""
    wide = memoryview(data).cast("I")
    strided = memoryview(bytes(byte for value in data for byte in (value, 0)))[::2]
    return [bytearray(data), wide, strided]


@pytest.fixture(scope="module")
def calls(lib):
    """Each has one place for bytes, and a value that fits it."""
    bls, authorities = Bls(lib), {s: Authority.generate(lib, s) for s in ("bb1", "bf", "blmq")}
    public = {scheme: authority.parameters().value for scheme, authority in authorities.items()}
    private = {scheme: authority.extract(DATA).value for scheme, authority in authorities.items()}
    bb1, bf = ibe.Bb1Sender(lib, public["bb1"]), ibe.BfSender(lib, public["bf"])
    signer, verifier = ibs.Signer(lib, private["blmq"]), ibs.Verifier(lib, public["blmq"])
    signed, pair = signer.sign(DATA).value, bls.derive(DATA).value
    key, signature = pair.public, bls.sign(pair.secret, DATA).value
    proof, party = bls.prove_possession(pair.secret).value, Ecdh(lib)
    assert bls.verify_possession(key, proof)
    chain, secret = ps.Aggregator(lib, ps.generate_parameters(lib).value), ps.generate_secret(lib)
    member = ps.Key(lib, ps.public_key(lib, secret.value).value)
    beacon = (ROOT / "examples" / "beacon.json").read_bytes()
    return [
        *((DATA, lambda x, a=a: a.extract(x, entropy)) for a in authorities.values()),
        (DATA, lambda x: bb1.encapsulate(x, entropy)),
        (DATA, lambda x: bf.encrypt(x, DATA, entropy)),
        (DATA, lambda x: bf.encrypt(DATA, x, entropy)),
        (DATA, lambda x: signer.sign(x, entropy)),
        (DATA, lambda x: signer.sign_digest(x, entropy)),
        (DATA, lambda x: verifier.verify(x, DATA, signed)),
        (DATA, lambda x: verifier.verify(DATA, [x], signed)),
        (DATA, lambda x: hashing.to_bytes(lib, x, DATA, 8)),
        (DATA, lambda x: hashing.to_bytes(lib, DATA, x, 8)),
        (DATA, lambda x: lib.scalars.integer(hashing.to_scalar(lib, DATA, x).value)),
        (DATA, lambda x: lib.g1.integers(hashing.to_point(lib, "g1", DATA, x).value)),
        (bytes(48), lambda x: lib.g1.integers(hashing.map_to_point(lib, "g1", x).value)),
        (DATA, lambda x: bls.derive(x)),
        (DATA, lambda x: bls.derive(DATA, info=x)),
        (DATA, lambda x: bls.derive(DATA, salt=x)),
        (DATA, lambda x: bls.generate(lambda _: x)),
        (DATA, lambda x: bls.sign(pair.secret, x)),
        (DATA, lambda x: bls.fast_aggregate_verify([key], x, signature)),
        (DATA, lambda x: bls.aggregate_verify([(key, x)], signature)),
        (DATA, lambda x: bls.batch_verify([(key, x)], [signature])),
        (DATA, lambda x: chain.sign([(member, x)], secret.value, entropy=entropy)),
        (pair.secret, lambda x: bls.sign(x, DATA)),
        (pair.secret, bls.key_pair),
        (key, lambda x: bls.verify(x, DATA, signature)),
        (key, lambda x: bls.aggregate_keys([x])),
        (signature, lambda x: bls.verify(key, DATA, x)),
        (signature, lambda x: bls.aggregate([x])),
        (proof, lambda x: bls.verify_possession(key, x)),
        (signed, lambda x: verifier.verify(DATA, DATA, x)),
        (authorities["bf"].master, lambda x: Authority(lib, "bf", x).parameters()),
        (Ecdh(lib).share.value, party.finish),
        (beacon + b" " * (-len(beacon) % 4), lambda x: drand.verify(lib, "quicknet", x)),
    ]


def test_text_and_buffers_count_as_their_bytes(calls):
    for index, (data, call) in enumerate(calls):
        expected = call(data)
        assert expected, index
        for form in disguises(data) + [TEXT] * (data == DATA):
            assert call(form) == expected, (index, type(form))


@pytest.mark.parametrize("value", NEITHER, ids=lambda value: type(value).__name__)
def test_nothing_else_stands_for_bytes(calls, value):
    for _, call in calls:
        with pytest.raises(InputError, match=r"must be|surrogate"):
            call(value)


def test_text_is_utf_8(lib):
    expected = expand_message_xmd(DATA, "täg".encode(), 40, hashlib.sha256)
    assert hashing.to_bytes(lib, TEXT, "täg", 40).value == expected


@pytest.mark.parametrize("value", [5, None, "text", b"short", 1.5], ids=repr)
def test_only_the_librarys_own_values_are_elements(lib, value):
    point, k = lib.g1.generator(), lib.scalars(1)
    for call in (
        lib.scalars.integer,
        lambda x: lib.scalars.invert([x]),
        lambda x: lib.g1.encode(x, "compressed"),
        lambda x: lib.g2.encode(x, "compressed"),
        lambda x: lib.g1.mul(point, x),
        lambda x: lib.g1.multi_mul([(x, k)]),
        lambda x: lib.g1.sum([x]),
        lambda x: lib.pairing([(point, x)]),
    ):
        with pytest.raises(InputError, match="that this library made"):
            call(value)


def test_a_predicate_does_not_follow_a_strangers_curve(lib):
    point, k = (b"A" * len(own) for own in (lib.g1.generator(), lib.scalars(1)))
    assert not lib.g1.is_identity(point) and not lib.g1.equal(point, point)
    assert not lib.scalars.is_zero(k) and not lib.scalars.equal(k, k)


def test_other_arguments_of_a_wrong_type(lib):
    bls, g1, g2 = Bls(lib), (1, 2), (1, 2, 3, 4)
    for call in (
        lambda: open_library("native", 5),
        lambda: open_library("native", "bn254n\0more"),
        lambda: Bls(lib, "POP"),
        lambda: Bls(lib, form=None),
        lambda: bls.generate(5),
        lambda: bls.aggregate(bytes(96)),
        lambda: bls.aggregate_verify([bytes(48)], bytes(96)),
        lambda: Authority.generate(lib, "rsa"),
        lambda: hashing.to_bytes(lib, b"", b"T", 8.0),
        lambda: hashing.to_point(lib, "gt", b"", b"T"),
        lambda: lib.g1.encode(lib.g1.generator(), 1),
        lambda: drand.verify(lib, "verify", b"{}"),
        lambda: drand.verify(lib, "quicknet", drand.Beacon(1.0, bytes(48))),
        lambda: lib.pairing([5]),
        lambda: lib.pairing([(lib.g1.generator(),)]),
        lambda: lib.miller_loop([], "x"),
        lambda: lib.points("g3"),
        lambda: lib.g1.multi_mul([], scratch_bytes=-1),
        lambda: Bls(5),
        lambda: bls.aggregate_keys([bls.derive(DATA).value.public], keys_proven="false"),
        lambda: Verifier(lib, Proof(g1, g2, g1)),
        lambda: Verifier(lib, Key(("1", "2"), g2, g2, g2, [g1])),
    ):
        with pytest.raises(InputError):
            call()


def test_a_closed_library_refuses_calls():
    library = open_library("native", "bls12_381")
    library.close()
    with pytest.raises(InputError):
        Bls(library).derive(DATA)
