"""Configures and builds our Zephyr sources against tests/zephyr. That is not a Zephyr build.

The devicetree goes through edtlib and the Kconfig through kconfiglib, as they would in Zephyr.
"""

import os
import re
import subprocess
from unittest import mock

import kconfiglib
import yaml
from devicetree import edtlib

from sextic.toolchain import ROOT
from sextic.toolchain.cache import cached
from sextic.toolchain.firmware import FIRMWARE
from sextic.toolchain.steps import run

STAND_IN = ROOT / "tests" / "zephyr"
MODULE = yaml.safe_load((ROOT / "zephyr" / "module.yml").read_text())
SOURCES = ROOT / MODULE["build"]["cmake"]
ROOTS = {name: ROOT / folder for name, folder in MODULE["build"]["settings"].items()}
BINDINGS = ROOTS["dts_root"] / "dts" / "bindings"
TANG_NANO = ROOTS["board_root"] / "boards" / "sipeed" / "tangnano4k"
VERSIONS = {"3.7": 0x030701, "4.2": 0x040200, "4.5": 0x040500}


def overlay_of(board):
    if board == TANG_NANO.name:  # the module's own board has the accelerator already
        return ""
    return (ROOT / "boards" / board / "zephyr.overlay").read_text()


def accelerator(folder, board, overlay=None):
    """The accelerator's node in that board's devicetree."""
    text = f'#include "{board}.dts"\n{overlay or overlay_of(board)}'
    command = ["gcc", "-E", "-P", "-undef", "-x", "assembler-with-cpp"]
    command += [f"-I{path}" for path in (STAND_IN / "boards", BINDINGS.parent, TANG_NANO)]
    subprocess.run([*command, "-", "-o", folder / "board.dts"], input=text, text=True, check=True)
    bindings = [str(BINDINGS), str(STAND_IN / "bindings")]
    vendors = edtlib.load_vendor_prefixes_txt(BINDINGS / "vendor-prefixes.txt")
    vendors |= {"arm": "Arm", "nordic": "Nordic"}
    tree = edtlib.EDT(str(folder / "board.dts"), bindings, vendor_prefixes=vendors, werror=True)
    return tree.label2node["sextic"]


def configure(folder, project, node=None, settings=()):
    """The symbols that are set, given the project's prj.conf. Any warning is an error."""
    lines = [*(SOURCES / project / "prj.conf").read_text().splitlines()]
    lines += [f"CONFIG_{setting}" for setting in settings]
    if node:
        lines.append(f"CONFIG_DT_HAS_{_token(node.matching_compat).upper()}_ENABLED=y")
    (folder / "prj.conf").write_text("\n".join(lines) + "\n")
    top = SOURCES / project / "Kconfig"
    environment = {
        "srctree": str(STAND_IN),
        "MODULE_KCONFIG": str(ROOT / MODULE["build"]["kconfig"]),
        "MODULE_BOARD_ROOT": str(ROOTS["board_root"]),
        "MODULE_SOC_ROOT": str(ROOTS["soc_root"]),
        "KCONFIG_WARN_UNDEF": "y",
        "KCONFIG_WARN_UNDEF_ASSIGN": "y",
    }
    with mock.patch.dict(os.environ, environment):
        kconfig = kconfiglib.Kconfig(
            top if top.exists() else "Kconfig.zephyr", warn_to_stderr=False
        )
    kconfig.warn_assign_override = kconfig.warn_assign_redun = False
    kconfig.load_config(folder / "prj.conf")
    kconfig.write_autoconf(str(folder / "autoconf.h"))
    assert not kconfig.warnings
    for symbol in kconfig.unique_defined_syms:
        if symbol.user_value is not None:
            wanted = kconfiglib.TRI_TO_STR.get(symbol.user_value, symbol.user_value)
            assert symbol.str_value == wanted, f"{symbol.name} cannot be {wanted}"
    return {s.name: s.str_value for s in kconfig.unique_defined_syms if s.str_value not in "n"}


def generate(folder, project, node, settings=(), version="3.7"):
    """Writes the headers and the CMake variables of a configuration."""
    symbols = configure(folder, project, node, settings)
    lines = [f'set(CONFIG_{name} "{value}")\n' for name, value in symbols.items()]
    (folder / "config.cmake").write_text("".join(lines))
    macros = {"KERNEL_VERSION_NUMBER": VERSIONS[version]} | (_macros(node) if node else {})
    lines = [f"#define {name} {value}\n" for name, value in macros.items()]
    (folder / "devicetree_generated.h").write_text("".join(lines))
    for source in SOURCES.rglob("*.[ch]"):
        for name in re.findall(r"#include <(zephyr/.*)>", source.read_text()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text('#include "declarations.h"\n')


def check_syntax(folder, *files):
    """Compiles those files of the module against what `generate` wrote."""
    folders = [folder, STAND_IN, SOURCES / "include", FIRMWARE / "include", FIRMWARE / "app"]
    command = ["gcc", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-imacros", "autoconf.h"]
    command += [f"-I{path}" for path in folders]
    subprocess.run([*command, *files], cwd=SOURCES, check=True)


def program(project, board=None, settings=(), flags=""):
    """The project as a program for this machine, built through its own CMakeLists.txt."""

    def build(folder):
        generate(folder, project, board and accelerator(folder, board), settings)
        variables = {
            "Zephyr_DIR": STAND_IN,
            "GENERATED": folder,
            "MODULE_CMAKE": MODULE["build"]["cmake"],
            "CMAKE_C_FLAGS": flags,
        }
        define = [f"-D{name}={value}" for name, value in variables.items()]
        for step in (["-S", SOURCES / project, "-B", folder, *define], ["--build", folder]):
            run(f"Building {project} on the stand-in", ["cmake", *step], log=folder / "build.log")

    inputs = [FIRMWARE, STAND_IN, ROOT / "boards", ROOT / "zephyr", ROOT / "tests" / "stand_in.py"]
    return cached(f"stand-in/{project}", inputs, [board, settings, flags], build) / "app"


def _token(name):
    return re.sub(r"\W", "_", name)


def _macros(node):
    macros = {f"DT_HAS_{_token(node.matching_compat)}": 1, "DT_REG": node.regs[0].addr}
    for name, found in node.props.items():
        if found.type == "int":
            macros[f"DT_PROP_{_token(name)}"] = found.val
        if found.type == "phandle-array":
            macros[f"DT_HAS_{_token(name)}"] = 1
            macros[f"DT_PIN_{_token(name)}"] = found.val[0].data["pin"]
    for cell, value in (node.interrupts[0].data if node.interrupts else {}).items():
        macros |= {f"DT_HAS_IRQ_{cell}": 1, f"DT_IRQ_{cell}": value}
    return macros
