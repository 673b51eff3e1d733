"""The counting of instructions, and a whole BLS verification on each small core."""

from contextlib import closing

import pytest
import unicorn

from sextic.api import api
from sextic.bench import cores
from sextic.machine.counted import CountedM55, CountedMachine, counted_machine
from sextic.toolchain.firmware.cores import CORES
from support.rows import WIDTHS, RowKernels, rows_image

# For sx_bls_verify, whatever is on record.
MOST_INSTRUCTIONS = {"m33+nodsp": 50e6, "rv32im": 90e6, "m0plus": 220e6, "m23": 220e6}


def product_on(machine):
    """The instructions and the stack of one product in Fp2."""
    with closing(machine):
        k = RowKernels(machine, WIDTHS[8])
        a = k.put([1, 2])
        stack = machine.call("sx_fp2_mul_rows", k.fp2, a, a, a).stack_bytes
        return machine.instructions, stack


def test_qemus_clock_and_our_hook_count_alike():
    elf = rows_image("m33+nodsp")
    ours = product_on(CountedMachine(CORES["m33+nodsp"], elf))
    assert ours == product_on(CountedM55(elf)) and ours[0] > 5 * 8 * 8


def test_the_count_on_risc_v_is_that_of_a_hook_on_each_instruction():
    machine, seen = CountedMachine(CORES["rv32im"], rows_image("rv32im")), []
    k = RowKernels(machine, WIDTHS[8])
    machine.cpu.hook_add(unicorn.UC_HOOK_CODE, lambda *_: seen.append(1))
    k.check("fp_mul", k.dot([[1], [2]]), [[1], [2]])
    assert machine.instructions == len(seen) > 2 * 8 * 8


@pytest.mark.slow
@pytest.mark.parametrize("name", CORES)
def test_a_verification(on_record, name):
    with closing(counted_machine(CORES[name], cores.verifier(CORES[name]))) as machine:
        assert machine.call("verify_only_read_key").value == 0
        refusal = machine.call("verify_only_verify", 1).value
    assert refusal == api().constants["SX_ERR_SIGNATURE"].value
    measured = cores.study([name])
    assert measured["cores"][name]["instructions"] <= MOST_INSTRUCTIONS.get(name, 220e6)
    on_record(measured)
