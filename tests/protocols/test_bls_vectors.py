"""BLS signatures against the vectors of Ethereum, and outside ones with signatures in G1."""

import json

import pytest

from sextic.library import Refused
from sextic.protocols import hashing
from sextic.protocols.bls import Bls
from support.vectors import from_hex, outside

ETH_COUNTS = {
    "sign": 10,
    "verify": 29,
    "aggregate": 6,
    "aggregate_verify": 5,
    "fast_aggregate_verify": 12,
    "batch_verify": 2,
    "deserialization_G1": 13,
    "deserialization_G2": 15,
    "hash_to_G2": 4,
}


def unhex(value):
    if isinstance(value, list):
        return [unhex(item) for item in value]
    if isinstance(value, dict):
        return {key: unhex(item) for key, item in value.items()}
    return bytes.fromhex(value.removeprefix("0x")) if isinstance(value, str) else value


def eth_result(lib, kind, given):
    bls = Bls(lib)
    if kind == "hash_to_G2":
        tag = b"QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_"
        return lib.g2.integers(hashing.to_point(lib, "g2", given["msg"].encode(), tag).value)
    given = unhex(given)
    if kind == "aggregate":
        return bls.aggregate(given).value
    claims = list(zip(given.get("pubkeys", []), given.get("messages", []), strict=False))
    return {
        "sign": lambda: bls.sign(given["privkey"], given["message"]).value,
        "verify": lambda: bls.verify(given["pubkey"], given["message"], given["signature"]).value,
        "aggregate_verify": lambda: (
            bls.aggregate_verify(claims, given["signature"], keys_proven=True).value
        ),
        "batch_verify": lambda: bls.batch_verify(claims, given["signatures"]).value,
        "fast_aggregate_verify": lambda: (
            bls.fast_aggregate_verify(
                given["pubkeys"], given["message"], given["signature"], keys_proven=True
            ).value
        ),
        "deserialization_G1": lambda: bool(lib.g1.decode(given["pubkey"], "compressed")),
        "deserialization_G2": lambda: bool(lib.g2.decode(given["signature"], "compressed")),
    }[kind]()


@pytest.mark.parametrize("kind", ETH_COUNTS)
@pytest.mark.parametrize("backend", ["native", "m33", "accel"])
def test_ethereum_vectors(library, backend, kind):
    cases = [json.loads(p.read_text()) for p in sorted(outside(f"eth-bls/{kind}").iterdir())]
    assert len(cases) == ETH_COUNTS[kind]
    if backend != "native":
        refused = [case for case in cases if not case["output"]]
        cases = [next(case for case in cases if case["output"]), *refused[-1:]]
    for case in cases:
        expected = case["output"]
        if kind == "hash_to_G2":
            expected = from_hex(f"{expected['x']},{expected['y']}".split(","))
        try:
            result = eth_result(library(backend, "bls12_381"), kind, case["input"])
        except Refused:
            result = None if kind in ("sign", "aggregate") else False
        assert result == unhex(expected), case["input"]


@pytest.mark.parametrize("backend", ["native", "m33", "accel"])
def test_vectors_with_signatures_in_g1(library, backend):
    lines = outside("bls-sig-g1/bls12-381-g1-test-vectors.txt").read_text().split()
    assert len(lines) == 128
    bls = Bls(library(backend, "bls12_381"), "basic", "min-signature")
    for line in lines if backend == "native" else lines[-1:]:
        secret, message, signature = unhex(line.split(":"))
        assert bls.sign(secret, message).value == signature
        assert bls.verify(bls.key_pair(secret).value.public, message, signature)
