"""The sample that accepts an update, on native_sim. py_ecc signs."""

import random
import re
import subprocess
from pathlib import Path

import builds
import pytest
from py_ecc.bls import G2ProofOfPossession as Pop

SECRETS = [11, 22, 33]
IMAGE = random.Random(0).randbytes(70_001)
SLOT, SLOT_BYTES, STORAGE = 0x75000, 0x69000, 0xFC000  # native_sim's
MCUBOOT_MAGIC = bytes.fromhex("77c295f360d2ef7f3552500f2cb67980")  # at the end of a slot


def build(name, *settings):
    """Signer 3 has another's proof, and 4 is 0 again. The file is as Windows saves it."""
    pairs = [(secret, secret) for secret in SECRETS] + [(44, 11), (11, 11)]
    lines = [f"0x{Pop.SkToPk(key).hex()} {Pop.PopProve(owner).hex()}" for key, owner in pairs]
    text = "\r\n".join(["\ufeff# signers", *lines[:-1], "", lines[-1].upper() + " "]).encode()
    signers = builds.FOLDER / "signers.txt"
    signers.parent.mkdir(parents=True, exist_ok=True)
    signers.write_bytes(text)
    settings = f'-DCONFIG_UPDATE_SIGNERS="{signers}"', *settings
    return builds.project(name, builds.NATIVE, "update", *settings)


@pytest.fixture(scope="module")
def program():
    return build("update")


def boot(program, folder):
    command = [program / "zephyr" / "zephyr.exe", "--stop_at=1"]
    output = subprocess.check_output(command, cwd=folder, text=True, timeout=120)
    return re.search(r"Update (.*)", output)[1]


def verdict(program, folder, signed_by, claimed, image=IMAGE, size=None, start=SLOT):
    flash = bytearray(b"\xff" * (2 << 20))
    signature = Pop.Aggregate([Pop.Sign(secret, IMAGE) for secret in signed_by])
    approval = (size or len(image)).to_bytes(4, "big") + claimed.to_bytes(4, "big") + signature
    flash[start : start + len(image)], flash[STORAGE : STORAGE + len(approval)] = image, approval
    (folder / "flash.bin").write_bytes(flash)
    return boot(program, folder)


def test_mcuboot_is_told_once_and_only_of_an_approved_image(tmp_path):
    def is_told():
        return (tmp_path / "flash.bin").read_bytes()[: SLOT + SLOT_BYTES].endswith(MCUBOOT_MAGIC)

    kconfig = Path(__file__).with_name("Kconfig.chain-loaded")
    program = build("update-mcuboot", "-DEXTRA_CONF_FILE=mcuboot.conf", f"-DKCONFIG_ROOT={kconfig}")
    start = SLOT + 4096 * ("MCUBOOT_BOOTLOADER_MODE_SWAP_USING_OFFSET" in builds.config(program))
    assert "signature" in verdict(program, tmp_path, [11], 0b011, start=start) and not is_told()
    assert verdict(program, tmp_path, [11, 22], 0b011, start=start) == "accepted" and is_told()
    assert boot(program, tmp_path) == "refused: there is no approval"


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
