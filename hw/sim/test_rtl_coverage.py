"""The benches again, on models that count lines and toggles."""

import pytest

from runner import run_bench
from sextic.toolchain.rtl_coverage import OUTPUT, REPORT, enough, points, read, report

pytestmark = pytest.mark.slow

# A module counts in the first design that has it, so the later ones add only their own.
RUNS = [
    *(
        (bench, "SexticApb3", profile)
        for profile in ("narrow64", "small")
        for bench in ("test_multiplier", "test_datapath", "test_bus")
    ),
    ("test_ports", "SexticAhbLite", "narrow32"),
    ("test_ports", "SexticAxi4Lite", "narrow32"),
    ("test_ports", "SexticWishbone", "narrow32"),
    ("test_link_bridge", "SexticLinkBridge", "large"),
]


def counts(bench, top, profile, folder):
    file = OUTPUT / folder / f"{bench}-{top}-{profile}.dat"
    file.unlink(missing_ok=True)
    run_bench(bench, top, profile, coverage=file)
    return file


def test_the_benches_run_enough_lines(on_record):
    modules = read([counts(*run, "all") for run in RUNS])
    REPORT.write_text(report(modules))
    assert enough(modules), report(modules)
    rows = {
        kind: {"covered": sum(hits), "total": len(hits)} for kind, hits in points(modules).items()
    }
    on_record({"rtl_coverage": rows}, tolerance=0.005)


def test_a_bench_that_computes_nothing_falls_short(monkeypatch):
    monkeypatch.setenv("COCOTB_TEST_FILTER", "identity_and_reset_values")
    assert not enough(read([counts("test_bus", "SexticApb3", "narrow64", "idle")]))
