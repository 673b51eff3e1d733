"""The register map in CMSIS-SVD, for debuggers and svd2rust."""

from xml.etree.ElementTree import Element

from sextic.accel.field import Field
from sextic.accel.registers import REGISTERS, Register
from sextic.ip.block import ACCESS, EFFECTS, SUMMARY, VERSION, fields_of, plain
from sextic.ip.xml_text import document, element
from sextic.machine.bus import WINDOW_BYTES

BASE_ADDRESS = 0x43C00000  # the format needs one, and this is the Zybo's
_EFFECT_TAGS = {"write": "modifiedWriteValues", "read": "readAction"}


def _values(**values: str | int) -> list[Element]:
    return [element(tag, value) for tag, value in values.items()]


def _behaviour(register: Register) -> list[Element]:
    """Given for the register and again for each field, since tools differ in where they look."""
    if not register.effect:
        return []
    cause, effect = EFFECTS[register.effect]
    return [element(_EFFECT_TAGS[cause], effect)]


def _field(register: Register, field: Field) -> Element:
    return element(
        "field",
        *_values(name=field.name, description=plain(field.doc)),
        *_values(bitOffset=field.shift, bitWidth=field.width, access=ACCESS[register.access]),
        *_behaviour(register),
    )


def _register(register: Register) -> Element:
    known = 0 if register.reset is None else 0xFFFFFFFF
    return element(
        "register",
        *_values(name=register.name, description=plain(register.doc)),
        *_values(addressOffset=f"{register.offset:#04x}", size=32, access=ACCESS[register.access]),
        *_values(resetValue=f"{register.reset or 0:#010x}", resetMask=f"{known:#010x}"),
        *_behaviour(register),
        element("fields", *(_field(register, field) for field in fields_of(register))),
    )


def text() -> str:
    peripheral = element(
        "peripheral",
        *_values(name="SEXTIC", description=SUMMARY, baseAddress=f"{BASE_ADDRESS:#x}"),
        element("addressBlock", *_values(offset=0, size=f"{WINDOW_BYTES:#x}", usage="registers")),
        element("registers", *map(_register, REGISTERS)),
    )
    device = element(
        "device",
        *_values(name="Sextic", version=VERSION, description=SUMMARY, addressUnitBits=8, width=32),
        element("peripherals", peripheral),
        schemaVersion="1.1",
    )
    return document(device)
