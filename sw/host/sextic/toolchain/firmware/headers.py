"""Reads the library's public names from its headers, so that no list of them is kept by hand."""

import re
from pathlib import Path

_FOR_HOST = '__attribute__((section(".abi"), used)) const'


def _text(include: Path) -> str:
    text = "\n".join(header.read_text() for header in sorted(include.rglob("*.h")))
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.DOTALL)


def public_symbols(include: Path) -> list[str]:
    """The functions and objects that the headers declare, in any configuration."""
    text = _text(include)
    functions = re.findall(r"\b(sx_\w*[^\W_])\s*\(", text)
    objects = re.findall(r"\bextern\s[^;(){]*\b(sx_\w+)\s*(?:\[\w*\])?;", text)
    return sorted({*functions, *objects})


def identifiers(include: Path) -> set[str]:
    """Every name with the library's prefix that the headers use."""
    return set(re.findall(r"\bsx_\w+", _text(include), re.IGNORECASE))


def enumerators(include: Path) -> dict[str, int]:
    """Those of the anonymous enums. A value is right if it is a decimal literal or follows one."""
    values = {}
    for body in re.findall(r"\benum\s*{([^}]*)}", _text(include)):
        value = -1
        for name, given in re.findall(r"(?:^|,)\s*(SX_\w+)(?:\s*=\s*(\d+))?", body):
            values[name] = value = int(given) if given else value + 1
    return values


def abi_source(include: Path) -> str:
    """C that defines `abi_sizeof_<type>` and `abi_<enumerator>` as words for the host to read."""
    text = _text(include)
    values = {f"sizeof_{name}": f"sizeof({name})" for name in re.findall(r"}\s*(sx_\w+);", text)}
    for body in re.findall(r"\benum\s*\w*\s*{([^}]*)}", text):
        values |= {name: name for name in re.findall(r"(?:^|,)\s*(SX_\w+)", body)}
    lines = ["#include <stdint.h>"]
    lines += [f'#include "{h.relative_to(include)}"' for h in sorted(include.rglob("*.h"))]
    lines += [f"{_FOR_HOST} uint32_t abi_{name} = {value};" for name, value in values.items()]
    statuses = " ".join(name for name in values if name.startswith(("SX_OK", "SX_ERR_")))
    lines += [f'{_FOR_HOST} char abi_status_names[] = "{statuses}";']
    return "\n".join(lines) + "\n"
