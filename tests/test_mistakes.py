"""Slips that must not give a wrong answer, lose a file or end in a traceback."""

import hashlib

import pytest
from py_ecc.bls import G2ProofOfPossession as ethereum

from groth16_files import FILES
from sextic.backends import open_library
from sextic.cli import main
from sextic.device.port import Port
from sextic.toolchain import ROOT

KEY, PUBLIC, PROOF = (str(ROOT / "examples" / "groth16" / name) for name in FILES)


@pytest.mark.parametrize("action", ["verify", "export"])
@pytest.mark.parametrize("files", [(PUBLIC, ""), ("", PROOF), ("", "")], ids=["proof", "in", "all"])
def test_an_unset_shell_variable_is_no_proof(capsys, action, files):
    assert main(["groth16", action, KEY, *files]) == 2
    output, errors = capsys.readouterr()
    assert not output and "name is empty" in errors


def test_a_lone_fpga_signs_and_verifies_the_whole_file(tmp_path, monkeypatch, capsys):
    """The port settles the backend only when it opens. Here the host's library stands in for it."""
    monkeypatch.setattr(Port, "firmware", None)
    monkeypatch.setattr("sextic.device.fpga.open_fpga", lambda _, c, __: open_library("native", c))
    monkeypatch.chdir(tmp_path)
    secret = int.from_bytes(hashlib.sha256(b"key").digest()[1:], "big")
    (tmp_path / "key").write_text(f"{secret:064x}")
    (tmp_path / "message").write_bytes(b"hello")
    common = ["--message-file", "message", "--port", str(tmp_path / "port")]

    assert main(["bls", "sign", "key", *common]) == 0
    assert capsys.readouterr().out == f"0x{ethereum.Sign(secret, b'hello').hex()}\n"
    key, of_nothing = ethereum.SkToPk(secret).hex(), ethereum.Sign(secret, b"").hex()
    assert main(["bls", "verify", "--public-key", key, "--signature", of_nothing, *common]) == 1
