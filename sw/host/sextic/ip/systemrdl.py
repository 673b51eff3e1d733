"""The register map in SystemRDL 2.0, to be instantiated in the map of a system."""

from textwrap import indent

from sextic.accel.field import Field
from sextic.accel.registers import REGISTERS, Register
from sextic.ip.block import NOTICE, SUMMARY, fields_of, plain

_EFFECTS = {
    "ones clear": "onwrite = woclr;",
    "a write clears": "onwrite = wclr;",
    "a read takes": "onread = ruser;",
}


def _braces(head: str, lines: list[str], tail: str = "") -> str:
    return "\n".join([f"{head} {{", *(indent(line, "    ") for line in lines), f"}}{tail};"])


def _description(doc: str) -> str:
    return 'desc = "{}";'.format(plain(doc).replace('"', r"\""))


def _hardware(register: Register) -> str:
    """The accelerator's own access to the fields."""
    if register.access != "r":
        return "hw = rw; we;" if register.volatile else "hw = r;"
    return "hw = w;" if register.volatile or register.reset is None else "hw = na;"


def _field(register: Register, field: Field) -> str:
    lines = [_description(field.doc), f"sw = {register.access};", _hardware(register)]
    lines += [_EFFECTS[register.effect]] if register.effect else []
    reset = "" if register.reset is None else f" = {field.get(register.reset):#x}"
    bits = f"{field.shift + field.width - 1}:{field.shift}"
    return _braces("field", lines, f" {field.name}[{bits}]{reset}")


def _register(register: Register) -> str:
    lines = [_description(register.doc), *(_field(register, f) for f in fields_of(register))]
    # The language allows `ruser` only in an external register.
    kind = "external reg" if register.effect == "a read takes" else "reg"
    return _braces(kind, lines, f" {register.name} @ {register.offset:#04x}")


def text() -> str:
    lines = [f'name = "{SUMMARY}";', "default regwidth = 32;", "default accesswidth = 32;"]
    return f"// {NOTICE}\n{_braces('addrmap sextic', [*lines, *map(_register, REGISTERS)])}\n"
