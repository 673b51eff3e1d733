"""What the driver keeps in program memory: precompiled routines, recorded ones, and scripts."""

from collections import Counter
from contextlib import closing

import pytest

from sextic.accel import registers
from sextic.generate.routines import DEVICE
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import STANDARD, Variant
from support.host_rig import HostRig
from support.subjects import multiple
from support.vectors import pair, reference_case

CURVE = "bn254n"
CASE = reference_case(CURVE)


class Overheard(HostRig):
    """Counts the writes to each register, and keeps the words of the program."""

    def __init__(self, variant=STANDARD):
        super().__init__(variant=variant)
        self.writes, self.program = Counter(), []

    def access(self, offset, data=None):
        self.writes[offset] += data is not None
        if offset == registers.PROGRAM_DATA.offset:
            self.program.append(data)
        return super().access(offset, data)


@pytest.fixture
def rig():
    with closing(Overheard()) as rig:
        yield rig


def test_the_routines_are_generated_for_what_the_large_profile_reports(rig):
    for register, fields in DEVICE.items():
        word = rig.access(register.offset)
        assert {field.name: field.get(word) for field in register.fields} == fields


@pytest.mark.slow
def test_a_build_without_them_records_the_same_program(rig):
    with closing(Overheard(Variant(defines=["SX_WITH_PRECOMPILED=0"]))) as recorder:
        for each in rig, recorder:
            assert pair(each.library(CURVE), (CASE.p, CASE.q)) == CASE.gt
        assert len(rig.program) > 500 and rig.program == recorder.program


def test_after_the_set_up_a_pairing_is_a_few_commands(rig):
    library = rig.library(CURVE)
    points = library.g1(CASE.p).value, library.g2(CASE.q).value
    rig.writes.clear()
    assert library.gt.integers(library.pairing([points]).value) == CASE.gt
    assert rig.writes[registers.PROGRAM_DATA.offset] == 0
    assert rig.writes[registers.COMMAND.offset] < 100


def test_scripts_that_fill_the_memory_are_forgotten_and_written_again(rig):
    """Each length of a product has its script, and that of four pairs takes two RUNs."""
    library = rig.library(CURVE)
    points = library.g1.generator(), library.g2.generator()
    for count in 4, 3, 2, 5, 7, 6, 4:
        written = len(rig.program)
        product = library.pairing([points] * count).value
        assert library.gt.integers(product) == multiple(CURVES[CURVE], "gt", count)
    assert len(rig.program) > written + 512
