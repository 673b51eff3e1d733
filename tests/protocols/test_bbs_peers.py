"""BBS beside others' work: their files, the draft's fixtures, and a library that checks ours.

BBS_FIXTURES names tooling/fixtures/fixture_data/bls12-381-sha-256 in the draft's repository,
decentralized-identity/bbs-signature. NODE_PATH must lead to @digitalbazaar/bbs-signatures 3.0.0.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from sextic.backends import BACKENDS
from sextic.library import Refused
from sextic.protocols.bbs import Bbs
from support import bbs_model as model
from support import vectors

PEER = "@digitalbazaar/bbs-signatures"
each_backend = pytest.mark.parametrize(
    "backend", [b if b == "native" else pytest.param(b, marks=pytest.mark.slow) for b in BACKENDS]
)


@each_backend
def test_another_implementations_files(sextic, sextic_json, backend):
    folder, expected = vectors.outside("users/bbs"), vectors.load("users/bbs/expect.json")
    signed = sextic_json("bbs", "sign", folder / "secret.hex", folder / "signature.json")
    assert signed["signature"] == expected.pop("signature_from_secret")
    for name, verdict in expected.items():
        action = "verify-proof" if name.startswith("proof") else "verify"
        status, out, _ = sextic("bbs", action, folder / name, "--json", "--backend", backend)
        assert (json.loads(out)["valid"], status) == (verdict["valid"], 1 - verdict["valid"]), name


# ---- The draft's fixtures ----


def fixtures(pattern):
    """Each, with its hexadecimal as bytes."""

    def decoded(value):
        if isinstance(value, dict):
            return {k: decoded(v) for k, v in value.items() if k not in ("caseName", "reason")}
        if isinstance(value, list):
            return [decoded(item) for item in value]
        return bytes.fromhex(value) if isinstance(value, str) else value

    if not (folder := os.environ.get("BBS_FIXTURES")):
        pytest.skip("BBS_FIXTURES does not name the BBS draft's folder bls12-381-sha-256")
    files = sorted(Path(folder).glob(pattern))
    assert files, f"{folder} has no {pattern}"
    return [decoded(json.loads(file.read_text()) | {"trace": None}) for file in files]


@each_backend
def test_the_drafts_key_and_signatures(library, backend):
    (keys,), cases = fixtures("keypair.json"), fixtures("signature/*.json")
    bbs = Bbs(library(backend, "bls12_381"))
    pair = bbs.derive(keys["keyMaterial"], keys["keyInfo"], keys["keyDst"]).value
    assert {"secretKey": pair.secret, "publicKey": pair.public} == keys["keyPair"]
    for case in cases:
        pair, messages, header = case["signerKeyPair"], case["messages"], case["header"]
        verdict = bbs.verify(pair["publicKey"], messages, case["signature"], header=header)
        assert verdict.value == case["result"]["valid"]
        if verdict:
            assert bbs.sign(pair["secretKey"], messages, header=header).value == case["signature"]


@each_backend
def test_the_drafts_proofs_with_its_mocked_random_scalars(library, backend):
    (mock,), cases = fixtures("mockedRng.json"), fixtures("proof/*.json")
    bbs = Bbs(library(backend, "bls12_381"))

    def mocked(size):
        return model.expand(mock["seed"], mock["dst"], size)

    pool = mocked(48 * mock["count"])
    drawn = [int.from_bytes(pool[k : k + 48], "big") for k in range(0, len(pool), 48)]
    assert model.scalars(*drawn) == b"".join(mock["mockedScalars"])
    for case in cases:
        key, messages, indexes = case["signerPublicKey"], case["messages"], case["disclosedIndexes"]
        header, challenge = case["header"], {"presentation_header": case["presentationHeader"]}
        shown = indexes, [messages[i] for i in indexes]
        try:
            valid = bbs.verify_proof(key, *shown, case["proof"], header=header, **challenge).value
        except Refused as refusal:
            assert refusal.name == "SX_ERR_DISCLOSURE"
            valid = False
        assert valid == case["result"]["valid"]
        if valid:
            credential = bbs.credential(key, messages, case["signature"], header=header).value
            assert (
                bbs.prove(credential, indexes, entropy=mocked, **challenge).value == case["proof"]
            )


# ---- Another implementation accepts ours ----

# It reads a list of our files, and prints a verdict on each.
SCRIPT = """
const bytes = hex => Uint8Array.from(Buffer.from(hex, 'hex'));
import(require('url').pathToFileURL(require.resolve(process.argv[1]))).then(async bbs => {
  const check = file => {
    const common = {
      ciphersuite: file.ciphersuite, publicKey: bytes(file.public_key), header: bytes(file.header)};
    return file.proof
      ? bbs.verifyProof({
          ...common, proof: bytes(file.proof), presentationHeader: bytes(file.presentation_header),
          disclosedMessages: file.disclosed_messages.map(bytes),
          disclosedMessageIndexes: file.disclosed_indexes})
      : bbs.verifySignature(
          {...common, signature: bytes(file.signature), messages: file.messages.map(bytes)});
  };
  const files = JSON.parse(require('fs').readFileSync(0));
  console.log(JSON.stringify(await Promise.all(files.map(check))));
});
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("backend", "count"), [("native", 1), ("native", 40), ("m33", 4), ("accel", 4)]
)
def test_the_peer_accepts_our_signatures_and_proofs(sextic_json, tmp_path, backend, count):
    probe = ["node", "-e", "require.resolve(process.argv[1])", PEER]
    if not shutil.which("node") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip(f"this needs Node.js, with {PEER} in NODE_PATH")
    secret, signed, on = tmp_path / "key", tmp_path / "signed", ("--backend", backend)
    messages = [f"--message={'m' * k}" for k in range(count)]
    sextic_json("bbs", "keygen", secret, *on)
    sextic_json("bbs", "sign", secret, "--header", "fleet-7", *messages, "--out", signed, *on)
    files = [json.loads(signed.read_text())]
    for indexes in [], range(0, count, 3):
        shown = "--disclose", ",".join(map(str, indexes)), "--presentation-header", "nonce"
        files.append(sextic_json("bbs", "prove", signed, *shown, *on))
    files.append(files[-1] | {"header": "00"})
    output = subprocess.check_output(["node", "-e", SCRIPT, PEER], input=json.dumps(files).encode())
    assert json.loads(output) == [True, True, True, False]
