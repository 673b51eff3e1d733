"""Pairings with known values: the reference model's, and outside sets that lie beside the repo."""

import functools
import json
import random
from pathlib import Path
from typing import NamedTuple

import pytest

from sextic.library import Library
from sextic.reference import CURVES, Gt, Point
from sextic.toolchain import ROOT

SHARED = ROOT.parent / "shared" / "vectors"
ONE = (1, *[0] * 11)


class Case(NamedTuple):
    p: Point
    q: Point
    gt: Gt


def pair(library: Library, *points: tuple[Point, Point]) -> Gt:
    """The product of pairings, from coordinates to coefficients."""
    pairs = [(library.g1(p).value, library.g2(q).value) for p, q in points]
    return library.gt.integers(library.pairing(pairs).value)


@functools.cache
def reference_case(name: str, seed: int = 0) -> Case:
    curve, scalars = CURVES[name], random.Random(seed)
    p = curve.g1_mul(scalars.randrange(1, curve.r), curve.g1)
    q = curve.g2_mul(scalars.randrange(1, curve.r), curve.g2)
    return Case(p, q, curve.pairing(p, q))


def outside(name: str) -> Path:
    """A file or a folder of outside vectors. Skips the test where there are none."""
    if not SHARED.is_dir():
        pytest.skip("the outside vectors are not in ../shared/vectors")
    if name.startswith("curves/") and not (SHARED / name).exists():
        pytest.skip(f"there is no {name}, as for a curve that was added later")
    return SHARED / name


def load(name: str) -> dict:
    return json.loads(outside(name).read_text())


def from_hex(values: list[str]) -> tuple[int, ...]:
    return tuple(int(value, 16) for value in values)


def curve_cases(name: str) -> list[Case]:
    cases = load(f"curves/{name}.json")["cases"]
    return [Case(*(from_hex(case[key]) for key in ("g1", "g2", "gt"))) for case in cases]


def thesis_cases() -> list[Case]:
    data = load("thesis-bn254n/pairings.json")
    rows = [(data["g1"], data["g2"], data["e"])]
    rows += [(case["aG1"], case["bG2"], case["e"]) for case in data["cases"]]
    theirs, ours = (0, 3, 1, 4, 2, 5), (0, 2, 4, 1, 3, 5)  # powers of w
    order = [2 * theirs.index(power) + half for power in ours for half in (0, 1)]
    return [Case(from_hex(p), from_hex(q), from_hex([e[i] for i in order])) for p, q, e in rows]


def mcl_cases(name: str) -> list[Case]:
    data = load(f"mcl-bn-pairing/{'bn254_nogami' if name == 'bn254n' else name}.json")
    rows = data["P"], data["Q"]["x"] + data["Q"]["y"], data["e"]
    return [Case(*(tuple(int(value) % CURVES[name].p for value in row) for row in rows))]
