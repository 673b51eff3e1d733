"""A family of curves has two homes, and no other code knows one family from another."""

import ast
import re
import shutil
import subprocess
from dataclasses import replace
from types import SimpleNamespace

import pytest

from sextic import generate
from sextic.errors import InputError
from sextic.reference import CURVES, Curve
from sextic.reference.families import FAMILIES, Family, bn
from sextic.toolchain.firmware.library import FIRMWARE
from sextic.toolchain.paths import PACKAGE

NAMES = {*FAMILIES, "kss"}
ANY = "|".join(sorted(NAMES))
# The number in the descriptor, a switch such as SX_NEED_BN, or a name such as bn_hard_part.
IN_C = re.compile(rf"(?:->|\.)\s*family\b|\b(?:\w+_)?(?:{ANY})(?:_(?!\d)\w*)?\b", re.I)
# bench/kss is a study of two families.
C_HOMES = ("src/families/", "src/generated/", "bench/kss/")
PYTHON_HOMES = ("reference/families/", "reference/table.py", "generate/families.py")


def c_tests(root):
    for file in sorted(root.rglob("*.[chS]")):
        name = file.relative_to(root).as_posix()
        if not name.startswith(C_HOMES):
            code = re.sub(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', "", file.read_text(), flags=re.S)
            yield from ((name, found) for found in IN_C.findall(code))


def tells_families_apart(node):
    """Whether it names a family or one's module, or takes the embedding degree for a family."""
    match node:
        case ast.Compare() | ast.Dict() | ast.MatchValue():
            inner = node.keys if isinstance(node, ast.Dict) else list(ast.walk(node))
            names = any(isinstance(n, ast.Constant) and n.value in FAMILIES for n in inner)
            return names or any(isinstance(n, ast.Attribute) and n.attr == "k" for n in inner)
        case ast.Call(func=ast.Attribute(attr="startswith"), args=[ast.Constant(value=prefix)]):
            return prefix in NAMES
        case ast.ImportFrom(module=str(module)) if "reference.families" in module:
            return bool(NAMES & {module.split(".")[-1], *(alias.name for alias in node.names)})
    return False


def python_tests(root):
    for file in sorted(root.rglob("*.py")):
        name = file.relative_to(root).as_posix()
        if not name.startswith(PYTHON_HOMES):
            nodes = ast.walk(ast.parse(file.read_text()))
            yield from ((name, ast.unparse(n)) for n in nodes if tells_families_apart(n))


def test_no_c_outside_its_home_tests_the_family():
    assert not list(c_tests(FIRMWARE))


def test_no_python_outside_its_home_tests_the_family():
    assert not list(python_tests(PACKAGE))


@pytest.mark.parametrize(
    ("find", "file", "line"),
    [
        (c_tests, "a.c", "if (curve->family > 1)"),
        (c_tests, "a.h", "#if SX_NEED_KSS16"),
        (c_tests, "a.h", "bls12_hard_part(f, a);"),
        (c_tests, "a.h", "bool sx_is_bn(void);"),
        (python_tests, "a.py", 'curve.family in ("bn", "bls12")'),
        (python_tests, "a.py", '{"kss16": 4}.get(name, 6)'),
        (python_tests, "a.py", "curve.k == 12"),
        (python_tests, "a.py", 'curve.name.startswith("kss")'),
        (python_tests, "a.py", "from sextic.reference.families import bn"),
    ],
)
def test_a_planted_test_is_caught(tmp_path, find, file, line):
    (tmp_path / file).write_text(line)
    assert [name for name, _ in find(tmp_path)] == [file]


@pytest.mark.parametrize("name", FAMILIES)
def test_each_family_has_both_homes_in_full(name):
    wanted = {*Family.__annotations__, *(n for n in vars(Family) if not n.startswith("_"))}
    assert wanted <= set(vars(FAMILIES[name]))
    assert f"struct family {name}_family" in (FIRMWARE / f"src/families/{name}.h").read_text()


def test_an_unknown_family_is_refused_by_name():
    with pytest.raises(ValueError, match="curve new: there is no family bls24; choose from bn, "):
        Curve("new", "bls24", u=1)


def test_a_family_whose_tower_the_engines_lack_is_refused(monkeypatch):
    monkeypatch.setitem(FAMILIES, "fifth", SimpleNamespace(**vars(bn) | {"DEGREE": 4}))
    with pytest.raises(InputError, match="no tower of degree 6 over Fp4"):
        generate.derive.check(replace(CURVES["bn254n"], family="fifth"))


def compile_alone(root, file, *flags):
    includes = [f"-I{root / 'include'}", f"-I{root / 'src'}"]
    command = ["gcc", "-std=c11", "-Werror", "-fsyntax-only", *flags, *includes, "-xc", file]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_family_without_formulas_does_not_compile(tmp_path, monkeypatch):
    monkeypatch.setitem(FAMILIES, "fifth", bn)
    root = tmp_path / "sw" / "firmware"
    for folder in "include", "src":
        shutil.copytree(FIRMWARE / folder, root / folder)
    for name, text in generate.families.files([replace(CURVES["bn254n"], family="fifth")]).items():
        (tmp_path / name).write_text(text)
    result = compile_alone(root, root / "src/engine/soft/operations.c")
    assert result.returncode and "families/fifth.h" in result.stderr


@pytest.mark.parametrize("flags", [[], ["-DSX_FOR_ACCELERATOR"]], ids=["soft", "accel"])
def test_each_file_of_formulas_includes_what_it_needs(flags):
    folders = ("formulas", "families", "operations")
    files = [file for folder in folders for file in (FIRMWARE / "src" / folder).glob("*.h")]
    errors = {file.name: compile_alone(FIRMWARE, file, *flags).stderr for file in files}
    assert files and not {name: text for name, text in errors.items() if text}
