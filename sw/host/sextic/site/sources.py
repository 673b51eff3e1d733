"""What Sphinx reads: the pages at their places in the checkout, and the references."""

import importlib
import os
import pkgutil
import re
from collections.abc import Iterator
from pathlib import Path

import sextic
from sextic.api import api
from sextic.bench import render
from sextic.site import c_reference, command_reference

_HEADERS = Path("sw/firmware/include/sextic")
_PYTHON = Path("python")
_COMMANDS = Path("commands")
_LINK = re.compile(r"(?<=\]\()[^):#]+(?=[)#])")  # a relative one, up to any anchor
_UNLISTED = "---\norphan: true\n---\n"
_LANGUAGES = {".c": "c", ".h": "c", ".py": "python", ".json": "json", ".rs": "rust"}


def sources(root: Path) -> dict[Path, str]:
    """By their paths from the site's root."""
    files = [*render.pages(root), root / "CHANGELOG.md"]
    pages = {file.relative_to(root): _read(file) for file in files}
    headers = {
        _HEADERS / f"{name}.md": c_reference.page(name, _read(root / _HEADERS / name))
        for name in api().headers
        if name not in ("abi.h", "private.h", "selection.h")
    }
    modules = {_PYTHON / f"{name}.md": _module_page(name) for name in _public_modules()}
    commands = command_reference.pages(_COMMANDS)
    references = {"Commands": commands, "C API": headers, "Python API": modules}
    contents = {**_sections(pages[Path("docs/README.md")]), **references}

    site = commands | headers | modules
    for path, text in pages.items():
        for link in set(_LINK.findall(text)):
            file = Path(os.path.normpath(path.parent / link))
            if file.suffix == ".svg":
                site[file] = _read(root / file)
            elif file.suffix != ".md" and (root / file).exists():  # show it, do not download it
                site.setdefault(Path(f"{file}.md"), _UNLISTED + _listing(root, file))
                text = text.replace(f"]({link})", f"]({link}.md)")
        site[path] = text if any(path in each for each in contents.values()) else _UNLISTED + text
    front = site.pop(Path("README.md")).removeprefix(_UNLISTED)
    trees = (_toctree(caption, list(paths)) for caption, paths in contents.items())
    return site | {Path("index.md"): "\n".join([front, *trees])}


def _sections(index: str) -> dict[str, list[Path]]:
    """The pages under each heading of the manual's index."""
    _, *parts = re.split(r"^## (.*)$", index, flags=re.M)
    return {
        heading: [Path(os.path.normpath(f"docs/{link}")) for link in _LINK.findall(text)]
        for heading, text in zip(parts[::2], parts[1::2], strict=True)
    }


def _public_modules() -> Iterator[str]:
    """Those with an __all__."""
    yield from (f"sextic.{name}" for name in ("backends", "errors", "groups"))
    for found in pkgutil.iter_modules([f"{sextic.__path__[0]}/protocols"], "sextic.protocols."):
        if hasattr(importlib.import_module(found.name), "__all__"):
            yield found.name


def _module_page(name: str) -> str:
    members = " open_library" * (name == "sextic.backends")
    return f"# `{name}`\n\n```{{eval-rst}}\n.. automodule:: {name}\n   :members:{members}\n```\n"


def _toctree(caption: str, paths: list[Path]) -> str:
    return "\n".join(["```{toctree}", f":caption: {caption}", ":hidden:", *map(str, paths), "```"])


def _listing(root: Path, path: Path) -> str:
    """A file's text, or that of each source in a folder."""

    def block(file: Path) -> str:
        return f"`````{_LANGUAGES.get(file.suffix, 'text')}\n{_read(file)}`````\n"

    if (root / path).is_file():
        return f"# `{path}`\n\n{block(root / path)}"
    files = (file for file in sorted((root / path).iterdir()) if file.suffix in _LANGUAGES)
    return "\n".join([f"# `{path}`\n", *(f"## `{file.name}`\n\n{block(file)}" for file in files)])


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")
