"""What the tests ask of the application, whichever board it runs on."""

import re

from py_ecc.bls import G2ProofOfPossession as Pop

from sextic.toolchain import ROOT
from support.simulated import PATIENCE
from support.terminals import PROMPT

GROTH16 = [ROOT / "examples/groth16" / f"{n}.json" for n in ("verification_key", "public", "proof")]


def await_boot(board):
    board.boot = board.read_until(PROMPT, PATIENCE)
    assert board.boot.count("accelerator  passed") == 3, board.boot
    assert "self-test passed" in board.boot
    board.await_echo(PATIENCE)


def bls_verify(message):
    """The command that checks py_ecc's signature on `hello`."""
    key, signature = Pop.SkToPk(1234).hex(), Pop.Sign(1234, b"hello").hex()
    return ["bls", "verify", "--public-key", key, "--signature", signature, "--message", message]


def unused_stack(board):
    """Bytes that each thread has never touched."""
    rows = re.findall(
        r"(\S+) +\(real size +\d+\):\s+unused +(\d+)", board.type("kernel thread stacks")
    )
    assert {"sextic", "shell_uart"} <= dict(rows).keys()
    return {name: int(unused) for name, unused in rows if name != "idle"}
