"""The `sextic` command as a whole: its arguments, its streams, and its list of curves."""

import json
import os
import re
import subprocess
import sys

import pytest
from py_ecc import optimized_bls12_381

from sextic.reference import CURVES
from sextic.toolchain import ROOT
from support.vectors import from_hex

CURVE = CURVES["bn254n"]
EXAMPLE = ROOT / "examples" / "pair.json"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pair", "absent.json"], "absent.json: cannot read the file: No such file"),
        (["pair", ROOT], "Is a directory"),
        (["compare", "--curve", "bn254"], "bn254n .* alt_bn128"),
        (["pair", EXAMPLE, "--curve", "BN256"], "bn254n .* alt_bn128"),
        (["compare", "--curve", "p256"], "unknown curve p256.* bls12_381"),
        (["pair", EXAMPLE, "--trace", "a.vcd"], "only the backend accel"),
        (["compare", "--trace", "a.txt"], "must end in .fst or .vcd"),
        (["compare", "--trace", "absent/a.vcd"], "cannot write absent/a.vcd"),
        (["pair", EXAMPLE, "--kind", "weil"], "invalid choice.*tate"),
        (["bench", "--op", "g3_mul"], "invalid choice.*g1_mul"),
        (["bench", "--trace", "a.fst"], "--trace needs the backend accel, and one --op"),
        (["curves", "--curve", "bn254"], "bn254n .* alt_bn128"),
        ([], "COMMAND"),
    ],
)
def test_bad_arguments(sextic, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, _, err = sextic(*arguments)
    assert status == 2
    assert re.search(message, err)


def command(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    done = subprocess.run([sys.executable, "-m", "sextic", *arguments], **options)
    return done.returncode, done.stdout, done.stderr


def test_standard_input():
    points = json.dumps({"g1": CURVE.g1, "g2": CURVE.g2})
    status, out, err = command("pair", "-", "--json", input=points)
    assert status == 0, err
    assert from_hex(json.loads(out)["gt"]) == CURVE.pairing(CURVE.g1, CURVE.g2)


def test_a_closed_pipe_is_quiet(library):
    library("native")  # built now, so that the command shows no progress
    reader, writer = os.pipe()
    os.close(reader)
    assert command("pair", EXAMPLE, stdout=writer) == (141, None, "")
    os.close(writer)


def test_a_missing_tool_is_one_line(tmp_path):
    (tmp_path / "apt-get").touch(0o755)  # without one, the advice is for another system
    status, _, err = command("compare", env={"PATH": str(tmp_path)})
    assert status == 3
    assert re.fullmatch(r"sextic: \S+ is not installed. Run `make setup`.*\n", err)


def test_curves(sextic):
    names = [line.split()[0] for line in sextic("curves")[1].splitlines()[1:]]
    listed = {entry["name"]: entry for entry in json.loads(sextic("curves", "--json")[1])}
    assert names == list(listed) == list(CURVES)
    entry, peer = listed["bls12_381"], optimized_bls12_381
    assert from_hex([entry["p"], entry["r"]]) == (peer.field_modulus, peer.curve_order)
    assert from_hex(entry["g1"]) == tuple(map(int, peer.G1[:2]))
    assert re.search(f"g2 y1 +{entry['g2'][3]}", sextic("curves", "--curve", "bls12_381")[1])
