"""The public interface only grows, and on purpose: fixtures/surface.txt is what was promised.

A line there may never change or go. A failure prints the lines that a new feature must add.
"""

import argparse
import functools
import importlib
import inspect
import pkgutil
import re
import shutil

import pytest

from sextic import errors, groups, protocols
from sextic.backends import open_library
from sextic.cli import build_parser
from sextic.cli.options import commands_of
from sextic.generate.api import sources
from sextic.generate.api.public import read_api
from sextic.toolchain import ROOT
from sextic.toolchain.firmware.library import FIRMWARE

PROMISED = set((ROOT / "tests" / "fixtures" / "surface.txt").read_text().splitlines())
REGISTERS = "src/engine/accel/registers.h"


def declaration(c_type, name):
    """C's way to give that name that type."""
    if "(*)" in c_type:
        return c_type.replace("(*)", f"(*{name})", 1)
    element, bracket, length = c_type.partition("[")
    return f"{element}{'' if element.endswith('*') else ' '}{name}{bracket}{length}"


def header_surface(api):
    """Pairs of a header and a line."""
    yield from ((header, f"macro {name}") for name, header in api.macros.items())
    yield from ((header, f"object {name}") for name, header in api.objects.items())
    for name, c in api.constants.items():  # one without a value is a size, which follows the build
        yield c.header, f"constant {name}" + ("" if c.value is None else f" = {c.value}")
    for name, t in api.types.items():
        if t.kind == "struct":
            yield t.header, f"type {name}"
        if t.kind == "callback":
            yield t.header, f"function typedef {declaration(t.prototype, name)}"
        for place, m in enumerate(t.members):  # an initialiser may rely on the order
            yield t.header, f"member {name} {place}: {declaration(m.type, m.name)}"
    for name, f in api.functions.items():
        types = ", ".join(p.type.replace("[]", " *") for p in f.parameters)
        yield f.header, f"function {declaration(f.returns, name)}({types})"


def firmware_surface(root):
    yield from map(": ".join, header_surface(read_api(sources.headers_in(root))))
    kconfig = "".join(file.read_text() for file in (root / "zephyr").glob("Kconfig*"))
    names = re.findall(r"config (SEXTIC\w*)", kconfig)
    yield from (f"Kconfig: {name}" for name in names if not name.endswith("_"))
    with sources.laid_out({"registers.h": (root / REGISTERS).read_text()}) as folder:
        macros = sources.macros(folder, ["registers.h"])
    for name, (_, value) in macros.items():
        if name.startswith("SX_") and value and name != "SX_VERSION_MINOR":
            yield f"accelerator: {name.removeprefix('SX_')} = {value}"


def command_surface(parser, words="sextic"):
    positions = 0
    for name, child in commands_of(parser).items():
        yield from command_surface(child, f"{words} {name}")
    for action in parser._actions:
        if action.option_strings:
            for flag in set(action.option_strings) - {"-h", "--help"}:
                yield from (f"{words} {flag} {c}".strip() for c in action.choices or [""])
        elif action.nargs != argparse.PARSER:
            positions += 1
            yield f"{words}, argument {positions}"
    yield words


def parameters(name, function, count=None):
    """A line for each, so that a function may gain one."""
    yield f"Python: {name}"
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, p in enumerate(given[:count]):
        where = "keyword" if p.kind == p.KEYWORD_ONLY else place
        yield f"Python: {name} {where}: {p.name}{'' if p.default is p.empty else ', optional'}"


def python_surface():
    yield from parameters("backends.open_library", open_library, 3)
    yield from (f"Python: errors.{name}" for name in errors.__all__)
    for found in pkgutil.iter_modules(protocols.__path__):
        module = importlib.import_module(f"sextic.protocols.{found.name}")
        for name in getattr(module, "__all__", []):
            thing, path = getattr(module, name), f"protocols.{found.name}.{name}"
            yield from parameters(path, thing)
            for attribute, member in inspect.getmembers(thing) if inspect.isclass(thing) else []:
                if attribute.startswith("_"):
                    continue
                if inspect.isfunction(member) or inspect.ismethod(member):
                    yield from parameters(f"{path}.{attribute}", member)
                elif isinstance(member, property):
                    yield f"Python: {path}.{attribute}"


def groups_surface():
    """Only `Groups` is made by its users, so the other constructors are private."""
    for name in groups.__all__:
        thing, path = getattr(groups, name), f"groups.{name}"
        made = inspect.isfunction(thing) or thing is groups.Groups
        yield from parameters(path, thing, None if made else 0)
        for attribute, member in inspect.getmembers(thing) if inspect.isclass(thing) else []:
            if attribute.startswith("_"):
                continue
            if inspect.isfunction(member):
                yield from parameters(f"{path}.{attribute}", member)
            else:
                yield f"Python: {path}.{attribute}"


@functools.cache
def surface(root=FIRMWARE):
    python = {*python_surface(), *groups_surface()}
    return {*firmware_surface(root), *command_surface(build_parser()), *python}


def test_every_promise_is_kept():
    broken = PROMISED - surface()
    assert not broken, "\n".join(["these have changed or gone:", *sorted(broken)])


def test_nothing_is_public_by_accident():
    new = surface() - PROMISED
    assert not new, "\n".join(["make these private, or add them to surface.txt:", *sorted(new)])


@pytest.mark.parametrize(
    ("file", "old", "new", "lost"),
    [
        ("include/sextic/wipe.h", "size_t size", "int size", "sx_wipe"),
        ("include/sextic/encoding.h", "SX_FORMAT_RAW,", "SX_NEW, SX_FORMAT_RAW,", "FORMAT_RAW = 0"),
        ("include/sextic/pairing.h", "const sx_g1 *p;", "int n; const sx_g1 *p;", "sx_pair 0"),
        (REGISTERS, "0x28u", "0x50u", "REG_TOKEN"),
    ],
)
def test_a_planted_break_is_caught(tmp_path, file, old, new, lost):
    root = shutil.copytree(FIRMWARE, tmp_path / "copy")
    (root / file).write_text((root / file).read_text().replace(old, new))
    assert any(lost in line for line in PROMISED - surface(root))
