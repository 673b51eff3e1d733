"""The ranges that lazy reduction relies on, for every curve, from the firmware's own sources.

The committed assembly that estimates each quotient runs on z3's integers. The products of every
kernel, and the accelerator's sums, are checked on formulas that are transcribed from the sources.
Nothing here uses the generator's own test, and the NEON kernels are not covered.
"""

import ctypes
import re
from pathlib import Path

import pytest

from sextic.accel.registers import DATAPATH
from sextic.generate.bounds import Estimator, split
from sextic.reference import CURVES
from sextic.reference.fields import words_for
from sextic.toolchain import run
from sextic.toolchain.firmware.library import FIRMWARE
from support.ranges import OutOfRange, check_accelerator, check_reduced, check_umaal

SOURCES = FIRMWARE / "src"
FACTOR, TERMS = (
    int(re.search(rf"#define {name} +(\d+)", (SOURCES / "curve.h").read_text())[1])
    for name in ("SX_MAX_FACTOR", "SX_MAX_TERMS")
)
RECIPROCAL_DOWN, SHIFT, RECIPROCAL_UP = 1, 2, 3

every_curve = pytest.mark.parametrize("name", CURVES)


def descriptor(name):
    return (SOURCES / "generated" / f"{name}.c").read_text()


def table_of(name):
    words = re.search(r"uint32_t table\[\] = \{(.*?)\}", descriptor(name), re.S)[1]
    return [int(word, 16) for word in re.findall(r"0x\w+", words)]


def words_of(name):
    return (len(table_of(name)) - 4) // 3


def umaal(name, **changes):
    """The arguments of `check_umaal`."""
    assembly = (SOURCES / "generated" / f"umaal_{words_of(name)}.S").read_text()
    real = {"p": CURVES[name].p, "table": table_of(name), "assembly": assembly}
    return real | {"factor": FACTOR, "terms": TERMS} | changes


@every_curve
def test_the_software_engine(name):
    check_reduced(CURVES[name].p, words_of(name), TERMS)
    check_umaal(**umaal(name))


@pytest.mark.parametrize(
    ("constant", "change", "kernel"),
    [
        (RECIPROCAL_DOWN, lambda x: x + x // 1000, "fp_add"),
        (RECIPROCAL_DOWN, lambda x: x - x // 100, "fp_add_scaled"),
        (RECIPROCAL_UP, lambda x: x - x // 1000, "fp_sub"),
        (SHIFT, lambda x: x + 1, "fp_add"),
    ],
)
def test_a_wrong_constant_is_caught(constant, change, kernel):
    table = table_of("bls12_381")
    table[constant] = change(table[constant])
    with pytest.raises(OutOfRange, match=kernel):
        check_umaal(**umaal("bls12_381", table=table))


@pytest.mark.parametrize(
    ("pattern", "replacement", "caught"),
    [
        (r"(smmul .*\n) +add .*\n", r"\1", "fp_sub with k = 1: the result"),
        (r"asr ", "lsr ", "an unsigned word overflows"),
        (r"(\[r1, #-12\]\n +lsr \w+, \w+), \w+", r"\1, 15", "reduce: the result"),
    ],
    ids=["no-rounding-up", "unsigned-shift", "long-shift"],
)
def test_a_wrong_instruction_is_caught(pattern, replacement, caught):
    assembly = re.sub(pattern, replacement, umaal("bn254n")["assembly"])
    with pytest.raises(OutOfRange, match=caught):
        check_umaal(**umaal("bn254n", assembly=assembly, factor=0))


def test_a_prime_or_a_sum_that_does_not_fit_is_caught():
    short = 2**228 + 1  # its top word is too short to estimate from
    with pytest.raises(OutOfRange, match="the result is out of range"):
        check_umaal(**umaal("bn254n", p=short, table=Estimator(short).table()))
    with pytest.raises(OutOfRange, match="real part of fp2_dot positive"):
        check_umaal(**umaal("alt_bn128", terms=5, factor=0))
    with pytest.raises(OutOfRange, match="a sum of products is not below p"):
        check_reduced(CURVES["alt_bn128"].p, 8, terms=6)


def driver(folder, session):
    """Every (bits of R, terms) that this session.c picks for a modulus, on any datapath at all."""
    (folder / "engine" / "accel").mkdir(parents=True)
    (folder / "engine" / "accel" / "session.c").write_text(session)
    flags = ["-shared", "-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-Wl,--gc-sections"]
    flags += ["-Werror", *(f"-I{path}" for path in (folder, SOURCES, FIRMWARE / "include"))]
    command = ["gcc", *flags, Path(__file__).with_name("probe_driver.c"), "-o", folder / "probe.so"]
    run("Compiling the driver", command, log=folder / "log")
    choose = ctypes.CDLL(str(folder / "probe.so")).choose
    choose.restype = ctypes.c_bool

    def choices(p):
        n, found, choice = words_for(p), set(), (ctypes.c_uint32 * 2)()
        words = (ctypes.c_uint32 * n)(*split(p, n))
        roomy = DATAPATH["MAX_WORDS"].put(DATAPATH["MAX_WORDS"].mask) | DATAPATH["REGISTERS"].put(
            128
        )
        for bits in range(32, DATAPATH["WORD_BITS"].mask, 32):
            for terms in range(1, DATAPATH["MAX_TERMS"].mask + 1):
                shape = roomy | DATAPATH["WORD_BITS"].put(bits) | DATAPATH["MAX_TERMS"].put(terms)
                if choose(shape, words, n, choice):
                    assert choice[1] <= terms
                    found.add((choice[0] * bits, choice[1]))
        return found

    return choices


SESSION = (SOURCES / "engine" / "accel" / "session.c").read_text()


@pytest.fixture(scope="module")
def choices(tmp_path_factory):
    return driver(tmp_path_factory.mktemp("driver"), SESSION)


def check_choices(p, choices):
    assert choices, "no datapath holds this curve"
    # The range of a sum only widens with its terms, so the longest for each R stands for the rest.
    for bits, terms in dict(sorted(choices)).items():
        check_accelerator(p, bits, terms)


@every_curve
def test_the_accelerator(choices, name):
    check_choices(CURVES[name].p, choices(CURVES[name].p))


def test_a_driver_that_allows_one_term_more_is_caught(tmp_path):
    greedy = driver(tmp_path, SESSION.replace("/ (top + 1)", "/ (top + 1) + 1"))
    p = CURVES["alt_bn128"].p
    with pytest.raises(OutOfRange, match="the multiplier: the result is out of range"):
        check_choices(p, greedy(p))
