"""Takes headers through GCC's preprocessor and pycparser. Macros stay as they are written."""

import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pycparser import CParser, c_ast
from pycparser.c_parser import ParseError

from sextic.errors import InputError
from sextic.toolchain.tools import find

Headers = Mapping[str, str]  # the text of each, by its path below sw/firmware

LIBRARY, ZEPHYR, APP = "include/sextic/", "zephyr/include/sextic/", "app/"

# The parser needs to know which words are types, and nothing more.
_SYSTEM = {
    "system/stdbool.h": "typedef int bool;\n",
    "system/stddef.h": "typedef int size_t;\n",
    "system/stdint.h": "typedef int uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t;\n",
    "system/zephyr/device.h": "",
}
_SEARCHED = ["system", "include", "zephyr/include"]


def headers_in(firmware: Path) -> dict[str, str]:
    return {
        f"{folder}{file.name}": file.read_text()
        for folder in (LIBRARY, ZEPHYR, APP)
        for file in sorted((firmware / folder).glob("*.h"))
    }


@contextmanager
def laid_out(headers: Headers) -> Iterator[Path]:
    """A folder for `parse`, with these headers and stand-ins for the system's."""
    with TemporaryDirectory() as folder:
        for path, text in {**headers, **_SYSTEM}.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text)
        yield Path(folder)


def parse(folder: Path, paths: Sequence[str], defines: Sequence[str] = ()) -> list[c_ast.Node]:
    """The declarations of those headers. Each knows its header's path and its line."""
    try:
        return list(CParser().parse(code(folder, paths, defines)).ext)
    except ParseError as error:
        raise InputError(f"a header cannot be parsed: {error}") from None


def code(folder: Path, paths: Sequence[str], defines: Sequence[str]) -> str:
    """What the parser is given: no comment or definition, and no line that an #if leaves out."""
    skipped = ("#define", "#undef", "SX_ABI_REQUIRE_(")
    lines = ("" if line.startswith(skipped) else line for line in _lines(folder, paths, defines))
    return "\n".join(lines) + "\n"


def macros(folder: Path, paths: Sequence[str]) -> dict[str, tuple[str, str]]:
    """The header's path and the body of each."""
    found, path = {}, ""
    for line in _lines(folder, paths, ()):
        match line.split(maxsplit=2):
            case ["#", _, marker]:
                path = marker.split('"')[1]
            case ["#define", name, *body]:
                found[name.partition("(")[0]] = path, "".join(body).strip()
    return found


def _lines(folder: Path, paths: Sequence[str], defines: Sequence[str]) -> list[str]:
    flags = [*(f"-I{name}" for name in _SEARCHED), *(f"-D{define}" for define in defines)]
    text = "".join(f'#include "{path}"\n' for path in paths)
    text = _preprocess(folder, text, ["-fdirectives-only", "-undef", "-nostdinc", *flags])
    return _preprocess(folder, text, ["-fpreprocessed", "-dD"]).splitlines()  # less the comments


def _preprocess(folder: Path, text: str, flags: Sequence[str]) -> str:
    command = [str(find("gcc")), "-E", "-w", "-std=c11", *flags, "-x", "c", "-"]
    done = subprocess.run(command, input=text, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise InputError(f"a header cannot be preprocessed:\n{done.stderr}")
    return done.stdout
