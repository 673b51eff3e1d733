"""Pairings on the RTL's SPI pins, under random faults on the wire and random resets.

The host's library drives `large` at 8 MHz into a 27 MHz core. One frame in 300 meets a flipped bit,
a cut, a lost byte, noise, silence, a repeat or a reset. A call must end within 5,000 frames, and
one that meets no fault must run on the accelerator. test_soak_bits.py covers the mapped bus.
"""

import ctypes
import random
from collections import Counter
from contextlib import closing
from ctypes import CFUNCTYPE, c_bool, c_size_t, c_void_p

import pytest

from sextic.accel import registers
from sextic.library import Library
from sextic.library.links import link_transport
from sextic.machine.native import NativeMachine
from sextic.machine.pins import VerilatedPins
from sextic.reference import CURVES
from sextic.toolchain.firmware.library import native_library
from support import frames
from support.frames import cut, flip, lose_a_byte, twice
from support.rigs import answer
from support.vectors import reference_case

CURVE = "bn254n"
SLOWEST_CLOCK = 27_000_000  # the hardest for the link, and the fewest cycles to simulate
MOST_FRAMES = 5000  # for one call: a set-up and a pairing, and the driver's time-out of 4,096 polls


def reset_within(out, pins, rng):
    at = rng.randrange(len(out) + 1)
    pins.select(True)
    heard = pins.shift(out[:at])
    pins.reset()
    heard += pins.shift(out[at:])
    pins.select(False)
    return heard


FAULTS = {
    "bit in a request": lambda out, pins, rng: pins.spi(flip(out, rng)),
    "bit in a reply": lambda out, pins, rng: flip(pins.spi(out), rng),
    "cut short": lambda out, pins, rng: pins.spi(cut(out, rng)),
    "lost byte": lambda out, pins, rng: pins.spi(lose_a_byte(out, rng)),
    "noise": lambda out, pins, rng: pins.spi(rng.randbytes(len(out))),
    "unplugged": lambda out, pins, rng: b"",
    "repeated": lambda out, pins, rng: twice(out, pins.spi, "spi"),
    "reset between frames": lambda out, pins, rng: (pins.reset(), pins.spi(out))[1],
    "reset in a frame": reset_within,
}


class Soak:
    """The host's build of the library on those pins. Each frame is struck with chance `rate`."""

    def __init__(self, seed):
        self.pins, self.rng = VerilatedPins(clock_hz=SLOWEST_CLOCK), random.Random(seed)
        self.rate, self.faults = 0, FAULTS
        self.struck, self.outcomes, self.frames = Counter(), Counter(), []
        self.callback = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_void_p, c_size_t)(self.transfer)
        link = link_transport("sx_transport_spi", ctypes.cast(self.callback, c_void_p).value, 0)
        self.frames.append(0)
        self.library = Library(NativeMachine(native_library()), CURVE, link, fallback=True)
        self.software = Library(NativeMachine(native_library()), CURVE)

    def transfer(self, _port, out, into, count):
        self.frames[-1] += 1
        if self.frames[-1] > MOST_FRAMES:
            return False
        request = ctypes.string_at(out, count)
        if self.rng.random() < self.rate:
            name = self.rng.choice(list(self.faults))
            self.struck[name] += 1
            heard = self.faults[name](request, self.pins, self.rng)
        else:
            heard = self.pins.spi(request)
        ctypes.memmove(into, heard.ljust(count, b"\xff"), count)
        return True

    def run(self, pairings):
        """Until the RTL has given that many. What falls back to software is checked too."""
        curve, first = CURVES[CURVE], reference_case(CURVE)
        q = self.software.g2(first.q).value
        p, expected = first.p, first.gt
        while self.outcomes["SX_OK"] < pairings:
            before = self.struck.total()
            self.frames.append(0)
            result = self.library.pairing([(self.software.g1(p).value, q)]).value
            outcome = self.library.fallback_reason()
            assert self.frames[-1] <= MOST_FRAMES, "it hangs"
            assert self.software.gt.integers(result) == expected, "the result is wrong"
            assert outcome == "SX_OK" or self.struck.total() > before, "it does not recover"
            self.outcomes[outcome] += 1
            # No two results are alike, so that a stale one is wrong.
            p, expected = curve.g1_add(p, first.p), curve.gt_mul(expected, first.gt)

    def close(self):
        for part in self.library, self.software, self.pins:
            part.close()


def soaked(pairings, rate, kinds):
    with closing(Soak(seed=1)) as soak:
        soak.rate = rate
        soak.run(pairings)
    print(f"\noutcomes: {dict(soak.outcomes)}\nfaults: {dict(soak.struck)}")
    assert len(soak.struck) >= kinds and any("reset" in name for name in soak.struck)
    return {
        "accelerated": soak.outcomes["SX_OK"],
        "in_software": soak.outcomes.total() - soak.outcomes["SX_OK"],
        "faults": soak.struck.total(),
        "resets": sum(count for name, count in soak.struck.items() if "reset" in name),
        "frames": sum(soak.frames),
        "most_frames": max(soak.frames),
    }


def test_a_short_soak():
    assert soaked(8, 1 / 100, 3)["accelerated"] == 8


@pytest.mark.slow
def test_a_long_soak(on_record):
    on_record({"link_soak": {"seed 1": soaked(1000, 1 / 300, len(FAULTS))}})


class PastEveryCheck:
    """Damages what OUTPUT gives, under a good CRC, and hands out the next ticket all the same."""

    ticket = None

    def __call__(self, out, pins, _rng):
        heard, (offset, count) = pins.spi(out), frames.parse(out)[1]
        if offset == registers.TICKET.offset:
            real = int.from_bytes(heard[-8:-4], "little")
            self.ticket = real or (self.ticket + registers.TICKET_STEP) % 2**32
            return answer(out, [self.ticket])
        return answer(out, [1] * count) if offset == registers.OUTPUT.offset else heard


def ever_changing(out, pins, rng):
    """A device that stays busy but seems to make progress, so that no time-out ends the wait."""
    offset, count = frames.parse(out)[1]
    status = registers.STATUS["BUSY"].put() | registers.STATUS["INPUT_FREE"].put(rng.randrange(9))
    return answer(out, [status] * count) if offset == registers.STATUS.offset else pins.spi(out)


@pytest.mark.parametrize(
    ("fault", "verdict"), [(PastEveryCheck(), "wrong"), (ever_changing, "hangs")]
)
def test_the_soak_sees_what_it_looks_for(fault, verdict):
    with closing(Soak(seed=1)) as soak, pytest.raises(AssertionError, match=verdict):
        soak.rate, soak.faults = 1, {"planted": fault}
        soak.run(1)
