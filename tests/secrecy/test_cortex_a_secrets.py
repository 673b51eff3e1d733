"""The wipe of the stack reaches as deep as a Cortex-A's kernels, of which NEON's need the most."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from secrecy import operands
from secrecy.planted import marked_public
from secrecy.table import OPERATIONS, STANDARD_ROWS
from secrecy.watch import NOTHING, compare
from sextic.library import Library
from sextic.machine.user import UserMachine
from sextic.toolchain.firmware.library import Variant
from support.cortex_a import ARCHITECTURES, OWN_STACK, with_forms

_STACK_BYTES, _FREE_BYTES = 1 << 16, 1 << 18


class OnItsOwnStack(UserMachine):
    """As secrecy.host.HostMachine."""

    def __init__(self, architecture, variant):
        super().__init__(architecture, variant)
        self._arguments, bottom = self.allocate(10 * self._word), self.allocate(_STACK_BYTES)
        self._layout = {
            "port_stack_bottom": bottom,
            "port_stack_top": bottom + _STACK_BYTES,
            "port_free_end": bottom + _STACK_BYTES + _FREE_BYTES,
        }

    def symbol(self, name):
        return self._layout[name] if name.startswith("port_") else super().symbol(name)

    def call(self, function, *arguments):
        stack = self.symbol("port_stack_bottom")
        self.write(stack, bytes(_STACK_BYTES))
        self.write(self._arguments, self._words(*arguments, *[0] * (10 - len(arguments))))
        place = stack, _STACK_BYTES, self.symbol(function)
        result = super().call("call_on", *place, self._arguments)
        # These lie above the library's frames. On ARMv7, host.c's way back saves a register there.
        self.write(stack + _STACK_BYTES - 8, bytes(8))
        return result


def leaks(architecture, variant, curve, operations):
    """The operands are made on another machine, as making them leaves traces in memory."""
    with (
        closing(Library(UserMachine(architecture, variant), curve)) as maker,
        closing(Library(OnItsOwnStack(architecture, variant), curve)) as library,
    ):
        cases = operands.draw(maker, curve, ["random", "opposites"]).values()
        found = {name: compare(library, row, cases) for name, row in operations.items()}
    return {name: findings for name, findings in found.items() if findings != NOTHING}


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_only_a_public_operation_leaves_something(architecture):
    operations = {name: OPERATIONS[name] for name in ("pairing", "g2_mul", "gt_pow")}
    operations["public"] = marked_public("g1_mul")
    assert list(leaks(architecture, with_forms("bn254n"), "bn254n", operations)) == ["public"]


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_wipe_leaves_no_gap_for_an_earlier_call(architecture):
    variant = with_forms("bn254n")
    variant = replace(variant, sources=[*variant.sources, Path(__file__).with_name("leftovers.c")])
    with closing(UserMachine(architecture, variant)) as machine:
        assert machine.call("markers_left", False).value > 0
        assert machine.call("markers_left", True).value == 0


@pytest.mark.slow
@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("neon", [False, True], ids=["scalar", "neon"])
def test_nothing_stays_behind(architecture, neon):
    # With one curve, the buffers of SX_MAX_WORDS leave the least margin.
    defines = ["SX_WITH_BLS12_381=1", f"SX_NEON={neon:d}"]
    variant = Variant(defines=defines, sources=[OWN_STACK])
    operations = {name: OPERATIONS[name] for name in STANDARD_ROWS}
    assert not leaks(architecture, variant, "bls12_381", operations)
