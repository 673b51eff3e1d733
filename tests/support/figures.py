"""A plug-in: compares what tests measure with docs/figures.json, or with --record updates it."""

import warnings

import pytest

from sextic.bench import figures
from sextic.bench.record import record


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="write the figures that tests measure")


@pytest.fixture
def on_record(request):
    """`on_record({set: rows})` fails if the data gives other figures. Call it last in a test."""

    def check(measured, tolerance=figures.TOLERANCE, *, never_grow=()):
        """Other tools give other figures, so with those it checks only `never_grow`."""
        if request.config.getoption("--record"):
            record(measured, whole=False)
            return
        for name, rows in measured.items():
            recorded = figures.load()[name]
            assert rows, f"nothing of {name} was measured"
            if not recorded.has_the_tools_here():
                warnings.warn(f"the figures of {name} are from {recorded.tools}", stacklevel=2)
                rows = {
                    key: {n: row[n] for n in never_grow if row[n] > recorded.rows[key][n]}
                    for key, row in rows.items()
                }
            if moved := list(figures.differences(recorded.rows, rows, tolerance)):
                advice = f"If that is meant, run `{recorded.command}`."
                pytest.fail("\n".join([f"The figures of {name} are stale:", *moved, advice]))

    return check
