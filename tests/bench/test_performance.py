"""Cycles and memory stay within their limits, and are what docs/figures.json records."""

import hashlib

import pytest

from sextic.bench import headline, timing
from sextic.bench.operations import OPERATIONS
from sextic.reference import CURVES

HEADLINE_CURVES = list(dict.fromkeys(subject.curve for subject in headline.SUBJECTS))


@pytest.mark.parametrize("curve", HEADLINE_CURVES)
def test_cycles(on_record, curve):
    subjects = [subject for subject in headline.SUBJECTS if subject.curve == curve]
    measured = headline.measure(subjects)
    for subject in subjects:
        software, accelerated = (
            measured[name][subject.key] for name in ("software", "accelerated")
        )
        assert software["cycles"] > 0 and accelerated["cycles"] > 0, subject.key
        if subject.software_limit:
            assert software["cycles"] <= subject.software_limit, subject.key
            assert accelerated["cycles"] <= subject.accelerated_limit, subject.key
        if subject.key == "bls12_381 pairing":
            assert software["stack"] <= 12 * 1024
    on_record(measured, never_grow=["cycles"])


def test_memory(on_record):
    measured = headline.footprints()
    speed, size = (measured["pairing_only"][build] for build in ("speed", "size"))
    assert speed["flash"] <= 32 * 1024 and speed["ram"] <= 16 * 1024
    assert size["flash"] <= 15_946 and size["ram"] <= 5_386
    assert size["cycles"] <= 10_000_000
    on_record(measured, never_grow=["cycles", "flash", "ram"])


def test_sha256_takes_at_most_38_cycles_a_byte(library):
    """From an odd address. It runs from flash, so the bus row adds nothing."""
    machine, message = library("m33", "bls12_381").machine, bytes(range(256)) * 16
    state, buffer = machine.allocate(256), machine.allocate(1 + len(message)) + 1
    machine.write(buffer, message)
    calls = [
        machine.call("sx_sha256_start", state),
        machine.call("sx_sha256_update", state, buffer, len(message)),
        machine.call("sx_sha256_finish", state, buffer),
    ]
    digest = machine.read(buffer, 32)
    machine.release(state)
    assert digest == hashlib.sha256(message).digest()
    assert sum(call.cycles for call in calls) <= 38 * len(message)


def test_stored_lines(on_record):
    on_record(headline.stored_lines())


BUDGETS = [
    ("bls_verify", "bls12_381", {"m33": 24_000_000, "accel": 510_000}),
    ("bls_g1_verify", "bls12_381", {"m33": 24_000_000, "accel": 510_000}),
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
