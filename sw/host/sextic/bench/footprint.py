"""The flash and RAM of an image that does nothing but check two points and pair them."""

from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from elftools.elf.elffile import ELFFile

from sextic.errors import DeviceError
from sextic.machine.model import ModelMachine
from sextic.reference import Curve
from sextic.toolchain.firmware.library import FIRMWARE, Variant, m33_image

_SOFTWARE = ("SX_WITH_ACCELERATOR=0",)
BUILDS = {
    "speed": Variant(defines=_SOFTWARE),
    "size": Variant(defines=(*_SOFTWARE, "SX_SMALL=1", "SX_WITH_COMPRESSION=0"), flags=("-Os",)),
    "speed with accelerator": Variant(),
}

_PROGRAM = FIRMWARE / "ports" / "cortex-m33" / "pairing_only.c"
_STEPS = ("pairing_only_read", "pairing_only_pair", "pairing_only_write")
_IN_FLASH = (".text", ".rodata", ".ARM.exidx", ".ramfunc", ".data")
_IN_RAM = (".ramfunc", ".data", ".bss")


class Footprint(NamedTuple):
    cycles: int  # of the pairing, in software
    flash: int  # start-up code and the C library's routines included
    ram: int  # code in RAM, the context, the three elements, and the stack
    stack: int


def footprint(curve: Curve, build: str) -> Footprint:
    descriptor, width = f"sx_{curve.name}", curve.field_bytes
    variant = replace(BUILDS[build], sources=(_PROGRAM,), only=(descriptor, *_STEPS))
    elf = m33_image(curve.name, variant)
    with elf.open("rb") as stream:
        sizes = {section.name: section.data_size for section in ELFFile(stream).iter_sections()}

    with closing(ModelMachine(elf)) as machine:
        buffer = machine.allocate(12 * width)
        machine.write(buffer, _raw((*(curve.g1 or ()), *(curve.g2 or ())), width))
        arguments = ((machine.symbol(descriptor), buffer, width), (), (buffer, width))
        calls = [machine.call(step, *words) for step, words in zip(_STEPS, arguments, strict=True)]
        if machine.read(buffer, 12 * width) != _raw(curve.pairing(curve.g1, curve.g2), width):
            raise DeviceError(f"the {build} build's pairing differs from the reference")

    stack = max(call.stack_bytes or 0 for call in calls)
    flash, ram = (sum(sizes.get(name, 0) for name in names) for names in (_IN_FLASH, _IN_RAM))
    return Footprint(calls[1].cycles or 0, flash, ram + stack, stack)


def _raw(values: tuple[int, ...], width: int) -> bytes:
    return b"".join(value.to_bytes(width, "big") for value in values)
