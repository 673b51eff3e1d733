"""The library's own tests again, on a build with AddressSanitizer and UBSan."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sextic.backends import open_library
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import Variant, native_library
from support.checks import encodings, groups, pairings, scalars
from support.subjects import GROUPS, Subject, tour

SANITIZED = Variant(flags=["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"])


def sample(name):
    with closing(open_library("native", name, variant=SANITIZED)) as library:
        on = Subject(library, CURVES[name], "sanitized")
        tour(on)
        for group in GROUPS:
            groups.multiples(on, group)
            groups.buckets(on, group)
            for vartime in (False, True):
                groups.sums_of_multiples_in_any_scratch(on, group, vartime)
        for group in GROUPS[:2]:
            encodings.points_in_every_format(on, group)
            encodings.lengths_and_formats(on, group)
        encodings.gt_compressed(on)
        pairings.long_products_and_quotients(on)
        pairings.stored_lines(on)
        pairings.the_two_halves(on)
        scalars.inversion(on)
        scalars.reduction_of_any_length(on)


def overrun():
    library = open_library("native", "bn254n", variant=SANITIZED)
    library.operate("sx_g1_generator", bytes(16))


def run(statement):
    """In a process of its own, as the sanitizer's run-time must be the first library loaded."""
    native_library(SANITIZED)
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    environment = {**os.environ, "LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0"}
    environment["PYTHONPATH"] = str(Path(__file__).parents[1])
    shallow = "import os; os.RTLD_DEEPBIND = 0"  # capstone asks for it, and the sanitizer refuses
    command = [sys.executable, "-c", f"{shallow}; from {Path(__file__).stem} import *; {statement}"]
    folder = Path(__file__).parent
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    "curve", [c if c == "bls12_381" else pytest.param(c, marks=pytest.mark.slow) for c in CURVES]
)
def test_a_sample_is_clean(curve):
    done = run(f"sample({curve!r})")
    assert done.returncode == 0, done.stderr


def test_an_overrun_would_be_seen():
    assert "heap-buffer-overflow" in run("overrun()").stderr
