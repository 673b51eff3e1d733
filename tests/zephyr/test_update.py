"""The sample that accepts an update, on native_sim. py_ecc signs."""

import random
import re
import subprocess

import builds
import pytest
from py_ecc.bls import G2ProofOfPossession as Pop

SECRETS = [11, 22, 33]
IMAGE = random.Random(0).randbytes(70_001)
SLOT, SLOT_BYTES, STORAGE = 0x75000, 0x69000, 0xFC000  # native_sim's


@pytest.fixture(scope="module")
def program():
    """Signer 3 has another's proof, and 4 is 0 again. The file is as Windows saves it."""
    pairs = [(secret, secret) for secret in SECRETS] + [(44, 11), (11, 11)]
    lines = [f"0x{Pop.SkToPk(key).hex()} {Pop.PopProve(owner).hex()}" for key, owner in pairs]
    text = "\r\n".join(["\ufeff# signers", *lines[:-1], "", lines[-1].upper() + " "]).encode()
    signers = builds.FOLDER / "signers.txt"
    signers.parent.mkdir(parents=True, exist_ok=True)
    signers.write_bytes(text)
    folder = builds.project(
        "update", builds.NATIVE, "update", f'-DCONFIG_UPDATE_SIGNERS="{signers}"'
    )
    return folder / "zephyr" / "zephyr.exe"


def verdict(program, folder, signed_by, claimed, image=IMAGE, size=None):
    flash = bytearray(b"\xff" * (2 << 20))
    signature = Pop.Aggregate([Pop.Sign(secret, IMAGE) for secret in signed_by])
    approval = (size or len(image)).to_bytes(4, "big") + claimed.to_bytes(4, "big") + signature
    flash[SLOT : SLOT + len(image)], flash[STORAGE : STORAGE + len(approval)] = image, approval
    (folder / "flash.bin").write_bytes(flash)
    output = subprocess.check_output([program, "--stop_at=1"], cwd=folder, text=True, timeout=120)
    return re.search(r"Update (.*)", output)[1]


@pytest.mark.parametrize(("signed_by", "claimed"), [([11, 33], 0b101), (SECRETS, 0b111)])
def test_enough_signers_approve(program, tmp_path, signed_by, claimed):
    assert verdict(program, tmp_path, signed_by, claimed) == "accepted"


@pytest.mark.parametrize(
    ("signed_by", "claimed", "changes", "cause"),
    [
        ([11], 0b001, {}, "too few have signed"),
        ([11], 0b011, {}, "signature"),
        ([11, 11], 0b011, {}, "signature"),
        ([11, 22], 0b011, {"image": IMAGE[:-1] + bytes([IMAGE[-1] ^ 1])}, "signature"),
        ([11, 22], 0b011, {"size": len(IMAGE) - 1}, "signature"),
        ([11, 22], 0b011, {"size": SLOT_BYTES + 1}, "larger than its partition"),
        ([11, 22], 0b100011, {}, "unknown signer"),
        ([11, 44], 0b01001, {}, "proof of possession"),
        ([11, 11], 0b10001, {}, "listed twice"),
    ],
)
def test_an_update_is_refused(program, tmp_path, signed_by, claimed, changes, cause):
    assert re.match(
        f"refused: .*{cause}", verdict(program, tmp_path, signed_by, claimed, **changes)
    )
