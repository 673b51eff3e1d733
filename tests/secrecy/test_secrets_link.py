"""By default, no secret crosses the SPI link."""

import functools
import struct

import pytest

from secrecy.calls import laid_out
from secrecy.table import OPERATIONS, STANDARD_ROWS, quick_among
from secrecy.watch import FEW, cases, compare
from sextic.accel import registers
from support import frames
from support.rigs import SpiRig

INPUT, OUTPUT = registers.INPUT.offset, registers.OUTPUT.offset


class Probe:
    """Sees both directions of the link, whose words lie in order among the frames."""

    def __init__(self):
        self.rig = SpiRig()
        self.library = self.rig.library(fallback=True)
        self.rig.wire = self._wire
        self.words = []

    def _wire(self, out, exchange):
        heard = exchange(out)
        writes, (offset, count) = frames.parse(out)
        self.words += [word for at, words in writes if at == INPUT for word in words]
        if offset == OUTPUT:
            self.words += struct.unpack(f"<{count}I", heard[-4 - 4 * count : -4])
        return heard

    def overhear(self, name, operands):
        with laid_out(self.library, OPERATIONS[name], operands) as call:
            self.words = []
            call.expect(call.run().value)
        return self.words

    def trust(self):
        library = self.library
        options = library.constant("SX_TRUST_LINK")
        library.operate("sx_init", library.descriptor, self.rig.transport, options)

    def close(self):
        self.rig.close()


@functools.cache
def probe(trusted):
    opened = Probe()
    if trusted:
        opened.trust()
    return opened


def key_words(operands, scheme):
    """The private key's first coordinate, as the link would carry it."""
    return set(struct.unpack_from("<8I", operands.loaded(scheme, "key"), 4))


SIGNING = ["bls_sign", "blmq_sign", "ps_sign"]
EXTRACTION = ["bf_extract", "bb1_extract", "blmq_extract"]
DECRYPTION = ["bb1_decapsulate", "bf_decrypt/other key"]
# Each of this row's keys has a ciphertext of its own, which is public, and does cross.
COMPARABLE = [name for name in STANDARD_ROWS if name != "bf_decrypt"]


@quick_among(COMPARABLE, SIGNING + EXTRACTION[:2] + DECRYPTION)
def test_by_default_the_link_carries_the_same_whatever_the_secret(name):
    first, second = (probe(False).overhear(name, operands) for operands in cases(FEW[:2]))
    assert first == second


@quick_among(SIGNING + EXTRACTION + DECRYPTION, ["bls_sign", "bf_extract"])
def test_a_trusted_link_carries_the_secret(name):
    first, second = (probe(True).overhear(name, operands) for operands in cases(FEW[:2]))
    assert first != second


@pytest.mark.parametrize("name", ["g1_mul", "g2_add"])
def test_a_trusted_link_leaves_nothing_on_the_stack(name):
    """It does in the buffers of the sx_link."""
    probe(True).overhear(name, *cases(FEW[:1]))  # which records the routines
    found = compare(probe(True).library, OPERATIONS[name], cases(FEW[:2]))
    assert found.memory and not [place for place in found.memory if place.startswith("the stack")]


@pytest.mark.parametrize("trusted", [False, True])
def test_the_key_of_a_decryption_crosses_only_a_trusted_link(trusted):
    (operands,) = cases(FEW[:1])
    heard, key = set(probe(trusted).overhear("bf_decrypt", operands)), key_words(operands, "bf")
    assert heard, "the public ciphertext is checked on the accelerator"
    assert heard & key == (key if trusted else set())
