"""On the host, valgrind finds no branch or address that follows from a secret, and none stays."""

import functools
from contextlib import closing
from dataclasses import replace

import pytest

from secrecy import operands
from secrecy.calls import laid_out
from secrecy.host import HostMachine
from secrecy.memcheck import MemcheckMachine
from secrecy.planted import FAULTS, PLANTED, marked_public
from secrecy.table import OPERATIONS, STANDARD_ROWS, Operation
from secrecy.watch import NOTHING, compare
from sextic.library import Library
from sextic.machine.native import NativeMachine
from sextic.toolchain.firmware.library import Variant, native_library

MARKED = replace(PLANTED, defines=["SX_VALGRIND", "SX_WITH_OTHER_PAIRINGS=1"])
TARGETS = {
    "bls12_381": ("bls12_381", MARKED),
    "bn254n": ("bn254n", MARKED),
    "bls12_381-clang": ("bls12_381", replace(MARKED, compiler="clang")),
}
QUICK = "bls12_381"


@functools.cache
def secrets(curve):
    """Made outside valgrind, which is far quicker."""
    library = Library(NativeMachine(native_library(MARKED)), curve)
    return list(operands.draw(library, curve).values())


def secret_bits(operation, curve):
    """For each argument in memory, the bytes that differ between any two of the cases."""
    versions = []
    for case in secrets(curve):
        with laid_out(case.library, operation, case) as call:
            versions.append([data for _, data in call.inputs + call.spent])
    return [
        bytes(0xFF * (len(set(column)) > 1) for column in zip(*argument, strict=True))
        for argument in zip(*versions, strict=True)
    ]


class Watched:
    def __init__(self, curve, variant):
        self.curve, self.machine = curve, MemcheckMachine(native_library(variant))
        self.library = Library(self.machine, curve)

    def run(self, operation):
        """How often valgrind objected, and whether the secret reached an output."""
        machine = self.machine
        with laid_out(self.library, operation, secrets(self.curve)[0]) as call:
            marks = secret_bits(operation, self.curve)
            for (address, _), bits in zip(call.inputs + call.spent, marks, strict=True):
                machine.make_undefined(address, bits)
            result = call.run().value
            errors, undefined = machine.errors, machine.undefined & 0xFF
            reached = any(any(machine.undefined_bits(at, len(data))) for at, data in call.outputs)
            call.expect(result)
        assert not (operation.status and undefined), "the status follows from a secret"
        return errors, reached or not call.outputs

    def close(self):
        self.machine.close()


@pytest.fixture(scope="module")
def watched(request):
    with closing(Watched(*TARGETS[request.param])) as session:
        yield session


def on(*targets):
    marked = [t if t == QUICK else pytest.param(t, marks=pytest.mark.slow) for t in targets]
    return pytest.mark.parametrize("watched", marked, indirect=True)


@on(*TARGETS)
@pytest.mark.parametrize("name", OPERATIONS)
def test_no_secret_steers(watched, name):
    operation = OPERATIONS[name]
    errors, reached = watched.run(operation)
    assert not errors, watched.machine.report()
    assert reached or operation.status != "SX_OK", "nothing was marked"


def _variable_time(s):
    return [operands.CONTEXT, s.out("g1"), s.element("g1"), s.scalars[1], 1, 0]


@on(QUICK)
@pytest.mark.parametrize(
    "fault",
    [
        FAULTS["branch"],
        FAULTS["lookup"],
        Operation("sx_g1_multi_mul_vartime", _variable_time, None),
    ],
    ids=lambda fault: fault.function,
)
def test_a_planted_dependence_is_found(watched, fault):
    errors, _ = watched.run(fault)
    assert errors


@functools.cache
def on_its_own_stack(curve):
    """The first call of a routine of the C library goes through the dynamic linker."""
    library = Library(HostMachine(native_library()), curve)
    for name in STANDARD_ROWS:
        compare(library, OPERATIONS[name], secrets(curve)[:1])
    return library


@pytest.mark.parametrize("name", STANDARD_ROWS)
@pytest.mark.parametrize("curve", [QUICK, pytest.param("alt_bn128", marks=pytest.mark.slow)])
def test_nothing_stays_behind(curve, name):
    assert compare(on_its_own_stack(curve), OPERATIONS[name], secrets(curve)) == NOTHING


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["gcc -O0", "clang -O0", "clang -O2 -flto"])
def test_nothing_stays_behind_with_other_settings(setting):
    compiler, *flags = setting.split()
    built = native_library(Variant(["SX_WITH_BN254N=1"], flags=flags, compiler=compiler))
    maker, library = (Library(machine(built), "bn254n") for machine in (NativeMachine, HostMachine))
    cases = list(operands.draw(maker, "bn254n", ["random", "opposites"]).values())
    for name in STANDARD_ROWS:
        compare(library, OPERATIONS[name], cases[:1])  # for the dynamic linker
    found = {name: compare(library, OPERATIONS[name], cases) for name in STANDARD_ROWS}
    assert {name: each for name, each in found.items() if each != NOTHING} == {}


def test_what_stays_behind_is_found():
    assert compare(on_its_own_stack(QUICK), marked_public("g1_mul"), secrets(QUICK)).memory
