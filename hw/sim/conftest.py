"""`make sim PROFILE=NAME`. A test that is marked `profiles` runs on those, or on the one named.

With a profile named, the benches whose designs are fixed are left out. BENCH=NAME runs
test_NAME.py, slow tests included, and WAVES=1 writes build/sim/NAME-PROFILE/waves.fst.
COCOTB_RANDOM_SEED picks other operands, and COCOTB_TEST_FILTER some of a bench's tests.
"""

import pytest

from sextic.toolchain.fpga.rtl import ALL_PROFILES


def pytest_addoption(parser):
    parser.addoption("--profile", default="", help="run only the benches that take one, on this")


def pytest_configure(config):
    if (name := config.getoption("profile")) not in ("", *ALL_PROFILES):
        known = ", ".join(ALL_PROFILES)
        raise pytest.UsageError(f"there is no profile {name}. Choose from {known}")


def pytest_generate_tests(metafunc):
    if marker := metafunc.definition.get_closest_marker("profiles"):
        chosen = metafunc.config.getoption("profile")
        metafunc.parametrize("profile", [chosen] if chosen else marker.args)


def pytest_collection_modifyitems(config, items):
    if config.getoption("profile") and items:
        fixed = [item for item in items if not item.get_closest_marker("profiles")]
        if fixed == items:
            raise pytest.UsageError("this bench has a design of its own, and takes no PROFILE")
        config.hook.pytest_deselected(items=fixed)
        items[:] = [item for item in items if item not in fixed]
