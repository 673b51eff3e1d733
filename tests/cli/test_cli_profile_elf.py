"""`sextic profile --elf`, on a program that shares nothing with the library's own images."""

import random
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sextic.errors import InputError
from sextic.machine.profiler import MOST_DEPTH, profile
from sextic.machine.user_image import UserImage

SOURCES = Path(__file__).with_name("firmware")
SVG = "{http://www.w3.org/2000/svg}"


def gcc(out, *arguments):
    subprocess.run(["arm-none-eabi-gcc", "-O2", *arguments, "-o", out], check=True)
    return out


@pytest.fixture(scope="module")
def elf(tmp_path_factory):
    flags = ["-mcpu=cortex-m4", "-mfloat-abi=hard", "-nostartfiles", "-Wl,--no-warn-rwx-segments"]
    files = ["-T", SOURCES / "memory.ld", SOURCES / "program.c", SOURCES / "counted.S"]
    return gcc(tmp_path_factory.mktemp("firmware") / "program.elf", *flags, *files)


def edited(elf, folder, *options):
    subprocess.run(["arm-none-eabi-objcopy", *options, elf, folder / "edited.elf"], check=True)
    return folder / "edited.elf"


def tree(elf, function):
    def shape(call):
        return {callee.name: shape(callee) for callee in call.callees}

    return shape(profile(UserImage(elf), function, 10**6).tree)


def test_cycles_and_stack_by_the_table(sextic_json, elf):
    report = sextic_json("profile", "--elf", elf, "--function", "counted")
    own = {"counted": 3 + 1 + 1 + 3 + 3 + 1 + 6, "twice": 3 + 3 + 3 + 3, "leaf": 3 * (1 + 3)}
    assert {each["name"]: each["cycles"] for each in report["functions"]} == own
    assert {each["name"]: each["entries"] for each in report["functions"]}["leaf"] == 3
    assert (report["cycles"], report["stack_bytes"]) == (sum(own.values()), 8 + 40 + 8)
    assert (report["result"], report["figure"]) == (3, "modelled")


def test_code_in_flash_misses_the_cache(sextic_json, elf):
    assert sextic_json("profile", "--elf", elf, "--function", "in_flash")["cycles"] == 1 + 3 + 3


@pytest.mark.parametrize(("function", "result"), [("uses_its_memory", 42), ("uses_floats", 60)])
def test_data_bss_heap_code_in_ram_and_the_fpu_are_ready(sextic_json, elf, function, result):
    assert sextic_json("profile", "--elf", elf, "--function", function)["result"] == result


def test_the_flame_graph_has_a_box_for_each_chain_of_calls(sextic, elf, tmp_path):
    file = tmp_path / "flames.svg"
    status, out, _ = sextic("profile", "--elf", elf, "--function", "counted", "--svg", file)
    assert status == 0 and out.startswith("counted: 42 cycles (modelled), 56 bytes of stack")
    boxes = {
        g.find(f"{SVG}title").text: [
            float(g.find(f"{SVG}rect").get(k)) for k in ("x", "y", "width")
        ]
        for g in ElementTree.parse(file).iter(f"{SVG}g")
    }
    titles = ["counted: 42 cycles, 100.0%", "twice: 20 cycles, 47.6%"]
    titles += ["leaf: 8 cycles, 19.0%", "leaf: 4 cycles, 9.5%"]
    root, twice, under_twice, under_root = (boxes.pop(title) for title in titles)
    assert not boxes and root[1] > twice[1] == under_root[1] > under_twice[1]
    assert twice[2] / root[2] == pytest.approx(20 / 42, abs=1e-4)
    assert under_root[0] == pytest.approx(twice[0] + twice[2], abs=0.02)

    before = file.read_bytes()
    status, _, err = sextic("profile", "--elf", elf, "--function", "leaf", "--svg", file)
    assert (status, file.read_bytes()) == (2, before) and "never overwritten" in err


def test_the_tree_follows_recursion_and_longjmp(elf):
    level, depth = tree(elf, "recurses"), 1
    while level:
        assert list(level) == ["descend"]
        level, depth = level["descend"], depth + 1
    assert depth == MOST_DEPTH
    assert tree(elf, "catches") == {"setjmp": {}, "throws": {"longjmp": {}}, "afterwards": {}}


def test_a_name_stays_text(sextic, elf, tmp_path):
    name = '</text><script>&"\x1b[2J\n\u202e\uffff'
    renamed = edited(
        elf, tmp_path, f"--redefine-sym=leaf={name}", f"--redefine-sym=read_at={name}!"
    )
    file = tmp_path / "flames.svg"
    _, out, _ = sextic("profile", "--elf", renamed, "--function", "counted", "--svg", file)
    _, _, err = sextic("profile", "--elf", renamed, "--function", "reads_a_peripheral")
    shown = r'</text><script>&"\x1b[2J\n\u202e'
    assert shown in out and shown in err and "\x1b" not in out + err
    elements = list(ElementTree.parse(file).iter())
    assert {e.tag.removeprefix(SVG) for e in elements} == {"svg", "g", "rect", "text", "title"}
    assert any(shown in (e.text or "") for e in elements)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (
            "reads_a_peripheral",
            "read_at, under reads_a_peripheral, read from the unmapped address 0x40001234",
        ),
        ("writes_past_its_ram", "wrote to the unmapped address 0x24020000"),
        ("writes_to_flash", "wrote to the read-only address 0x0800"),
        ("calls_null", "jumped to the unmapped address 0x00000000"),
        ("leaves_thumb", "jumped to an even address"),
        ("calls_nowhere", "jumped to the unmapped address 0x09000000"),
        ("runs_into_data", "where the image has no instruction"),
        ("spins", "did not return within 5,000,000 cycles, and was then in spins"),
        ("waits", "waits for an interrupt, so it never returns"),
        ("overflows", "overflowed the model's stack"),
        ("calls_the_supervisor", "supervisor call"),
        ("breaks", "breakpoint"),
        ("traps", "reached a trap"),
        ("countde", "no function countde. Did you mean counted"),
        ("zzz", "no function zzz. The compiler may have inlined it"),
        ("given", "given is not a function"),
    ],
)
def test_a_function_that_cannot_be_run(sextic, elf, tmp_path, function, cause):
    options = ["--function", function, "--cycle-limit", 5_000_000, "--svg", tmp_path / "out.svg"]
    status, out, err = sextic("profile", "--elf", elf, *options)
    assert (status, out, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in err and err.count("\n") == 1


def cut(elf, folder, size):
    (folder / "cut.elf").write_bytes(elf.read_bytes()[:size])
    return folder / "cut.elf"


def small(folder, *flags):
    (folder / "small.c").write_text("void counted(void) {}")
    return gcc(folder / "small", *flags, "-nostdlib", "-Wl,-ecounted", folder / "small.c")


FILES = {
    "stripped": lambda elf, folder: edited(elf, folder, "--strip-all"),
    "truncated": lambda elf, folder: cut(elf, folder, -100),
    "truncated or damaged": lambda elf, folder: cut(elf, folder, 30),
    "not an ELF file": lambda elf, folder: cut(elf, folder, 0),
    "not for a Cortex-M": lambda elf, folder: sys.executable,
    "for a Cortex-A": lambda elf, folder: small(folder, "-mcpu=cortex-a9", "-mthumb"),
    "not Thumb code": lambda elf, folder: small(folder, "-mcpu=arm7tdmi"),
    "big-endian": lambda elf, folder: small(folder, "-mcpu=cortex-m3", "-mbig-endian"),
    "not a linked image": lambda elf, folder: small(folder, "-mcpu=cortex-m3", "-c"),
    "No such file": lambda elf, folder: folder / "missing",
    "not a regular file": lambda elf, folder: folder,
    "2 functions are named": lambda elf, folder: edited(
        elf, folder, "--add-symbol=counted=code:1,function,local"
    ),
}


@pytest.mark.parametrize("cause", FILES)
def test_a_file_that_cannot_be_run(sextic, elf, tmp_path, cause):
    file = FILES[cause](elf, tmp_path)
    status, out, err = sextic("profile", "--elf", file, "--function", "counted")
    assert (status, out) == (2, "") and cause in err and str(file) in err


@pytest.mark.slow
def test_damage_to_the_headers_is_never_an_internal_error(elf, tmp_path):
    pick, whole, refused = random.Random(0), elf.read_bytes(), 0
    for _ in range(400):
        data = bytearray(whole)
        for _ in range(3):
            data[pick.choice([pick.randrange(200), -pick.randrange(1, 900)])] = pick.randrange(256)
        (tmp_path / "damaged.elf").write_bytes(data)
        try:
            UserImage(tmp_path / "damaged.elf").entry("counted")
        except InputError:
            refused += 1
    assert 0 < refused < 400


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--elf a", "--function NAME"),
        ("--function f", "--function needs --elf"),
        ("--svg a", "--svg needs --elf"),
        ("--elf a --function f --op pairing", "cannot go with --op"),
        ("--elf a --function f --backend accel", "cannot go with --op"),
        ("--elf a --function f --cycle-limit 0", "whole number from 1"),
    ],
)
def test_options_that_do_not_go_together(sextic, options, cause):
    status, _, err = sextic("profile", *options.split())
    assert status == 2 and cause in err


def test_the_help_offers_no_port(sextic):
    _, out, _ = sextic("profile", "--help")
    assert "--elf" in out and "--port" not in out
    assert "--port" in sextic("pair", "--help")[1]
