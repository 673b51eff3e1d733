"""`sextic groth16` on the files of gnark, arkworks, bellman and rapidsnark, and on call data."""

import json
import random
import subprocess
from dataclasses import replace
from functools import partial

import pytest

from sextic.cli.groth16_files import Reader
from sextic.errors import InputError
from sextic.library import Refused
from sextic.protocols.groth16 import MAX_COMMITMENTS, Commitment, Verifier
from sextic.reference import CURVES
from sextic.toolchain import ROOT
from sextic.toolchain.firmware.library import C_FLAGS, FIRMWARE, native_library
from support import groth16_layouts as write
from support.groth16_files import EXAMPLE, example_parts
from support.groth16_layouts import INPUTS, SEVERAL, negated, statement, u32
from support.vectors import outside

BN, BLS = CURVES["alt_bn128"], CURVES["bls12_381"]
BOTH = pytest.mark.parametrize("curve", [BN, BLS], ids=lambda curve: curve.name)
GNARK = {
    "gnark": write.gnark,
    "gnark raw": partial(write.gnark, form="uncompressed"),
    "gnark JSON": write.gnark_json,
}
LAYOUTS = GNARK | {
    "gnark 0.10": partial(write.gnark, shared_key=True),
    "gnark 0.8": partial(write.bellman, form="compressed"),
    "arkworks": write.ark,
    "arkworks uncompressed": partial(write.ark, form="arkworks-uncompressed"),
    "bellman": write.bellman,
}
CASES = [(name, c) for name in LAYOUTS for c in (BN, BLS) if (name, c) != ("bellman", BN)]
EACH_LAYOUT = pytest.mark.parametrize(
    ("layout", "curve"), CASES, ids=[f"{name}-{curve.name}" for name, curve in CASES]
)
VALID = 0, "valid\n", ""


@pytest.fixture
def groth16(tmp_path, sextic):
    def run(contents, *options, action="verify"):
        files = [tmp_path / name for name in ("vk", "public", "proof")[: len(contents)]]
        for file, data in zip(files, contents, strict=True):
            file.write_bytes(data)
        return sextic("groth16", action, *files, *options)

    return run


@pytest.fixture
def refused(groth16):
    def check(contents, *words, options=()):
        status, out, err = groth16(contents, *options)
        assert (status, out) == (2, "") and all(word in err for word in words), err

    return check


# ---- Layouts ----


@EACH_LAYOUT
def test_each_layout(groth16, refused, layout, curve):
    key, inputs, proof = statement(curve.name, inputs=(curve.r - 1, 0, 2**200))
    files, tool = LAYOUTS[layout](curve, key, inputs, proof), layout.split()[0]
    assert groth16(files) == VALID
    options = "--format", tool, "--curve", curve.name
    assert groth16([files[0], write.decimal(inputs), files[2]], *options) == VALID
    status, out, _ = groth16(LAYOUTS[layout](curve, key, inputs[::-1], proof))
    assert status == 1 and ("order of their file" in out) == (layout == "gnark JSON")
    assert groth16(LAYOUTS[layout](curve, key, inputs, replace(proof, b=None)))[0] == 1
    refused(LAYOUTS[layout](curve, key, [2**256 - 1, 0, 0], proof), "input 1 is out of range")
    refused(LAYOUTS[layout](curve, replace(key, gamma=None), inputs, proof), "amma", "infinity")
    refused(LAYOUTS[layout](curve, replace(key, gamma=key.delta), inputs, proof), "forge")
    outside_g2 = replace(proof, b=curve.first_point(2))
    refused(LAYOUTS[layout](curve, key, inputs, outside_g2), "proof: ", "subgroup")
    refused(files, tool, "--format says snarkjs", options=["--format", "snarkjs"])
    refused(files[::-1], "this is a proof, where a verification key belongs")
    refused(files, "wrong curve", options=["--curve", "bn254n"])


@pytest.mark.parametrize("layout", ["gnark", "gnark JSON", "arkworks"])
def test_no_inputs_and_a_base_at_infinity(groth16, layout):
    assert groth16(LAYOUTS[layout](BN, *statement(BN.name, inputs=()))) == VALID
    key, inputs, proof = statement(BN.name)
    unused = replace(key, ic=[*key.ic[:2], None, *key.ic[3:]])
    assert groth16(LAYOUTS[layout](BN, unused, [inputs[0], 5, inputs[2]], proof)) == VALID


def test_every_layout_exports_the_same_header(groth16):
    header = (EXAMPLE[0].parent / "door.h").read_text()
    _, inputs, proof = parts = example_parts()
    with_call_data = [EXAMPLE[0].read_bytes(), write.call_data(inputs, proof)]
    for files in [*(LAYOUTS[name](BN, *parts) for name, c in CASES if c is BN), with_call_data]:
        assert groth16(files, "--name", "door", action="export") == (0, header, "")


def test_a_witness_may_use_the_names_of_a_key(groth16):
    key, _, proof = write.gnark(BN, *statement(BN.name))
    witness = json.dumps(dict(zip(("G2", "G1", "Ar"), INPUTS, strict=True)))
    assert groth16([key, witness.encode(), proof]) == VALID


def test_a_whole_witness_and_a_prepared_key(groth16, refused):
    key, _, proof = write.gnark(BN, *statement(BN.name))
    assert groth16([key, u32(3, 1, 4) + write.scalars([*INPUTS, 9]), proof]) == VALID
    refused([key, u32(3, 1, 3) + write.scalars(INPUTS), proof], "is 3, not 3 + 1")
    key, *rest = write.ark(BN, *statement(BN.name))
    lines = (91).to_bytes(8, "little") + bytes(91 * 192 + 1)
    assert groth16([key + bytes(384) + lines * 2, *rest]) == VALID
    refused([key + bytes(384) + lines, *rest], "delta_g2_neg_pc")


def test_binary_files_that_look_like_text(groth16):
    """An x that starts with a brace, and a count that is a bracket before nothing but zeros."""
    key, inputs, proof = statement(BN.name, inputs=(0,) * ord("["))
    assert groth16(write.ark(BN, key, inputs, proof)) == VALID
    x = next(x for x in range(0x227B, 2**24, 2**16) if BN.first_point(1, x)[0] == x)
    files = write.ark(BN, key, inputs, replace(proof, a=BN.first_point(1, x)))
    assert files[2].startswith(b'{"') and groth16(files)[0] == 1


# ---- Damage ----


def test_damage_is_named_by_its_field(refused):
    key, public, proof = write.gnark(BN, *statement(BN.name))
    refused([key[:200], public, proof], "gnark (alt_bn128, compressed)", "ends at delta in G1")
    refused([key[:-1], public, proof], "ends at the count of CommitmentKeys")
    refused([key + b"\n", public, proof], "1 bytes after CommitmentKeys")
    refused([key[:288] + u32(2**32 - 1) + key[292:], public, proof], "count of K", "the limit is")
    refused([key[:288] + u32(60_000) + key[292:], public, proof], "takes 1,920,000 bytes")
    refused([key, public, proof[:128] + u32(17) + proof[132:]], "Commitments", "limit is 16")
    refused([key, public[:-1], proof], "as gnark: the count of all values", "as arkworks: ")
    refused([key, public, proof[:96] + b"\x40" + proof[97:]], "Krs, at offset 96", "flag bits")
    refused([key, public, write.gnark(BLS, *statement(BLS.name))[2]], "wrong curve")
    refused([key, public, bytes([proof[0] & 0x3F]) + proof[1:]], "Ar, at offset 0", "flag bits")
    refused([bytes(range(128, 256)), public, proof], "--format", "gnark", "arkworks", "bellman")
    refused([key + bytes(16 << 20), public, proof], "the limit is 16 MB")
    key, public, proof = write.ark(BN, *statement(BN.name))
    refused([key[:224] + b"\xff" * 8 + key[232:], public, proof], "count of gamma_abc_g1")
    refused([key, public, proof[:-1] + b"\xc0"], "arkworks", "c, at offset 96", "flag bits")


@pytest.mark.parametrize(
    ("layout", "lists"), [("gnark", SEVERAL), ("gnark JSON", SEVERAL), ("arkworks", ())]
)
@pytest.mark.parametrize("runs", [60, pytest.param(1500, marks=pytest.mark.slow)])
def test_mutated_files_are_refused_or_read_as_something_else(tmp_path, layout, lists, runs):
    draw, file = random.Random(runs), tmp_path / "file"
    files = LAYOUTS[layout](BN, *statement(BN.name, lists))

    def read(role, data):
        file.write_bytes(data)
        found = getattr(Reader(curve=BN, key_is_gnarks=True), role)(str(file))
        return getattr(found, "value", found)

    refusals = 0
    for role, data in zip(("key", "inputs", "proof"), files, strict=True):
        genuine = read(role, data)
        for _ in range(runs // 3):
            start = draw.randrange(len(data))
            noise = draw.choice([b"", b"\0\0", b"\xff" * 4, b"[", b"-", draw.randbytes(1)])
            rest = data[start + draw.choice([0, len(noise), 32, len(data)]) :]
            try:
                value = read(role, changed := data[:start] + noise + rest)
            except InputError:
                refusals += 1
            else:  # the same bytes of arkworks' have no second spelling
                assert layout != "arkworks" or (value == genuine) == (changed == data)
    assert refusals > runs // 3


# ---- Text ----


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_padded_json_and_call_data(groth16, encoding):
    key, public, proof = (file.read_text() for file in EXAMPLE)
    padded = [(text + "\0" * 40 + "\r\n").encode(encoding) for text in (key, public, proof)]
    assert groth16(padded) == VALID
    _, inputs, proof = example_parts()
    text = write.call_data(inputs, proof).decode()
    for spelling in (text, f"[{text}]", f"\r\n {text}\r\n".replace("],", "],\r\n")):
        assert groth16([padded[0], spelling.encode(encoding)], "--format", "snarkjs") == VALID
    assert groth16([padded[0], write.call_data(inputs[::-1], proof)])[0] == 1


def test_mistakes_with_text(groth16, refused, sextic):
    key, public, proof = (file.read_bytes() for file in EXAMPLE)
    _, inputs, points = example_parts()
    x0, x1, y0, y1 = points.b
    refused([key, public], "give both the public inputs and the proof")
    refused([key, write.call_data(inputs, points), proof], "this is call data")
    refused([key, write.call_data(inputs, replace(points, b=(x1, x0, y1, y0)))], "imaginary part")
    refused([key, b'["1", "2"], ["3"]'], "call data must be")
    refused([key, public + b"\0" + public, proof], "malformed JSON")
    refused([key, bytes(50), proof], "only NUL bytes")
    refused([key, json.dumps(dict(enumerate(inputs))).encode(), proof], "this is an object")
    assert groth16([f'{{"{"鍵" * 99}": 0, '.encode() + key[1:], public, proof]) == VALID
    assert sextic("groth16", "verify", *EXAMPLE[:2], "--curve", "bn128", EXAMPLE[2]) == VALID


# ---- Commitments ----


@BOTH
@pytest.mark.parametrize("lists", [((),), ((1, 3),), SEVERAL], ids=str)
@pytest.mark.parametrize("layout", GNARK)
def test_commitments(groth16, curve, lists, layout):
    key, inputs, proof = statement(curve.name, lists)
    assert groth16(GNARK[layout](curve, key, inputs, proof)) == VALID
    status, out, _ = groth16(GNARK[layout](curve, key, [34, *inputs[1:]], proof))
    assert status == 1 and "as gnark does by default" in out


@BOTH
def test_each_part_of_a_commitment_counts(library, curve):
    key, inputs, proof = statement(curve.name, SEVERAL)

    def holds(key, proof):
        return Verifier(library("native", curve.name), key).verify(inputs, proof).value

    assert holds(key, proof)
    for knowledge in (None, negated(curve, proof.knowledge)):
        assert not holds(key, replace(proof, knowledge=knowledge))
    for index, each in enumerate(key.commitments):
        points, listed = list(proof.commitments), list(key.commitments)
        points[index] = negated(curve, points[index])
        assert not holds(key, replace(proof, commitments=points))
        for change in {"scaled_base": negated(curve, each.scaled_base)}, {"hashed": [1]}:
            listed[index] = replace(each, **change)
            assert not holds(replace(key, commitments=listed), proof)


@BOTH
def test_unusual_commitments(groth16, curve):
    assert groth16(write.gnark(curve, *statement(curve.name, ((1,),), first_commitment=0))) == VALID
    assert groth16(write.gnark(curve, *statement(curve.name, ((1,),)), shared_key=True)) == VALID


def test_the_limit_on_commitments(groth16, refused, library):
    assert groth16(write.gnark(BN, *statement(BN.name, ((1,),) * MAX_COMMITMENTS))) == VALID
    too_many = statement(BN.name, ((1,),) * (MAX_COMMITMENTS + 1))
    for layout in GNARK.values():
        refused(layout(BN, *too_many), "the limit is 16")
    with pytest.raises(Refused, match="out of range"):
        Verifier(library("native", BN.name), too_many[0])


def test_unsound_commitment_keys(groth16, refused, library):
    key, inputs, proof = statement(BN.name, SEVERAL)
    first, second, last = key.commitments
    for changed, in_c, words in [
        (Commitment(None, ()), "SX_ERR_DEGENERATE", "infinity"),
        (Commitment(second.scaled_base, [0]), "SX_ERR_RANGE", "positions from 1 to 4"),
        (Commitment(second.scaled_base, [5]), "SX_ERR_RANGE", "positions from 1 to 4"),
        (Commitment(BN.first_point(2), ()), "SX_ERR_NOT_IN_SUBGROUP", "CommitmentKeys[1]"),
        (Commitment(negated(BN, key.commitment_base), ()), "SX_ERR_FORGEABLE_KEY", "forge commit"),
        (Commitment(first.scaled_base, ()), "SX_ERR_FORGEABLE_KEY", "--allow-forgeable-key"),
    ]:
        unsound = replace(key, commitments=[first, changed, last])
        for layout in write.gnark_json, write.gnark:
            refused(files := layout(BN, unsound, inputs, proof), words)
        with pytest.raises(Refused) as refusal:
            Verifier(library("native", BN.name), unsound)
        assert refusal.value.name == in_c
    assert groth16(files, "--allow-forgeable-key")[0] == 1
    refused(write.gnark(BN, key, inputs, proof, shared_key=True), "before gnark 0.11")
    refused(write.gnark(BN, key, inputs, replace(proof, commitments=())), "commitments is 0")
    refused(write.gnark(BN, statement(BN.name)[0], inputs, proof), "commitments is 3")


@pytest.mark.parametrize("backend", ["m33", pytest.param("accel", marks=pytest.mark.slow)])
def test_commitments_on_the_models(groth16, backend):
    files = write.gnark(BN, *statement(BN.name, ((2,), (1, 4))))
    assert groth16(files, "--backend", backend)[:2] == VALID[:2]


PROGRAM = """
#include "key.h"
#include "sextic/groth16_commitments.h"
static sx_context ctx;
static sx_g1 bases[DOOR_BASE_COUNT];
static sx_groth16_key key = {.input_count = DOOR_BASE_COUNT, .bases = bases};
static const uint8_t from_gnark[] = {%s};
static sx_scalar x[3];
#define VERIFY(count, format, proof) sx_groth16_commitments_verify_vartime(&ctx, &key, \\
    door_commitment_key, sizeof door_commitment_key, x, count, format, proof, sizeof proof, NULL)
int main(void)
{
    sx_init(&ctx, &DOOR_CURVE, NULL, 0);
    sx_groth16_key_load(&ctx, &key, DOOR_FORMAT, door_key, sizeof door_key);
    for (int i = 0; i < 3; i++)
        sx_scalar_decode(&ctx, &x[i], door_inputs + 32 * i, 32);
    return VERIFY(3, DOOR_FORMAT, door_proof) || VERIFY(3, SX_FORMAT_COMPRESSED, from_gnark) ||
           VERIFY(2, DOOR_FORMAT, door_proof) != SX_ERR_INPUT_COUNT ||
           sx_groth16_verify_vartime(&ctx, &key, x, 3, DOOR_FORMAT, door_proof, 256, NULL) == SX_OK;
}
"""


def test_an_exported_key_with_commitments_verifies_in_c(groth16, tmp_path):
    files = write.gnark(BN, *statement(BN.name, SEVERAL))
    (tmp_path / "key.h").write_text(groth16(files, "--name", "door", action="export")[1])
    (tmp_path / "main.c").write_text(PROGRAM % ",".join(map(str, files[2])))
    command = ["gcc", *C_FLAGS, f"-I{FIRMWARE / 'include'}", "main.c", native_library()]
    subprocess.run(command, cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], check=True)


@BOTH
def test_three_commitments_from_gnark_itself(sextic, curve):
    """gnark 0.14 proved a small circuit in which one commitment covers the two others."""
    folder = ROOT / "tests" / "fixtures" / "gnark" / curve.name
    files = (folder / name for name in ("vk.bin", "public.json", "proof.bin"))
    assert sextic("groth16", "verify", *files) == VALID


# ---- Outside files ----

SNARKJS = "verification_key.json"
OUTSIDE = [
    *(
        (f"{tool}/{curve}", f"vk{kind}", f"proof{kind}")
        for tool, kinds in [
            ("gnark", (".bin", "-raw.bin", ".json")),
            ("arkworks", (".bin", "-uncompressed.bin")),
        ]
        for curve in ("bn254", "bls12_381")
        for kind in kinds
    ),
    ("gnark-commitment", "vk.bin", "proof.bin"),
    ("bellman", "vk.bin", "proof.bin"),
    ("rapidsnark-nul", SNARKJS, "proof.json"),
    ("snarkjs-calldata", SNARKJS, None),
]
SAMPLE = [OUTSIDE[0], OUTSIDE[7], *OUTSIDE[-4:]]


@pytest.mark.parametrize(
    ("folder", "key", "proof", "backend"),
    [
        *((*case, "native") for case in OUTSIDE),
        *(pytest.param(*c, b, marks=pytest.mark.slow) for c in SAMPLE for b in ("m33", "accel")),
    ],
)
def test_outside_files(sextic, folder, key, proof, backend):
    top, _, part = folder.partition("/")
    expected = json.loads(outside(f"users/{top}/expect.json").read_text())
    expected, path = expected[part] if part else expected, outside(f"users/{folder}")
    verdicts = {name: each["valid"] for name, each in expected.items() if "valid" in each}
    assert set(verdicts.values()) == {True, False}
    for public, valid in verdicts.items():
        files = (path / name for name in (key, public, proof) if name)
        status, out, err = sextic("groth16", "verify", *files, "--json", "--backend", backend)
        assert status == (0 if valid else 1), err
        assert (json.loads(out)["valid"], json.loads(out)["curve"]) == (valid, expected["curve"])
