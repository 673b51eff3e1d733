"""The backends against the reference model, and against their cycle budgets."""

from contextlib import closing

import pytest

from sextic.backends import BACKENDS, open_library
from sextic.errors import InputError
from sextic.library import AcceleratorFailed, Library, Refused
from sextic.machine.bus import Response
from sextic.machine.model import ModelMachine
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import Variant, m33_image
from support.subjects import targets
from support.vectors import ONE, pair, reference_case

CURVE = CURVES["bn254n"]
everywhere = pytest.mark.parametrize("backend", [*BACKENDS, "qemu"])


@pytest.mark.parametrize("on", list(targets(backends=[*BACKENDS, "qemu"])), indirect=True)
def test_pairing(on):
    p, q, gt = reference_case(on.curve.name)
    assert pair(on.library, (p, q)) == gt


@everywhere
def test_product(library, backend):
    a, b = reference_case("bn254n", 1), reference_case("bn254n", 2)
    assert pair(library(backend), a[:2], b[:2]) == CURVE.gt_mul(a.gt, b.gt)
    assert pair(library(backend), a[:2], (CURVE.g1_mul(CURVE.r - 1, a.p), a.q)) == ONE
    assert pair(library(backend)) == ONE


@everywhere
def test_infinity_pairs_to_one(library, backend):
    p, q, gt = reference_case("bn254n")
    for points in [(None, q), (p, None), (None, None)]:
        assert pair(library(backend), points) == ONE
    assert pair(library(backend), (None, q), (p, q), (p, None)) == gt


@everywhere
def test_bad_points_are_refused(library, backend):
    (x, y), q, gt = reference_case("bn254n")
    g1, g2 = library(backend).g1, library(backend).g2
    for decode, point, status in [
        (g1, (x + CURVE.p, y), "SX_ERR_RANGE"),
        (g1, (x, y - CURVE.p), "SX_ERR_RANGE"),
        (g1, (x + 2**256, y), "SX_ERR_RANGE"),
        (g1, (CURVE.p, 0), "SX_ERR_RANGE"),
        (g2, (*q[:3], q[3] + CURVE.p), "SX_ERR_RANGE"),
        (g1, (x, y + 1), "SX_ERR_NOT_ON_CURVE"),
        (g1, (0, 0), "SX_ERR_NOT_ON_CURVE"),
        (g2, (*q[:3], q[3] + 1), "SX_ERR_NOT_ON_CURVE"),
        (g2, CURVE.first_point(2), "SX_ERR_NOT_IN_SUBGROUP"),
        (g1, (x, y, 1), "SX_ERR_LENGTH"),
    ]:
        with pytest.raises(Refused) as refusal:
            decode(point)
        assert refusal.value.name == status
    assert pair(library(backend), ((x, y), q)) == gt


@pytest.mark.parametrize(("backend", "budget"), [("m33", 8_500_000), ("accel", 250_000)])
def test_cycle_budget_holds_from_the_first_pairing_and_for_any_points(backend, budget):
    cycles = []
    for seed in (1, 2):
        with closing(open_library(backend, "bn254n")) as fresh:
            p, q, _ = reference_case("bn254n", seed)
            cycles.append(fresh.pairing([(fresh.g1(p).value, fresh.g2(q).value)]).cycles)
            assert (fresh.fallback_reason() == "SX_OK") == (backend == "accel")
    assert cycles[0] == cycles[1] <= budget


def test_a_variant_build_takes_effect(library):
    p, q, gt = reference_case("bn254n")
    portable = open_library("m33", "bn254n", variant=Variant(defines=["SX_PORTABLE=1"]))
    assert pair(portable, (p, q)) == gt
    assert portable.g2(q).cycles > library("m33").g2(q).cycles


class Zeros:
    def transfer(self, cycle, offset, data):
        return Response(0)

    def close(self):
        pass


def test_an_absent_accelerator_is_an_error_unless_fallback_is_allowed():
    def start(**options):
        machine = ModelMachine(m33_image("bn254n"), Zeros())
        return Library(machine, "bn254n", machine.symbol("port_accelerator"), **options)

    with pytest.raises(AcceleratorFailed) as failure:
        start()
    assert failure.value.name == "SX_ERR_ACCEL_ABSENT"
    assert start(fallback=True).fallback_reason() == "SX_ERR_ACCEL_ABSENT"


def test_an_image_holds_only_its_own_curve():
    with pytest.raises(InputError, match="no curve bls12_381"):
        Library(ModelMachine(m33_image("bn254n")), "bls12_381")
