"""The public interface only grows, and on purpose: fixtures/surface.txt is what was promised.

A line there may never change or go. A failure prints the lines that a new feature must add.
"""

import argparse
import importlib
import inspect
import pkgutil
import re
import shutil

import pytest

from sextic import errors, protocols
from sextic.backends import open_library
from sextic.cli import build_parser
from sextic.toolchain import ROOT
from sextic.toolchain.firmware.library import FIRMWARE

PROMISED = set((ROOT / "tests" / "fixtures" / "surface.txt").read_text().splitlines())
PRIVATE = re.compile(r"_$|^SX_(NEED|MAX)_|^SX_WITH_ALL_CURVES$")
INCLUDES = ["include/sextic", "zephyr/include/sextic"]


def code(file):
    return re.sub(r"/\*.*?\*/|\\\n", "", file.read_text(), flags=re.S)


def tidy(declaration):
    """On one line, and without the names of its parameters."""
    return re.sub(r" ?\b\w+(?=(\[\w*\])?\)$|(\[\w*\])?,)", "", " ".join(declaration.split()))


def enumerators(text):
    for body in re.findall(r"\benum {([^}]*)}", text):
        value = -1
        for name, given in re.findall(r"(SX_\w+)(?: = ([^,]+))?", body):
            if given and not given.strip().isdigit():
                yield f"constant {name}"  # a size, which follows the build
                continue
            value = int(given) if given else value + 1
            yield f"constant {name} = {value}"


def structs(text):
    for body, name in re.findall(r"typedef struct (?:\w+ )?{([^}]*)} (\w+);", text):
        yield f"type {name}"
        members = [m.strip() for m in body.split(";") if not re.search(r"\w_\b|^\s*$", m)]
        for place, member in enumerate(members):  # an initialiser may rely on the order
            yield f"member {name} {place}: {tidy(member) if '(' in member else member}"


def header_surface(file):
    text = code(file)
    macros = re.findall(r"^#define (SX_\w+)", text, re.M)
    yield from (f"macro {name}" for name in macros if not PRIVATE.search(name))
    text = re.sub(r"^#.*", "", text, flags=re.M)
    yield from enumerators(text)
    yield from structs(text)
    yield from (f"object {name}" for name in re.findall(r"^extern .* (sx_\w+);", text, re.M))
    for declaration in re.findall(r"^\w[^;{}=]*\bsx_\w+\)?\([^;{}]*\)(?=;)", text, re.M):
        yield f"function {tidy(declaration)}"


def firmware_surface(root):
    for folder in INCLUDES:
        for file in sorted((root / folder).glob("*.h")):
            if file.name != "private.h":
                yield from (f"{file.name}: {line}" for line in header_surface(file))
    kconfig = "".join(file.read_text() for file in (root / "zephyr").glob("Kconfig*"))
    names = re.findall(r"config (SEXTIC\w*)", kconfig)
    yield from (f"Kconfig: {name}" for name in names if not PRIVATE.search(name))
    registers = code(root / "src" / "engine" / "accel" / "registers.h")
    for name, value in re.findall(r"^#define SX_(\w+) +(.*?) *$", registers, re.M):
        if name != "VERSION_MINOR":
            yield f"accelerator: {name} = {value}"


def command_surface(parser, words="sextic"):
    positions = 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, child in action.choices.items():
                yield from command_surface(child, f"{words} {name}")
        elif action.option_strings:
            for flag in set(action.option_strings) - {"-h", "--help"}:
                yield from (f"{words} {flag} {c}".strip() for c in action.choices or [""])
        else:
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
    yield from parameters("backends.open_library", open_library, 2)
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


def surface(root=FIRMWARE):
    return {*firmware_surface(root), *command_surface(build_parser()), *python_surface()}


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
        ("src/engine/accel/registers.h", "0x28u", "0x50u", "REG_TOKEN"),
    ],
)
def test_a_planted_break_is_caught(tmp_path, file, old, new, lost):
    root = shutil.copytree(FIRMWARE, tmp_path / "copy")
    (root / file).write_text((root / file).read_text().replace(old, new))
    assert any(lost in line for line in PROMISED - surface(root))
