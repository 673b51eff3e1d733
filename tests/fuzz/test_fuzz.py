"""libFuzzer on each decoder and parser, and on copies of them with a fault planted."""

import re

import fuzzer
import pytest

from sextic.reference import CURVES
from sextic.toolchain.firmware.library import FIRMWARE

# Each takes about a second.
RUNS = {
    ("points", "alt_bn128"): 20_000,
    ("points", "bls12_381"): 15_000,
    ("gt", "bls12_381"): 6_000,
    ("scalars", "bls12_381"): 2_000,
    ("packets", "alt_bn128"): 5_000,
    ("bls", "bls12_381"): 5_000,
    ("wallet", "bls12_381"): 600,
    ("bbs", "bls12_381"): 1_500,
    ("drand_json", "bls12_381"): 50_000,
    ("drand_beacon", "bls12_381"): 10_000,
    ("tlock", "bls12_381"): 1_000,
    ("groth16", "alt_bn128"): 4_000,
    ("commitments", "alt_bn128"): 2_000,
    ("kzg", "bls12_381"): 1_000,
    ("link", "bls12_381"): 2_000,
    ("console", "alt_bn128"): 8_000,
    ("rpc", "alt_bn128"): 2_000,
}
LONGER = 20


def check(program, folder, target, curve, runs, seed=1):
    status, log = fuzzer.fuzz(program, folder, target, curve, runs, seed)
    assert status == 0, log
    accepted, refused = map(int, re.search(r"accepted (\d+), refused (\d+)", log).groups())
    assert accepted and refused and accepted + refused >= runs


@pytest.mark.parametrize(("target", "curve"), RUNS)
def test_a_short_run(tmp_path, target, curve):
    check(fuzzer.program(), tmp_path, target, curve, RUNS[target, curve])


@pytest.mark.slow
@pytest.mark.parametrize(("target", "curve"), RUNS)
def test_a_long_run(tmp_path, target, curve):
    check(fuzzer.program(), tmp_path, target, curve, LONGER * RUNS[target, curve], seed=2)


@pytest.mark.slow
@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize(("target", "runs"), [("points", 1000), ("gt", 200), ("scalars", 500)])
def test_elements_of_every_curve(tmp_path, target, runs, curve):
    check(fuzzer.program(fuzzer.ALL_CURVES), tmp_path, target, curve, runs)


def fault(name, target, file, old, new, report="broken promise", slow=False):
    marks = [pytest.mark.slow] if slow else []
    return pytest.param(target, FIRMWARE / file, old, new, report, id=name, marks=marks)


FAULTS = [
    fault("padding", "points", "src/api/coordinates.c", "SX_ERR_PADDING", "SX_OK"),
    fault("no-verdict", "gt", "src/api/decode.c", "return verdict;", "return SX_OK;"),
    fault(
        "outside-the-subgroup",
        "points",
        "src/api/decode.c",
        "SX_G1, SX_IN_SUBGROUP,",
        "SX_G1, SX_ON_CURVE,",
        "has_order_r",
        slow=True,
    ),
    fault(
        "short-input", "points", "src/api/coordinates.c", "size != ", "size > ", "AddressSanitizer"
    ),
    fault("r-and-above", "scalars", "src/api/scalar.c", "SX_ERR_RANGE", "SX_OK"),
    fault(
        "any-curve",
        "packets",
        "src/protocols/packets.c",
        "? SX_ERR_PACKET_CURVE",
        "? SX_OK",
        slow=True,
    ),
    fault("trailing-bytes", "packets", "src/protocols/packets.c", "&& in->left ?", "&& 0 ?"),
    fault(
        "any-challenge",
        "bbs",
        "src/protocols/bbs/proofs.c",
        "!sx_scalar_equal(&c, &v.c)",
        "0",
        slow=True,
    ),
    fault("any-signature", "bls", "src/protocols/bls/single.c", "pairs, 2,", "pairs, 0,"),
    fault(
        "open-string",
        "drand_json",
        "src/protocols/drand_json.c",
        "t->next != t->end && (escaped",
        "(escaped",
        "AddressSanitizer",
    ),
    fault(
        "early-output",
        "drand_json",
        "src/protocols/drand_json.c",
        "unsigned seen = 0;",
        "unsigned seen = out->round = 0;",
        "is_untouched",
        slow=True,
    ),
    fault(
        "any-randomness", "drand_beacon", "src/protocols/drand.c", "SX_ERR_BEACON_VALUE", "SX_OK"
    ),
    fault("stale-key", "groth16", "src/protocols/groth16.c", "key->target_.curve_ = NULL;", ""),
    fault(
        "long-list",
        "commitments",
        "src/protocols/groth16_commitments.c",
        "position > input_count + i",
        "0",
        "Sanitizer",
        slow=True,
    ),
    fault("any-opening", "kzg", "src/protocols/kzg.c", "pairs, 2,", "pairs, 0,", slow=True),
    fault("no-crc", "link", "src/link/frame.c", "frame.reply[count + 1] != ~crc", "0"),
    fault("lost-write", "link", "src/link/batch.c", "words += part;", "", slow=True),
    fault("long-line", "console", "app/console.c", "== APP_MAX_LINE", "== 999", "runtime error"),
    fault("no-checksum", "rpc", "app/rpc.c", "|| claimed != crc", ""),
    fault("moved-stream", "rpc", "app/call.c", "if (p->stays)", "if (0)"),
    fault(
        "empty-stack", "rpc", "app/call.c", "inputs > session->depth", "0", "Sanitizer", slow=True
    ),
]


def test_every_fault_can_still_be_planted():
    """The slow ones too, which would otherwise go stale unseen."""
    places = [(each.id, *each.values[1:3]) for each in FAULTS]
    assert [name for name, file, old in places if old not in file.read_text()] == []


@pytest.mark.parametrize(("target", "file", "old", "new", "report"), FAULTS)
def test_a_planted_fault_is_found(tmp_path, target, file, old, new, report):
    text, copy = file.read_text(), tmp_path / file.name
    copy.write_text(text.replace(old, new))
    curve = [curve for name, curve in RUNS if name == target][-1]
    program = fuzzer.program(replaced={file: copy})
    status, log = fuzzer.fuzz(program, tmp_path, target, curve, LONGER * RUNS[target, curve])
    assert status != 0 and report in log, log
