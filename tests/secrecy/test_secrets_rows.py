"""No operand steers the kernels of the cores without UMAAL, and on RV32 no secret stays behind."""

import functools
from itertools import product

import pytest

from secrecy.settings import CURVE
from secrecy.table import OPERATIONS
from secrecy.test_secrets_builds import HEAVY, ON_CORES
from secrecy.traced import TracedMachine
from secrecy.traced_rv32 import TracedRv32
from secrecy.watch import NOTHING, cases, compare
from sextic.api import api
from sextic.generate.bounds import MAX_FACTOR
from sextic.library import Library
from sextic.toolchain.firmware.cores import CORES, core_image
from sextic.toolchain.firmware.library import Variant
from support.rows import ROW_CORES, WIDTHS, RowKernels, rows_image

# With what each takes after its operands. A sum of products takes a list of them.
KERNELS = dict.fromkeys(("fp_add", "fp_sub", "fp_mul", "fp2_mul", "fp2_sqr", "fp2_mul_fp"), ())
KERNELS |= {"fp_add_scaled": (MAX_FACTOR - 1,), "fp_sub_scaled": (MAX_FACTOR - 1,)}
KERNELS |= {"fp_dot": (6,), "fp2_dot": (3,)}


@functools.cache
def traced(name):
    core, elf = CORES[name], rows_image(name)
    if core.is_risc_v:
        return TracedRv32(core, elf)
    return TracedMachine(elf, timed_multiplies=core.kernels == "halves")


def telling(k, function, field, extra=()):
    """Where the traces differ, between operands that carry everywhere, nowhere, and at random."""
    machine, size, traces = k.machine, 4 * k.n, []
    out, a, b = (k.put([0] * 2) for _ in range(3))
    operands = [k.put([a, b] * 6, 1)] if "dot" in function else [a, b]
    for values in [0] * 4, [k.limit] * 4, [1, 0, k.limit, 1], k.element(4):
        for address, value in zip((a, a + size, b, b + size), values, strict=True):
            machine.write(address, value.to_bytes(size, "little"))
        machine.take_trace()
        machine.call(function, field, out, *operands, *extra)
        traces.append(machine.take_trace())
    return [place for trace in traces for place in machine.differences(traces[0], trace)]


@pytest.mark.parametrize(("core", "n"), list(product(ROW_CORES, WIDTHS)))
def test_each_kernel_runs_alike_on_any_operands(core, n):
    k = RowKernels(traced(core), WIDTHS[n])
    for name, extra in KERNELS.items():
        if n == 8 or name in ("fp_sub", "fp_mul"):  # those two run all of a width's assembly
            assert not telling(k, k.function(name), k.fp2 if "fp2" in name else k.fp, extra), name
    k.machine.release(k.first)


@pytest.mark.parametrize(
    ("core", "fault"), [*product(ROW_CORES, ["branch", "address"]), ("m3", "long_multiply")]
)
def test_a_planted_fault_is_found(core, fault):
    k = RowKernels(traced(core), WIDTHS[8])
    assert telling(k, f"planted_{fault}", k.fp)


@functools.cache
def on_rv32():
    core = CORES["rv32imac"]
    # The operands are structs from a Cortex-M, whose enums are short.
    variant = Variant(only=api().symbols, flags=["-fshort-enums"])
    return Library(TracedRv32(core, core_image(core, CURVE, variant)), CURVE)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*ON_CORES, *HEAVY])
def test_nothing_tells_secrets_apart_on_rv32(name):
    assert compare(on_rv32(), OPERATIONS[name], cases()) == NOTHING
