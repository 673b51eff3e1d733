"""What the exported headers share: their names, their stamp, and structs as C initialisers.

An element is a curve and then plain words, in every build and on either engine. C pads the words
with zeros to the build's width, so one initialiser serves them all.
"""

import re
import struct
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from sextic.api import api
from sextic.backends import open_library
from sextic.errors import InputError
from sextic.layout import comma_rows
from sextic.library import Library
from sextic.reference import Curve

LAYOUT = 1  # SX_PREPARED_LAYOUT_ of abi.h
OTHER_LAYOUT = f"SX_PREPARED_LAYOUT_ != {LAYOUT}"
CONST = "__attribute__((unused)) static const"

Lines = list[str]


def check_name(name: str, objects: Iterable[str], macros: Iterable[str]) -> None:
    """`objects` and `macros` are the endings that a header gives to that prefix."""
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name):
        raise InputError(f"--name must be a C identifier, not {name!r}")
    made = {f"{name}_{part}" for part in objects} | {f"{name.upper()}_{part}" for part in macros}
    if taken := made & api().names:
        raise InputError(
            f"--name {name} would define {min(taken)}, which the library's headers have: "
            "choose another name"
        )


@contextmanager
def preparing(curve: Curve) -> Iterator[Library]:
    """The library whose structs are written out. A board would not hand over its own."""
    with closing(open_library("native", curve.name)) as library:
        library.symbol(f"sx_library_was_not_built_with_prepared_keys_of_layout_{LAYOUT}")
        yield library


def needing(switch: str) -> Lines:
    return [f"#if !{switch}", f'#error "this header needs a library with {switch}"', "#endif"]


def stamp(name: str, curve: Curve) -> Lines:
    """What the linker checks, for a library that is not that of the headers."""
    return [*needing(f"SX_WITH_{curve.name.upper()}"), f"SX_ABI_STAMP_({name}_, {LAYOUT});"]


def byte_array(name: str, data: bytes) -> Lines:
    body = indented(comma_rows([f"0x{byte:02x}" for byte in data], 16))
    return ["", f"static const uint8_t {name}[{len(data)}] = {{", *body, "};"]


def element(library: Library, curve: Curve, data: bytes) -> Lines:
    """The initialiser of a point, a table of lines or an element of GT, from its struct."""
    tag, body = data[: library.pointer_bytes], data[library.pointer_bytes :].rstrip(b"\0")
    if not any(tag):
        return ["{NULL, {0}}"]
    words = [f"0x{word:08x}" for (word,) in struct.iter_unpack("=I", body + bytes(-len(body) % 4))]
    return [f"{{&sx_{curve.name}, {{", *indented(comma_rows(words or ["0"], 8)), "}}"]


def indented(lines: Iterable[str]) -> Lines:
    return [f"    {line}" for line in lines]


def braced(members: Iterable[Lines | str], before: str = "", after: str = "") -> Lines:
    """An initialiser of those members, each of one line or of several."""
    lines = []
    for member in members:
        *first, last = [member] if isinstance(member, str) else member
        lines += [*first, f"{last},"]
    return [f"{before}{{", *indented(lines), f"}}{after}"]


def labelled(label: str, member: Lines) -> Lines:
    return [f"{label} {member[0]}", *member[1:]]


def definition(declaration: str, members: Iterable[Lines | str]) -> Lines:
    return ["", *braced(members, f"{CONST} {declaration} = ", ";")]
