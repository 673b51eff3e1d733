"""The library on ARMv7 and AArch64 under qemu-user, and the benchmark of its kernels."""

import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sextic.bench import cortex_a, kernels, mca
from sextic.errors import DeviceError, ToolError
from sextic.generate.bounds import Estimator
from sextic.library import Library
from sextic.machine.user import UserMachine
from sextic.reference import CURVES
from sextic.reference.fields import words_for
from sextic.toolchain import find
from sextic.toolchain.firmware.library import FIRMWARE
from support.checks import standards
from support.cortex_a import ARCHITECTURES, FEW, with_forms
from support.subjects import Subject, tour
from support.vectors import SHARED

each_architecture = pytest.mark.parametrize("architecture", ARCHITECTURES)
VECTOR_SUITE = ["arithmetic/test_vectors.py", "arithmetic/test_standards.py"]
VECTOR_SUITE += [f"protocols/test_{name}.py" for name in ("hash", "bls", "bls_vectors", "drand")]
VECTOR_SUITE += ["protocols/test_groth16.py::test_outside_proofs"]


@pytest.fixture(scope="module", params=ARCHITECTURES)
def traced(request):
    with closing(UserMachine(request.param, with_forms("bn254n"), traced=True)) as machine:
        yield request.param, machine


@each_architecture
@pytest.mark.parametrize("curve", FEW)
def test_a_sample_with_neon(architecture, curve):
    with closing(Library(UserMachine(architecture, with_forms(curve)), curve)) as library:
        on = Subject(library, CURVES[curve], architecture)
        tour(on)
        if SHARED.is_dir():  # a skip would hide that the tour has passed
            standards.curve_vectors(on)


@each_architecture
def test_the_scalar_kernels_and_every_form_agree_with_neon(architecture):
    with closing(UserMachine(architecture, with_forms("bn254n"))) as machine:
        for curve in FEW:
            results = set()
            for task in kernels.TASKS:
                checksums = []
                for _ in kernels.contenders(machine, curve, task):
                    machine.call("bench_run")
                    checksums.append(machine.call("bench_checksum").value % 2**32)
                assert len(set(checksums)) == 1 and (len(checksums) > 1 or task == "Fp product")
                results.add(checksums[0])
            assert len(results) == len(kernels.TASKS)


@pytest.mark.slow
@each_architecture
@pytest.mark.parametrize("neon", "01", ids=["scalar", "neon"])
def test_the_whole_vector_suite(architecture, neon):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "support.cortex_a", "-m", "not slow"]
    command += ["--native-on", architecture, "--neon", neon]
    command += [Path(__file__).parents[1] / name for name in VECTOR_SUITE]
    command += ["-k", "not m33 and not accel and not qemu"]
    done = subprocess.run(command, capture_output=True, text=True)
    print(done.stdout)
    assert done.returncode == 0, done.stderr


def test_operands_do_not_steer_the_products(traced):
    architecture, machine = traced
    curve = CURVES["bls12_461"]
    n = words_for(curve.p)
    table = machine.allocate(4 * (4 + 3 * n))
    machine.write(table, b"".join(w.to_bytes(4, "little") for w in Estimator(curve.p).table()))
    scalar = n if architecture == "armv7" else f"wide_{n}"
    sums = (machine.symbol(f"sx_fp_{name}_{scalar}") for name in ("add", "sub"))
    field, x = machine.call("kernel_field", table, *sums).value, machine.allocate(8 * n)
    for name in (f"sx_fp2_{op}_{kind}" for op in ("mul", "sqr") for kind in (scalar, f"neon_{n}")):
        traces = []
        for value in [(0, 0), (0, curve.p - 1), (curve.p - 1, curve.p - 1), curve.g1]:
            machine.write(x, b"".join(part.to_bytes(4 * n, "little") for part in value))
            traces.append(machine.trace(name, field, x, x, x))
        assert traces[0] and all(trace == traces[0] for trace in traces), name


def test_a_trace_holds_each_product_once(traced):
    """254 bits are 8 words, 4 limbs or 9 digits. A product and a reduction each take the square."""
    architecture, machine = traced
    scalar = ("umaal", "umull") if architecture == "armv7" else ("umulh",)
    counts = {}
    for contender in kernels.contenders(machine, "bn254n", "two products"):
        names = [line.split()[0] for block in machine.trace("bench_run") for line in block]
        wanted = scalar if contender == "scalar" else ("vmlal.u32", "umlal")
        counts[contender] = sum(name in wanted for name in names)
    # A reduction by UMAAL uses it for 9 sums as well.
    assert counts.pop("scalar") == (2 * (2 * 8**2 + 9) if architecture == "armv7" else 4 * 4**2)
    assert counts.pop("Karatsuba") == 2 * 5**2 + 4**2 + 9**2
    assert counts == dict.fromkeys(("schoolbook", "Comba", "interleaved"), 2 * 9**2)


def test_llvm_mca_takes_the_traces(traced, on_record):
    architecture, machine = traced
    figures = cortex_a.measure(architecture, machine, "bn254n", "Fp2 product")
    assert [key.split(", ")[2] for key in figures] == ["scalar", "NEON"]
    for count, *estimates in map(dict.values, figures.values()):
        assert all(count / 4 < cycles < 4 * count for cycles in estimates)
    on_record({"cortex_a": figures})


def test_a_sampled_estimate_is_that_of_the_whole(monkeypatch):
    monkeypatch.setattr(mca, "_RUNS", 10)
    chain = [("mul x0, x0, x0",) * 10] * 100
    whole = mca.cycles("aarch64", "cortex-a57", chain)
    assert whole > 3 * mca.instructions(chain)
    assert mca.cycles("aarch64", "cortex-a57", chain * 300) == pytest.approx(300 * whole, rel=0.01)
    with pytest.raises(ToolError, match="llvm-mca failed"):
        mca.cycles("aarch64", "cortex-a57", [("nop", "no such instruction")])


def test_a_crash_is_reported():
    machine = UserMachine("armv7", with_forms("bn254n"))
    with closing(machine), pytest.raises(DeviceError, match="crashed under QEMU in sx_words_copy"):
        machine.call("sx_words_copy", 0, 0, 1)


@pytest.mark.parametrize(
    ("compiler", "flags", "expected"),
    [
        ("arm-none-eabi-gcc", "-mcpu=cortex-a9 -marm", "1 0 0"),
        ("arm-none-eabi-gcc", "-mcpu=cortex-a9 -mfpu=neon -mfloat-abi=hard", "1 0 0"),
        ("arm-none-eabi-gcc", "-mcpu=cortex-a9 -mfpu=neon -mfloat-abi=hard -DSX_NEON=1", "1 0 1"),
        ("arm-none-eabi-gcc", "-mcpu=cortex-a9 -mfpu=neon -mfloat-abi=soft -DSX_NEON=1", None),
        ("arm-none-eabi-gcc", "-mcpu=cortex-m33 -mfloat-abi=hard -DSX_NEON=1", None),
        ("arm-none-eabi-gcc", "-mcpu=cortex-m3", "0 0 0"),
        ("arm-none-eabi-gcc", "-mcpu=arm1176jzf-s", "0 0 0"),
        ("aarch64-linux-gnu-gcc", "", "0 1 0"),
        ("aarch64-linux-gnu-gcc", "-mbig-endian", "0 0 0"),
        ("aarch64-linux-gnu-gcc", "-mgeneral-regs-only -DSX_NEON=1", None),
        ("aarch64-linux-gnu-gcc", "-DSX_PORTABLE=1", "0 0 0"),
        ("aarch64-linux-gnu-gcc", "-DSX_PORTABLE=1 -DSX_NEON=1", None),
    ],
)
def test_which_kernels_a_build_gets(compiler, flags, expected):
    command = [find(compiler), *flags.split(), "-E", "-P", "-xc", "-"]
    command += [f"-I{FIRMWARE / folder}" for folder in ("include", "src")]
    source = '#include "engine/soft/selection.h"\nSX_UMAAL SX_WIDE SX_NEON\n'
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    if expected:
        assert done.stdout.strip() == expected
    else:
        assert done.returncode and "SX_NEON needs" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("architecture", "qemu"), [("armv7", "arm"), ("aarch64", "aarch64")])
def test_the_program_for_a_board(architecture, qemu):
    command = [find(f"qemu-{qemu}"), kernels.board_program(architecture)]
    table = subprocess.check_output([*command, "bn254n"], text=True)
    assert table.splitlines()[2].split() == ["bn254n", *kernels.CONTENDERS]
    for task in kernels.TASKS:
        assert re.search(rf"^{task} +[1-9]", table, re.MULTILINE)
    refused = subprocess.run([*command, "bn254"], capture_output=True, text=True)
    assert refused.returncode == 2 and "bn254n alt_bn128" in refused.stderr
