"""Operations on each profile, under random flipped bits and stuck outputs, one fault at a time.

The fault comes at a random access of the operation or of the set-up before it. Half of them run
under SX_REQUIRE_ACCELERATOR, and the accelerator must work again afterwards. With the checks off,
the same soak must find a wrong answer.
"""

import random
from collections import Counter
from contextlib import closing

import pytest

from sextic.accel import registers
from support import fault_rig
from support.fault_rig import ONES, FaultRig, Strike

# The short operations set the pace. Each has as many words on the bus as a long one, or more.
WEIGHTS = {"point": 3, "off the curve": 3, "gt_mul": 8, "gt_square": 8, "g1_add": 4}
WEIGHTS |= {"in G2": 2, "outside G2": 2, "g1_mul": 1, "pairing": 1}
OUTPUTS = [None, *(r.offset for r in (registers.OUTPUT, registers.STATUS, registers.TICKET))]
COUNTS = {"large": 800, "medium": 600, "small": 600}  # of faults, on each profile
ROUTINE_WORDS = 600  # about what sx_init stores


def on_memory(rig, rng):
    """In a word that is just written, or in any of those that bn254n uses."""
    kind = rng.choice(sorted({path.rstrip("0123456789") for path in rig.rtl.memories}))
    path = rng.choice([path for path in rig.rtl.memories if path.startswith(kind)])
    memory = rig.rtl.memories[path]
    used = {
        "program": ROUTINE_WORDS,
        "slices": rig.words,
        "banks": rig.words * (registers.DATAPATH["REGISTERS"].get(rig.datapath) + 7 & ~7),
    }.get(path.rpartition(".")[2].partition("_")[0], memory.words)
    fresh = fault_rig.is_buffer(path) or ("registers" in path and rng.random() < 0.5)
    word = None if fresh else rng.randrange(min(used, memory.words))
    return fault_rig.memory_bit(path, [word], rng.randrange(memory.bits))


def stuck(_rig, rng):
    register = rng.choice(OUTPUTS)
    if register and rng.random() < 0.25:
        return fault_rig.frozen(register)
    lines = rng.choice([ONES, 1 << rng.randrange(32)])
    return fault_rig.stuck(rng.choice([0, ONES]), lines, register)


FAULTS = {
    "data bit": (5, lambda _, rng: fault_rig.data_bit(rng.randrange(32))),
    "address bit": (3, lambda _, rng: fault_rig.address_bit(rng.randrange(12))),
    "direction bit": (1, lambda *_: fault_rig.direction_bit),
    "memory bit": (8, on_memory),
    "stuck output": (3, stuck),
}


class Soak(FaultRig):
    def __init__(self, profile, fallback, seed, blind=False):
        super().__init__(profile, blind)
        self.rng, self.outcomes = random.Random(seed), Counter()
        self.datapath = self.sound(registers.DATAPATH.offset)
        self.words = 256 // registers.DATAPATH["WORD_BITS"].get(self.datapath)
        self.context = self.library("bn254n", fallback=fallback)
        self.jobs = [fault_rig.jobs(k) for k in (3, 1 << 100 | 7)]
        self.traffic = {}  # the accesses of each job, with and without a set-up before it

    def sound_run(self, name, cold):
        assert self.attempt(self.context, self.jobs[0][name]) == "SX_OK", "it does not recover"
        self.traffic[name, cold] = self.accesses.copy()

    def run(self, count):
        rng, cold = self.rng, True
        self.rtl.reset()
        while self.outcomes.total() < count:
            (name,) = rng.choices(list(WEIGHTS), WEIGHTS.values())
            if (name, False) not in self.traffic:
                self.rtl.reset()
                self.sound_run(name, True)
                self.sound_run(name, False)
                cold = False
            elif cold and rng.random() < 0.7:  # so the other faults may meet the set-up
                self.sound_run("point", True)
                cold = False

            (kind,) = rng.choices(list(FAULTS), [weight for weight, _ in FAULTS.values()])
            offset, accesses = rng.choice(sorted(self.traffic[name, cold].items()))
            effect = FAULTS[kind][1](self, rng)
            strike = Strike(effect, offset, rng.randrange(accesses), lasts=kind == "stuck output")
            self.bus_errors = 0
            outcome = self.attempt(self.context, rng.choice(self.jobs)[name], strike)
            assert cold or not self.bus_errors, "it would trap the processor"
            missed = self.rtl.call_off() or not strike.struck
            if not missed:
                self.outcomes[kind, outcome] += 1
            cold = outcome != "SX_OK"


def soak(profile, count, blind=False):
    """Half of the faults with a fallback, and half with the accelerator required."""
    outcomes = Counter()
    for seed, fallback in enumerate([True, False]):
        with closing(Soak(profile, fallback, f"{profile} {seed}", blind)) as rig:
            rig.run(count // 2)
            outcomes += rig.outcomes
    return outcomes


@pytest.mark.slow
def test_soak(on_record):
    rows, harmless = {kind: {} for kind in FAULTS}, Counter()
    for profile, count in COUNTS.items():
        outcomes = soak(profile, count)
        lines = (f"{k}, {o}: {n}" for (k, o), n in sorted(outcomes.items()))
        print(f"\n{profile}:", *lines, sep="\n")
        assert outcomes.total() == count
        for kind, row in rows.items():
            row[profile] = sum(n for (other, _), n in outcomes.items() if other == kind)
            assert outcomes[kind, "SX_OK"] < row[profile] * 0.6, f"too few of {kind} hit anything"
            harmless[kind] += outcomes[kind, "SX_OK"]
    on_record({"bus_soak": {kind: rows[kind] | {"harmless": harmless[kind]} for kind in rows}})


@pytest.mark.slow
def test_the_soak_sees_what_it_looks_for():
    with pytest.raises(AssertionError, match="wrong"):
        soak("large", 60, blind=True)
