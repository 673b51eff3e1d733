"""Under any compiler, setting and Cortex-M, no secret steers the software or stays behind."""

import pytest

from secrecy.settings import COMPILERS, CORES, SETTINGS, traced
from secrecy.table import OPERATIONS
from secrecy.watch import FEW, NOTHING, cases, compare

# Cheap rows that reach each kind of arithmetic.
SAMPLE = ["scalar_mul", "scalar_invert", "scalar_encode", "scalar_is_zero", "g1_add"]
SAMPLE += ["g1_decode/raw", "hash_to_scalar", "bls_secret_encode", "bf_master_generate"]
QUICK = {
    "gcc -O0": [*SAMPLE, "g1_table_mul"],
    "gcc -mcpu=cortex-m0plus -Os -DSX_SMALL=1": SAMPLE,
    "gcc -mcpu=cortex-m3 -Os -DSX_SMALL=1": SAMPLE,
}
# Without UMAAL a pairing takes ten times as long. The protocols add no arithmetic to these.
ON_CORES = [*SAMPLE, "scalar_reduce", "scalar_sub", "scalar_decode", "scalar_equal", "g2_add"]
ON_CORES += ["g1_mul", "g1_table_mul", "g1_decode/compressed", "g2_encode/compressed", "g1_equal"]
ON_CORES += ["gt_mul", "gt_encode/compressed", "map_to_g1", "random_scalar", "g2_is_identity"]
HEAVY = ["pairing", "g2_mul", "bls_sign", "bf_decrypt"]


def rows():
    for setting in [*COMPILERS, *CORES]:
        on_core = ON_CORES + (HEAVY if "SX_SMALL" in setting else [])
        for name in on_core if setting in CORES else OPERATIONS:
            marks = [] if name in QUICK.get(setting, []) else [pytest.mark.slow]
            yield pytest.param(setting, name, marks=marks, id=f"{setting}:{name}")


def groups_of_cases(setting, name):
    """Unoptimised, a function keeps what it returns in its frame, and may branch to return it."""
    answers = name.endswith(("_is_zero", "_is_identity", "_equal"))
    if not answers or "-O0" not in SETTINGS[setting].flags:
        return [cases()]
    zero = name.endswith(("_is_zero", "_is_identity"))
    true = ["first zero", "zeros"] if zero else ["zeros", "equals"]
    return [cases(true), cases([case for case in FEW if case not in true])]


@pytest.mark.parametrize(("setting", "name"), list(rows()))
def test_nothing_tells_secrets_apart(setting, name):
    library = traced(setting)
    for group in groups_of_cases(setting, name):
        assert compare(library, OPERATIONS[name], group) == NOTHING
