"""Makes one call on several secrets on the CPU model, and compares what could tell them apart."""

import functools
from typing import NamedTuple

from secrecy import operands
from secrecy.calls import laid_out
from sextic.library import Library
from sextic.machine.model import ModelMachine
from sextic.toolchain.firmware.library import m33_image

FEW = ("random", "opposites", "first zero", "second zero")


class Findings(NamedTuple):
    timing: list  # the functions whose traces differ
    memory: list  # the parts of RAM that do


NOTHING = Findings([], [])


@functools.cache
def secrets(curve, image_curve):
    """Every case's operands, for the images of that curve alone, or with None of all."""
    return operands.draw(Library(ModelMachine(m33_image(image_curve)), curve), curve)


def cases(names=FEW, curve="bn254n"):
    """The operands of those cases, for the images of that curve alone."""
    return [secrets(curve, curve)[name] for name in names]


def compare(library, operation, secret_cases, around=None, status=None):
    """`around(call)` makes the call, for a test that watches more than the processor."""
    machine, seen, timing, memory = library.machine, None, set(), set()
    traced = hasattr(machine, "take_trace")
    for case in secret_cases:
        with laid_out(library, operation, case) as call:
            if traced:
                machine.take_trace()
            result = around(call) if around else call.run()
            trace = machine.take_trace() if traced else None
            ram = _residue(machine, call, (status or operation.status) in ("SX_OK", None))
            call.expect(result.value, status)
        seen = seen or (trace, ram)
        if traced:
            timing.update(machine.differences(seen[0], trace))
        memory.update(_places(library, call, seen[1], ram))
    return Findings(sorted(timing), sorted(memory))


def _residue(machine, call, has_outputs):
    """All of RAM, less the inputs and the outputs."""
    start = machine.symbol("port_stack_bottom")
    ram = bytearray(machine.read(start, machine.symbol("port_free_end") - start))
    for address, data in call.inputs + (call.outputs if has_outputs else []):
        ram[address - start : address - start + len(data)] = bytes(len(data))
    return ram


def _places(library, call, a, b):
    if a == b:
        return []
    start, top = (library.machine.symbol(f"port_stack_{end}") for end in ("bottom", "top"))
    differing = [start + i for i, (x, y) in enumerate(zip(a, b, strict=True)) if x != y]
    regions = [("the context", library.context, library.sizeof("sx_context"))]
    regions += [("a spent argument", address, len(data)) for address, data in call.spent]
    places = {
        next((name for name, first, size in regions if 0 <= at - first < size), "elsewhere")
        for at in differing
        if at >= top
    }
    if depths := [top - at for at in differing if at < top]:
        places.add(f"the stack, from {min(depths)} to {max(depths)} bytes down")
    return places
