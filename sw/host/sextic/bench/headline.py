"""The figures that the project is judged by, and their limits."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby

from sextic.backends import open_library
from sextic.bench import timing
from sextic.bench.figures import Measured, Rows
from sextic.bench.footprint import BUILDS, footprint
from sextic.bench.operations import OPERATIONS
from sextic.library import Library
from sextic.machine.model import ModelMachine
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import m33_image


@dataclass(frozen=True)
class Subject:
    curve: str
    op: str
    software_limit: int | None = None
    accelerated_limit: int | None = None

    @property
    def key(self) -> str:
        return f"{self.curve} {self.op}"


SUBJECTS = (
    Subject("bn254n", "pairing", 5_900_000, 68_000),
    Subject("bn254n", "g1_mul", 1_200_000, 52_000),
    Subject("bn254n", "g2_mul", 2_300_000, 55_000),
    Subject("bn254n", "gt_exp", 3_500_000, 60_000),
    Subject("bn254n", "kem_encapsulate"),
    Subject("bn254n", "kem_decapsulate"),
    Subject("alt_bn128", "pairing", 8_500_000, 140_000),
    Subject("alt_bn128", "groth16_verify"),
    Subject("bls12_381", "pairing", 13_300_000, 160_000),
    Subject("bls12_381", "bls_verify"),
    *(Subject(name, "pairing") for name in ("bn446", "bn462", "bn638", "bls12_461")),
)


def measure(subjects: Iterable[Subject]) -> Measured:
    software: Rows = {}
    accelerated: Rows = {}
    for name, batch in groupby(subjects, lambda subject: subject.curve):
        with (
            closing(open_library("m33", name)) as m33,
            closing(open_library("accel", name)) as accel,
        ):
            for subject in batch:
                operation, curve = OPERATIONS[subject.op], CURVES[name]
                cost = operation.prepare(m33, curve)()
                software[subject.key] = {"cycles": cost.cycles, "stack": cost.stack_bytes}
                steady = timing.cycles(operation, accel, curve, records=True).steady
                accelerated[subject.key] = {"cycles": steady}
    return {"software": software, "accelerated": accelerated}


def footprints() -> Measured:
    rows = {build: footprint(CURVES["bn254n"], build)._asdict() for build in BUILDS}
    return {"pairing_only": rows}


def stored_lines() -> Measured:
    """A struct is sized for the widest curve of its build."""
    rows: Rows = {}
    for name in None, "bn254n", "alt_bn128", "bls12_381":
        with closing(Library(ModelMachine(m33_image(name)), name or "bn254n")) as library:
            rows[name or "every curve"] = {"bytes": library.sizeof("sx_g2_lines")}
    return {"stored_lines": rows}
