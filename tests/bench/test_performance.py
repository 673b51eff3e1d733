"""Cycles and memory stay within their limits, and within 2% of what docs/performance.md records."""

import pytest

from sextic.bench import headline, pages, timing
from sextic.bench.operations import OPERATIONS
from sextic.bench.report import PAGE
from sextic.reference import CURVES

GROWTH = 1.02
HEADLINE_CURVES = list(dict.fromkeys(subject.curve for subject in headline.SUBJECTS))


def recorded(label):
    """The numbers of that row of the page."""
    rows = (line.split("|")[1:-1] for line in pages.figures_of(PAGE.read_text()).splitlines())
    cells = next(row[1:] for row in rows if row and row[0].strip() == label)
    return [int(cell.replace(",", "")) for cell in cells if cell.strip().replace(",", "").isdigit()]


@pytest.mark.parametrize("curve", HEADLINE_CURVES)
def test_cycles(curve):
    for result in headline.measure(curve):
        subject = result.subject
        software, _, accelerated = recorded(subject.label)
        assert 0 < result.software <= GROWTH * software, subject.label
        assert 0 < result.accelerated <= GROWTH * accelerated, subject.label
        if subject.software_limit:
            assert result.software <= subject.software_limit, subject.label
            assert result.accelerated <= subject.accelerated_limit, subject.label
        if (curve, subject.op) == ("bls12_381", "pairing"):
            assert result.stack <= 12 * 1024


def test_memory():
    sizes = headline.footprints()
    for build, size in sizes.items():
        cycles, flash, ram, _ = recorded(build)
        assert size.cycles <= GROWTH * cycles, build
        assert size.flash <= GROWTH * flash and size.ram <= GROWTH * ram, build
    assert sizes["speed"].flash <= 32 * 1024 and sizes["speed"].ram <= 16 * 1024
    assert sizes["size"].flash <= 15_946 and sizes["size"].ram <= 5_386
    assert sizes["size"].cycles <= 10_000_000


BUDGETS = [
    ("bls_verify", "bls12_381", {"m33": 29_000_000, "accel": 800_000}),
    ("bls_g1_verify", "bls12_381", {"m33": 29_000_000, "accel": 800_000}),
    ("kem_encapsulate", "bn254n", {"m33": 7_000_000, "accel": 250_000}),
    ("kem_decapsulate", "bn254n", {"m33": 9_000_000, "accel": 200_000}),
    ("groth16_verify", "alt_bn128", {"m33": 16_000_000, "accel": 320_000}),
]


@pytest.mark.parametrize("backend", ["m33", "accel"])
@pytest.mark.parametrize(("name", "curve", "budget"), BUDGETS, ids=[row[0] for row in BUDGETS])
def test_cycle_budget(library, backend, name, curve, budget):
    lib, records = library(backend, curve), backend == "accel"
    assert (
        timing.cycles(OPERATIONS[name], lib, CURVES[curve], records=records).steady
        <= budget[backend]
    )
