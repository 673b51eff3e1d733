"""The application's commands, typed at the bare-metal image in QEMU, and its parser's limits."""

import hashlib
import io
import random
import re
import zlib

import pytest
from elftools.elf.elffile import ELFFile

from sextic.api import api
from sextic.reference import CURVES
from sextic.toolchain.firmware.application import DEFAULT_CURVES, application_image
from support.host_board import SANITIZED, host_board
from support.terminals import in_qemu, spoiled

CURVE = CURVES["bn254n"]
CASES = ["bls", "groth16"]


@pytest.fixture(scope="module")
def board():
    with in_qemu() as terminal:
        yield terminal


def line_for(request):
    body = f"7 {request} "
    return f"sextic rpc {body}{zlib.crc32(body.encode())}"


def ask(terminal, request):
    body, checksum = re.fullmatch(r"=(7 .* )(\d+)", terminal.type(line_for(request))).groups()
    assert zlib.crc32(body.encode()) == int(checksum)
    return body[2:-1]


def test_the_boot_tests_every_curve(board):
    assert re.findall(r"(\w+) +software +passed", board.boot) == list(DEFAULT_CURVES)
    assert board.boot.count("not tested: no accelerator answers") == len(DEFAULT_CURVES)
    assert "self-test passed" in board.boot


def test_the_self_test_notices_a_wrong_answer(tmp_path):
    with spoiled(tmp_path, "known_answers.c", "alt_bn128") as faulty:
        assert re.findall(r"(\w+) +software +FAILED: the pairing differs", faulty.boot) == [
            "alt_bn128"
        ]
        assert "self-test FAILED" in faulty.boot
        assert faulty.type("selftest bn254n").endswith("self-test passed")


@pytest.mark.parametrize("name", DEFAULT_CURVES)
def test_pair_prints_the_pairing(board, name):
    curve = CURVES[name]
    output = board.type(f"sextic pair {name} 4294967295 77")
    expected = curve.pairing(curve.g1_mul(2**32 - 1, curve.g1), curve.g2_mul(77, curve.g2))
    assert tuple(int(word, 16) for word in re.findall(r"0x\w+", output)) == expected


def test_verify_checks_each_known_case(board):
    output = board.type("verify")
    assert re.findall(r"(\w+) +software +passed  cycles: +not measured\n", output) == CASES
    assert output.count("not tested: no accelerator answers") == len(CASES)
    assert output.endswith("verification passed")
    assert "bls" not in board.type("verify groth16")


@pytest.mark.parametrize("case, array", [("bls", "bls_message"), ("groth16", "groth16_inputs")])
def test_a_spoiled_case_is_noticed(tmp_path, case, array):
    with spoiled(tmp_path, "known_cases_data.h", array) as faulty:
        output = faulty.type("verify")
        assert re.findall(r"(\w+) +software +FAILED: the valid case was refused", output) == [case]
        assert output.endswith("verification FAILED")
        assert "not valid, which DIFFERS from the known answer" in faulty.type(f"auto {case}")


def test_a_verifier_that_accepts_anything_is_noticed(tmp_path):
    image = bytearray(application_image("mps2-an505").read_bytes())
    elf = ELFFile(io.BytesIO(image))
    for name in ("sx_bls_verify", "sx_groth16_verify_vartime"):
        (symbol,) = elf.get_section_by_name(".symtab").get_symbol_by_name(name)
        (offset,) = elf.address_offsets(symbol["st_value"] & ~1)
        image[offset : offset + 4] = bytes.fromhex("0020 7047")  # movs r0, #0; bx lr
    (tmp_path / "faulty.elf").write_bytes(image)
    with in_qemu(tmp_path / "faulty.elf") as faulty:
        output = faulty.type("verify")
    assert re.findall(r"(\w+) +software +FAILED: the altered case was accepted", output) == CASES


@pytest.mark.parametrize("case", ["pairing", *CASES])
def test_auto_falls_back_and_says_why(board, case):
    a, b = (int(hashlib.sha256(b"sextic self-test %c" % n).hexdigest(), 16) for n in b"ab")
    answer = "valid"
    if case == "pairing":
        first, *_ = CURVE.pairing(CURVE.g1_mul(a, CURVE.g1), CURVE.g2_mul(b, CURVE.g2))
        answer = f"{first >> 128:032x}..."
    starting, result, _, where = board.type(f"auto {case}").splitlines()
    assert starting.startswith(f"{case}: starting on ")
    assert result == f"{case}: {answer}, which matches the known answer"
    assert where == f"{case}: ran in software: no accelerator answers"


def test_a_known_case_takes_the_workspace_from_the_host(board):
    ask(board, "open bn254n software")
    ask(board, "call sx_g1_generator 0 0 1")
    board.type("verify bls")
    assert "do not fit" in ask(board, "call sx_g1_is_identity 0 0 1")


def test_a_counter_that_stands_still_is_not_a_measurement(board):
    assert "not measured" in board.type("info")
    rows = board.type("bench").splitlines()[1:-1]
    assert len(rows) == 8
    assert all(row.endswith(" not measured") for row in rows)


@pytest.mark.parametrize(
    "line, complaint",
    [
        ("pear", "there is no command pear"),
        ("info now", "usage: sextic info"),
        ("bench bn638", "this build has no curve bn638"),
        ("pair bn254n 1", "two decimal numbers"),
        ("pair bn254n 1 4294967296", "two decimal numbers"),
        ("pair bn254n -1 1", "two decimal numbers"),
        ("verify rsa", "there is no known case rsa"),
        ("auto", "pairing, bls or groth16"),
        ("auto bls now", "usage: sextic auto"),
        ("linktest", "no accelerator is wired"),
        ("info" + " " * 300, "the line is too long"),
        ("a " * 20, "the line is too long"),
        ("rpc", "damaged"),
        (line_for("hello").replace("7", "8", 1), "damaged"),
    ],
)
def test_a_bad_line_is_explained(board, line, complaint):
    assert complaint in board.type(line)


def test_a_line_can_be_edited(board):
    assert "sextic bench" in board.type("\x7f\x7fhekk\x7f\blp\x00\xb5")


@pytest.mark.parametrize(
    "requests, refusal",
    [
        (["call sx_g1_add 0 0 1"], "do not fit"),
        (["call sx_g1_generator 0 0 1", "call sx_g2_negate 0 0 1"], "do not fit"),
        (["call sx_g1_generator 0 0 1", "call sx_g1_sum 2 0 1"], "do not fit"),
        (["call sx_g1_generator 0 0 1"] * 2 + ["bytes 00", "call sx_pairing 1 0 1"], "do not fit"),
        (["call sx_g1_generator 0 0 1", "call sx_g1_decode 0 0 1"], "do not fit"),
        (["call sx_g1_generator 0 0 1", "more 00"], "do not fit"),
        (["more 00"], "do not fit"),
        (["bytes " + "00" * 64, "call sx_g1_is_identity 0 0 1"], "do not fit"),
        (["call sx_hash_start 0 0 0", "bytes", "call sx_bls_stream_verify 0 0 0"], "do not fit"),
        (["bytes", "call sx_groth16_key_load 65535 0 0"], "too small"),
        (["call sx_g1_generator 0 0 1", "call sx_g1_encode 4294967295 0 1"], "too small"),
        (["call sx_g1_size 0 256 1"], "malformed"),
        (["call sx_init 0 0 1"], "no such function"),
        (["bytes 0"], "malformed"),
        (["bytes 0g"], "malformed"),
        (["bytes"] * 258, "too small"),
        (["open bn254n either"], "no such curve or engine"),
        (["open bn254n accelerator", "call sx_g1_generator 0 0 1"], "no curve is open"),
    ],
)
def test_a_request_that_does_not_fit_is_refused(board, requests, refusal):
    for request in ["open bn254n software", *requests[:-1]]:
        assert ask(board, request).startswith("ok")
    assert re.fullmatch(f"refused .*{refusal}.*", ask(board, requests[-1]))


@pytest.fixture(scope="module")
def sanitized():
    """A board with a workspace small enough to fill, and no FPGA."""
    with host_board(8192, ["SX_SMALL=1"], DEFAULT_CURVES[:2], SANITIZED) as terminal:
        yield terminal


def test_the_application_boots_and_names_a_wiring_fault(sanitized):
    assert "self-test passed" in sanitized.boot
    assert re.match(r"link test FAILED: .*MISO", sanitized.type("sextic linktest"))
    assert "bls: this build lacks " in sanitized.type("sextic verify bls")
    assert re.search(r"\npairing +\d+ +\d+\.\d{3} ms", sanitized.type("sextic bench"))


def test_muddled_requests_stay_within_bounds(sanitized):
    names = sorted(api().functions)
    offered = [name for name in names if ask(sanitized, f"describe {name}").startswith("ok")]
    makers = [
        name for name in offered if name.endswith(("generator", "identity", "reduce", "start"))
    ]
    choose, replies = random.Random(4).choice, []
    ask(sanitized, "open bn254n software")
    for _ in range(1500):
        count, option = choose([0, 0, 1, 1, 2, 32, 64, 384, 385]), choose([0, 0, 1, 2, 3, 9, 256])
        kinds = [f"call {choose(offered)} {count} {option} 1", f"call {choose(makers)} 0 0 1"]
        replies.append(ask(sanitized, choose([*kinds * 4, f"bytes {'01' * choose([1, 2, 32])}"])))
        if "too small" in replies[-1] and choose(range(20)) == 0:
            ask(sanitized, "clear")
    for outcome in ("ok 0", "do not fit", "workspace is too small"):
        assert sum(outcome in reply for reply in replies) > 20
    assert sanitized.type("sextic selftest bn254n").endswith("self-test passed")
