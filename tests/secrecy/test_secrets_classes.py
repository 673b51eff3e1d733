"""Every public function is classed as secret, and so checked, or else as public."""

import shutil

import pytest

from secrecy.public import PUBLIC
from secrecy.table import OPERATIONS
from sextic.toolchain.firmware import headers
from sextic.toolchain.firmware.library import FIRMWARE

SECRET = {operation.function for operation in OPERATIONS.values()}
FOLDERS = ["include", "zephyr/include"]


def declared(root=FIRMWARE):
    return {name for folder in FOLDERS for name in headers.public_symbols(root / folder)}


def test_every_function_has_a_class():
    unclassed = declared() - SECRET - PUBLIC
    assert not unclassed, "add each to secrecy/table.py, or to secrecy/public.py"


def test_no_function_has_two_classes_or_has_gone():
    assert not SECRET & PUBLIC
    assert not (SECRET | PUBLIC) - declared()


def test_a_function_that_can_be_told_of_a_secret_is_not_public():
    text = headers._text(FIRMWARE / "include")
    told = [part for part in text.split(";") if "sx_secrecy secrecy" in part]
    assert told and not [name for name in PUBLIC for part in told if f"{name}(" in part]


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_new_function_is_seen_whatever_its_types(tmp_path, folder):
    for each in FOLDERS:
        shutil.copytree(FIRMWARE / each, tmp_path / each)
    (tmp_path / folder / "sextic" / "new.h").write_text("int sx_unlock(const char *password);\n")
    assert declared(tmp_path) - SECRET - PUBLIC == {"sx_unlock"}
