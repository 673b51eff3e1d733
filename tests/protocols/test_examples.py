"""Builds and runs each C example. They check their own results."""

import subprocess

import pytest

from sextic.toolchain import ROOT
from sextic.toolchain.firmware.library import C_FLAGS, FIRMWARE, native_library


@pytest.mark.parametrize("source", sorted(ROOT.glob("examples/*.c")), ids=lambda path: path.name)
def test_example(source, tmp_path):
    program = tmp_path / source.stem
    # Without -fPIC the program would copy the curves, which the library knows by their addresses.
    flags = [*C_FLAGS, "-pedantic", "-fPIC", f"-I{FIRMWARE / 'include'}"]
    subprocess.run(["gcc", *flags, source, native_library(), "-o", program], check=True)
    done = subprocess.run([program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
