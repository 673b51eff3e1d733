"""The kernels of the cores without UMAAL, against Python's integers."""

import functools
import re
import subprocess
from itertools import product

import pytest

from sextic.generate.bounds import MAX_FACTOR
from sextic.generate.kernels import rows
from sextic.machine.counted import CountedMachine
from sextic.toolchain.firmware.cores import CORES
from sextic.toolchain.firmware.library import FIRMWARE
from support.checks import kernels
from support.rows import ROW_CORES, WIDTHS, RowKernels, rows_image

slow = pytest.mark.slow
INCLUDES = [f"-I{FIRMWARE / folder}" for folder in ("include", "src")]


@functools.cache
def machine(core):
    return CountedMachine(CORES[core], rows_image(core))


def fields(core, n):
    """A curve's modulus, the largest, one with long carries, and one with an empty top word."""
    top = 2 ** (32 * n - 2)
    for p in WIDTHS[n], top - 1, top - 2 ** (16 * n) + 1, 2 ** (32 * n - 33) + 1:
        k = RowKernels(machine(core), p)
        yield k
        k.machine.release(k.first)


@pytest.mark.parametrize(("core", "n"), list(product(ROW_CORES, WIDTHS)))
def test_the_assembly_of_each_width(core, n):
    for k in fields(core, n):
        most, halves = k.radix - 1, k.radix // 0xFFFFFFFF * 0xFFFF
        for a, b in [(most, most), (halves, most), (most, halves << 16), (k.carry_heavy(), most)]:
            for t, in_place in (None, False), (k.radix**2 - 1 - a * b, False), (most, True):
                at = k.put([t or 0], 2 * n)
                out = at if in_place else k.put([most * k.radix], 2 * n)
                factors = k.put([a]), k.put([b])
                k.machine.call(f"sx_accumulate_{n}", out, 0 if t is None else at, *factors)
                assert k.get(out, 2) == list(divmod((t or 0) + a * b, k.radix))[::-1]
        pairs = [*product((0, 1, k.limit), repeat=2), k.element(2), k.element(2)]
        for trial, (a, b) in enumerate(pairs):
            for name, value in ("add", [a + b]), ("sub", [a - b]), ("mul", k.dot([[a], [b]])):
                k.check(f"fp_{name}", value, [[a], [b]], in_place=trial % 3)


@pytest.mark.parametrize(
    ("core", "n"),
    [
        pytest.param(core, n, marks=[] if (core, n) == ("m33+nodsp", 8) else slow)
        for core, n in product([*ROW_CORES, "m23", "rv32imac"], WIDTHS)
    ],
)
def test_every_kernel(core, n):
    for k in fields(core, n):
        kernels.sums_of_every_two_edges(k)
        for factor in range(1, MAX_FACTOR + 1):
            (a,), (b,) = k.element(1), k.element(1)
            k.check("fp_add_scaled", [a + factor * b], [[a], [b]], factor, in_place=factor % 3)
            k.check("fp_sub_scaled", [a - factor * b], [[a], [b]], factor, in_place=factor % 3)
        kernels.products_in_fp(k)
        kernels.products_in_fp2(k)
        kernels.sums_of_products(k, "fp_dot", 1)
        kernels.sums_of_products(k, "fp2_dot", 2)


def preprocessed(compiler, file):
    command = [*compiler, *INCLUDES, "-DSX_WITH_BLS12_381=1", "-E", FIRMWARE / "src" / file]
    return subprocess.check_output(command, text=True)


@pytest.mark.parametrize(
    ("core", "flags", "chosen"),
    [
        *((name, [], core.kernels) for name, core in CORES.items()),
        ("m3", ["-DSX_SMALL=1"], "portable"),
        ("m0plus", ["-DSX_SMALL=1"], "halves"),
        ("m3", ["-mbig-endian"], "portable"),
        ("m0plus", ["-DSX_PORTABLE=1"], "portable"),
        ("rv32im", ["-march=rv32i"], "portable"),
        ("rv32im", ["-march=rv32em", "-mabi=ilp32e"], "portable"),
    ],
)
def test_each_core_gets_its_kernels_and_no_others(core, flags, chosen):
    compiler = [*CORES[core].compiler, *flags]
    descriptor = preprocessed(compiler, "generated/bls12_381.c")
    add = {"umaal": "12", "portable": "portable"}.get(chosen, "rows_12")
    assert re.findall(r"\.add = sx_fp_add_(\w+)", descriptor) == [add]
    for name in "halves", "umlal", "rv32":
        assert ("sx_fold_12" in preprocessed(compiler, f"generated/rows_{name}.S")) == (
            name == chosen
        )


@pytest.mark.parametrize("core", ROW_CORES)
def test_clang_assembles_them_too(core, tmp_path):
    core = CORES[core]
    target = "--target=riscv32" if core.is_risc_v else "--target=arm-none-eabi"
    source = FIRMWARE / f"src/generated/rows_{core.kernels}.S"
    command = ["clang", target, core.flag, *INCLUDES, "-c", source, "-o", tmp_path / "rows.o"]
    subprocess.run(command, check=True)
    assert b"sx_fold_20" in (tmp_path / "rows.o").read_bytes()


def test_a_field_too_wide_for_the_registers_stays_portable():
    assert rows.fp(20) and not rows.fp(21) and not rows.fp2(21)
    assert not any("_21" in text for text in rows.files("", [20, 21]).values())
