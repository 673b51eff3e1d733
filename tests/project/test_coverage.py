"""Line coverage of the C."""

import pytest

from sextic.toolchain.quality.coverage import FLOOR, measure

pytestmark = pytest.mark.slow


def test_the_tests_reach_the_floor(tmp_path, on_record):
    figures = measure(tmp_path)
    assert figures["all"].percent >= FLOOR, figures
    assert all(figures[part].percent > 85 for part in ("src/engine/accel", "src/link", "app")), (
        figures
    )
    lines = {"percent": round(figures["all"].percent, 2), "total": figures["all"].total}
    on_record({"c_coverage": {"lines": lines}}, tolerance=0.005)


def test_tests_that_are_missing_show(tmp_path):
    figures = measure(tmp_path, "test_scalars")
    assert 0 < figures["all"].percent < FLOOR and figures["src/link"].covered == 0
