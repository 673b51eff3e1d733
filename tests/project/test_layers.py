"""Includes, calls and imports point down the layers of docs/reference/architecture.md."""

import ast
import graphlib
import linecache
import re
import shutil
import subprocess
from fnmatch import fnmatch
from typing import NamedTuple

import pytest

from sextic.api import api
from sextic.toolchain.firmware.library import FIRMWARE
from sextic.toolchain.paths import PACKAGE

# A file below sw/firmware belongs to the first layer that matches it.
C_LAYERS = {
    "protocols": ["src/protocols/*"],
    "api": ["src/api/*"],
    "hash": ["src/hash/*"],
    "software operations": ["src/engine/soft/operations.c", "src/engine/soft/monic_lines.h"],
    "accelerated operations": ["src/engine/accel/operations.c", "src/generated/routines.h"],
    "operations": ["src/operations/*"],
    "families": ["src/families/*", "src/generated/families.h"],
    "formulas": ["src/formulas/*"],
    "contract": ["src/engine/contract.h"],
    "registers": ["src/engine/accel/registers.h"],
    "soft": ["src/engine/soft/*", "src/generated/*", "cmake/kernels.c"],
    "accel": ["src/engine/accel/*"],
    "link": ["src/link/*"],
    "helpers": ["src/abi.c", "src/burn*", "src/wipe.c", "src/declassify.h", "src/try.h"],
    "stack": ["src/math/stack.*"],
    "base": ["src/math/*", "src/curve.h", "src/jobs.h", "src/maps.h"],
    "public": ["include/*"],
    "application": ["app/*"],
    "ports": ["ports/*", "zephyr/*"],
    "benchmarks": ["bench/*"],
}
# What each may include, besides itself, the public headers and the measuring of the stack.
C_BELOW = {
    "benchmarks": [
        "api",
        "operations",
        "families",
        "formulas",
        "contract",
        "soft",
        "accel",
        "base",
    ],
    "ports": ["application"],
    "protocols": ["hash", "helpers"],
    "api": ["hash", "accel", "helpers", "base"],
    "hash": ["helpers"],
    "software operations": ["operations", "soft"],
    "accelerated operations": ["operations", "accel"],
    "operations": ["families", "formulas", "helpers", "base"],
    "families": ["formulas"],
    "formulas": ["contract", "base"],
    "contract": ["soft", "accel", "base"],
    "soft": ["contract", "base"],
    "accel": ["contract", "registers", "helpers", "base"],
    "link": ["registers", "base"],
    "helpers": ["base"],
    "stack": ["base"],
}
# What each may call besides, through the public headers, jobs.h or the contract.
C_CALLS = {
    "protocols": ["api"],
    "api": ["software operations", "accelerated operations"],
    "software operations": ["base"],
    "accelerated operations": ["base"],
}
CALLERS_OF_PROTOCOLS = ["protocols", "public", "application", "ports"]

# From the bottom up. A part of the package imports only those of earlier rows.
PYTHON_LAYERS = [
    ["__init__", "api", "errors", "layout", "reference", "accel"],
    ["toolchain", "streams"],
    ["machine", "generate"],
    ["library"],
    ["protocols", "device", "backends"],
    ["groups"],
    ["bench", "ip"],
    ["cli"],
    ["__main__", "site"],
]
HEIGHTS = {part: height for height, row in enumerate(PYTHON_LAYERS) for part in row}


def c_layer(name):
    found = [layer for layer, files in C_LAYERS.items() if any(fnmatch(name, f) for f in files)]
    assert found, f"give {name} a layer in C_LAYERS"
    return found[0]


def c_includes(root):
    """Pairs of files, as the compiler finds them. A header that the tree lacks is the system's."""
    for file in sorted(root.rglob("*.[chS]")):
        for name in re.findall(r'^\s*#\s*include\s*["<](.*?)[">]', file.read_text(), re.M):
            folders = [file.parent, root / "include", root / "src", root / "app"]
            if found := [
                (folder / name).resolve() for folder in folders if (folder / name).exists()
            ]:
                yield file.relative_to(root).as_posix(), found[0].relative_to(root).as_posix()


def upward_includes(root):
    protocols = {f"include/sextic/{entry.stem}.h" for entry in root.glob("src/protocols/*")}

    def allowed(file, header):
        layer = c_layer(file)
        if header in protocols:
            return layer in CALLERS_OF_PROTOCOLS
        return c_layer(header) in [layer, "public", "stack", *C_BELOW.get(layer, [])]

    return {pair for pair in c_includes(root) if not allowed(*pair)}


class Object(NamedTuple):
    functions: dict[str, str]  # that it defines, and the line of source on which each starts
    wanted: list[str]  # the names that it leaves to the linker


def compiled(file, folder):
    curves = ["-DSX_WITH_BLS12_381=1", "-DSX_WITH_KSS16_339=1"]
    options = ["-g", "-DSX_PORTABLE=1", "-DSX_WITH_OTHER_PAIRINGS=1", *curves]
    includes = [f"-I{FIRMWARE / name}" for name in ("include", "src")]
    subprocess.run(["gcc", *options, *includes, "-c", file, "-o", folder / "one.o"], check=True)
    listing = subprocess.check_output(["nm", "-g", "-l", folder / "one.o"], text=True)
    functions = {
        name: linecache.getline(source, int(line))
        for name, source, line in re.findall(r" T (\w+)\t(.*):(\d+)$", listing, re.M)
    }
    return Object(functions, re.findall(r" U (\w+)", listing))


@pytest.fixture(scope="module")
def objects(tmp_path_factory):
    """Of the library and the application, by their sources."""
    folder = tmp_path_factory.mktemp("objects")
    files = [*FIRMWARE.glob("src/**/*.c"), *FIRMWARE.glob("app/*.c")]
    return {file.relative_to(FIRMWARE).as_posix(): compiled(file, folder) for file in files}


def with_a_call(objects, tmp_path, file, call):
    source = tmp_path / "planted.c"
    source.write_text(f'#include "{FIRMWARE / file}"\nvoid planted(void) {{ {call}; }}\n')
    return objects | {file: compiled(source, tmp_path)}


def circle(objects):
    """Some files each of which uses a function of the next, and the last of the first."""
    homes = {name: file for file, (functions, _) in objects.items() for name in functions}
    graph = {
        file: {homes[n] for n in wanted if n in homes} for file, (_, wanted) in objects.items()
    }
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1][::-1]
    return []


def upward_calls(objects):
    """A public header may declare functions of several layers, so includes do not show these."""
    files = {file: symbols for file, symbols in objects.items() if file.startswith("src/")}
    homes = {name: c_layer(file) for file, (defined, _) in files.items() for name in defined}

    def allowed(layer, name):
        below = [*C_BELOW.get(layer, []), *C_CALLS.get(layer, [])]
        return homes.get(name, layer) in [layer, "stack", *below]

    return {
        (file, name)
        for file, (_, wanted) in files.items()
        for name in wanted
        if not allowed(c_layer(file), name)
    }


def python_imports(file, package):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            module = [*base, *(node.module.split(".") if node.module else [])]
            yield from ([*module, alias.name] for alias in node.names)


def upward_imports(root):
    found = set()
    for file in root.rglob("*.py"):
        path = file.relative_to(root)
        own = path.with_suffix("").parts[0]
        assert own in HEIGHTS, f"give {own} a row in PYTHON_LAYERS"
        for top, part, *_ in (
            n for n in python_imports(file, ["sextic", *path.parts[:-1]]) if n[1:]
        ):
            if top == "sextic" and part != own and HEIGHTS[part] >= HEIGHTS[own]:
                found.add((path.as_posix(), part))
    return found


def test_includes_point_down():
    assert not upward_includes(FIRMWARE)


def test_calls_point_down_but_for_a_planted_one(objects, tmp_path):
    objects = with_a_call(objects, tmp_path, "src/hash/expand.c", "sx_curve_find(0)")
    assert upward_calls(objects) == {("src/hash/expand.c", "sx_curve_find")}


def test_no_calls_run_in_a_circle(objects):
    assert not circle(objects)


@pytest.mark.parametrize(
    ("file", "call", "callee"),
    [
        ("src/api/random.c", "sx_scalar_is_zero(0)", "src/api/scalar.c"),
        ("app/selftest.c", "app_run(0, 0, 0)", "app/commands.c"),
    ],
)
def test_a_planted_circle_is_caught(objects, tmp_path, file, call, callee):
    assert {file, callee} <= set(circle(with_a_call(objects, tmp_path, file, call)))


def test_a_search_for_a_public_function_finds_its_definition(objects):
    lines = {name: line for each in objects.values() for name, line in each.functions.items()}
    public = api().functions.keys() & api().symbols
    assert not [name for name in public if name not in re.findall(r"\w+", lines[name])]


def test_imports_point_down():
    assert not upward_imports(PACKAGE)


def planted(original, tmp_path, file, line):
    copy = shutil.copytree(original, tmp_path / "copy", ignore=shutil.ignore_patterns("*.pyc"))
    (copy / file).write_text(f"{(copy / file).read_text()}\n{line}\n")
    return copy.resolve()


@pytest.mark.parametrize(
    ("file", "line", "header"),
    [
        ("src/math/words.c", '#include "api/run.h"', "src/api/run.h"),
        ("src/formulas/tower.h", '#include "../engine/soft/field.h"', "src/engine/soft/field.h"),
        ("src/api/decode.c", "#include <sextic/bls.h>", "include/sextic/bls.h"),
        ("src/protocols/bf.c", '#include "curve.h"', "src/curve.h"),
        ("app/rpc.c", '#include "link/crc.h"', "src/link/crc.h"),
    ],
)
def test_a_planted_include_is_caught(tmp_path, file, line, header):
    assert (file, header) in upward_includes(planted(FIRMWARE, tmp_path, file, line))


@pytest.mark.parametrize(
    ("file", "line", "part"),
    [
        ("library/groups.py", "def late():\n    from sextic import cli", "cli"),
        ("machine/native.py", "from ..library.context import Out", "library"),
        ("errors.py", "import sextic.toolchain.paths", "toolchain"),
    ],
)
def test_a_planted_import_is_caught(tmp_path, file, line, part):
    assert (file, part) in upward_imports(planted(PACKAGE, tmp_path, file, line))
