"""The nRF9160 DK's image in Renode, with the RTL on its SPI and its interrupt pin."""

import json
import re
from contextlib import closing

import builds
import machines
import pytest
from py_ecc.bls import G2ProofOfPossession as Pop
from running_app import GROTH16, await_boot, bls_verify, unused_stack

from sextic.device.port import Port
from sextic.protocols.bls import Bls
from sextic.reference import CURVES
from support.simulated import PATIENCE

FPGA = "spim3.fpga"
FALLBACK = r"<wrn> sextic: in software: the link to the accelerator failed"


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    image = builds.target("nrf9160dk") / "zephyr" / "zephyr.hex"
    # `auto` says when its operands are ready, so the transfers are counted from there.
    counting = f"machine['sysbus.{FPGA}'].StartCounting()"
    hook = f'uarte0 AddLineHook "starting on" "{counting}"'
    with machines.nrf9160(tmp_path_factory.mktemp("dk"), [image], "dk", hook) as board:
        await_boot(board)
        yield board


def test_the_wires_pass_their_test(board):
    assert board.type("sextic linktest", PATIENCE) == "link test passed"


def test_both_engines_give_the_reference_models_pairing(board):
    curve = CURVES["bn254n"]
    output = board.type("sextic pair bn254n 1 1", PATIENCE)
    assert f"{curve.pairing(curve.g1, curve.g2)[0]:064x}" in output
    assert output.endswith("the engines agree")


@pytest.mark.parametrize("case", ["pairing", "bls"])
def test_software_gives_the_same_answer_when_the_fpga_is_cut_off_half_way(board, case):
    def compute():
        output = board.type(f"sextic auto {case}", PATIENCE)
        return re.search(rf"{case}: (.*), which matches the known answer", output)[1], output

    board.monitor(f"{FPGA} Interrupts 0")
    answer, output = compute()
    transfers = board.number(f"{FPGA} Transfers")
    assert "ran on the accelerator" in output and "<wrn>" not in output
    assert transfers > 4 and board.number(f"{FPGA} Interrupts") > 0

    board.monitor(f"{FPGA} CutAfter {transfers // 2}")
    same, output = compute()
    assert same == answer
    assert "ran in software" in output
    assert board.number(f"{FPGA} Transfers") > transfers // 2
    if not re.search(FALLBACK, output):
        board.read_until(FALLBACK, PATIENCE)

    board.monitor(f"{FPGA} Reset")
    assert "ran on the accelerator" in compute()[1]


def test_the_console_times_the_verifiers(board):
    output = board.type("sextic verify", PATIENCE)
    assert len(re.findall(r"(software|accelerator) +passed +cycles: +[1-9]", output)) == 4


@pytest.mark.parametrize("backend", ["m33", "accel"])
def test_the_host_times_them(board, sextic, patient, backend):
    for words, valid in [
        (bls_verify("hello"), True),
        (bls_verify("hullo"), False),
        (["groth16", "verify", *GROTH16], True),
    ]:
        status, out, err = sextic(*words, "--json", "--backend", backend, "--port", board.port)
        assert status == (0 if valid else 1), err
        assert (json.loads(out)["valid"], json.loads(out)["figure"]) == (valid, "measured")


def test_the_host_compares_the_engines(board, sextic_json, patient):
    found = sextic_json("compare", "--port", board.port)
    assert found["agree"] and 0 < found["accel"]["cycles"] < found["m33"]["cycles"]


def test_the_deepest_requests_leave_stack_to_spare(board, patient):
    assert re.search(r"\npairing +\d+", board.type("sextic bench", PATIENCE))
    claims = [(Pop.SkToPk(secret), bytes([secret])) for secret in (1, 2)]
    signature = Pop.Aggregate([Pop.Sign(secret, bytes([secret])) for secret in (1, 2)])
    with closing(Port(board.port)) as port:
        for backend in ("m33", "accel"):
            assert Bls(port.library(backend, "bls12_381")).aggregate_verify(claims, signature)
    unused = unused_stack(board)
    assert min(unused.values()) >= 256, unused
