"""Builds for the Cortex-A tests. As a plug-in, it runs the backend `native` on one of them:

pytest -p support.cortex_a --native-on armv7 --neon 1 tests/arithmetic/test_standards.py -k native
"""

import dataclasses
import functools
from pathlib import Path
from typing import get_args

import pytest

from sextic import backends
from sextic.bench import kernels
from sextic.machine.user import UserMachine
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import Architecture

ARCHITECTURES = get_args(Architecture)
KERNEL_FIELD = Path(__file__).with_name("kernel_field.c")
OWN_STACK = Path(__file__).parents[1] / "secrecy" / "host.c"
# A build with these, which have even and odd widths and both sizes of digit, serves `make test`.
FEW = ("bn254n", "bls12_381", "bls12_461")


@functools.cache
def with_forms(curve):
    """A build with NEON and all its forms, that has that curve."""
    return kernels.variant(FEW if curve in FEW else CURVES, [KERNEL_FIELD, OWN_STACK])


def pytest_addoption(parser):
    parser.addoption("--native-on", choices=ARCHITECTURES, required=True)
    parser.addoption("--neon", choices="01", default="0")


@pytest.fixture(scope="session", autouse=True)
def emulated_native(pytestconfig):
    architecture, neon = pytestconfig.getoption("native_on"), pytestconfig.getoption("neon")
    started = []

    def start(variant):
        # One build serves the tests that need the other pairings and those that do not.
        defines = sorted({*variant.defines, "SX_WITH_OTHER_PAIRINGS=1", f"SX_NEON={neon}"})
        started.append(UserMachine(architecture, dataclasses.replace(variant, defines=defines)))
        return started[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backends, "native_library", lambda variant: variant)
        patch.setattr(backends, "NativeMachine", start)
        yield
    assert started, "no test used the backend native"
