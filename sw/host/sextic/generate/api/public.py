"""Reads the public API. It refuses a function that lacks its class or its return values."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import cast, get_args

from pycparser import c_ast

from sextic.api import Api, Constant, Function, Secrecy, Type
from sextic.errors import InputError
from sextic.generate.api import syntax
from sextic.generate.api.comments import Tags, tags_of
from sextic.generate.api.sources import LIBRARY, ZEPHYR, Headers, code, laid_out, macros, parse

_PRIVATE_MACROS = ("SX_NEED_", "SX_MAX_", "SX_WITH_ALL_CURVES")


def read_api(headers: Headers) -> Api:
    paths = [path for path in headers if path.startswith((LIBRARY, ZEPHYR))]
    with laid_out(headers) as folder:
        defined = _macros(folder, paths)
        parts = [m for m in defined if m.startswith("SX_WITH_") and defined[m] == "options.h"]
        whole = _public(parse(folder, paths, [f"{part}=1" for part in parts]))
        options = _options(folder, paths, parts, whole)
    named = [node for node in whole if node.name]
    constants, comments = _constants(whole), tags_of(named, headers)
    statuses = [name for name, constant in constants.items() if constant.type == "sx_status"]
    functions = {
        node.name: _function(node, options.get(node.name), comments, statuses)
        for node in filter(syntax.is_function, named)
    }
    objects = [n for n in named if isinstance(n, c_ast.Decl) and n.name not in functions]
    return Api(
        headers=[PurePath(path).name for path in paths if path.startswith(LIBRARY)],
        functions=functions,
        types=dict(_types(named)),
        constants=constants,
        objects={node.name: _header(node) for node in objects},
        macros=defined,
    )


def _header(node: c_ast.Node) -> str:
    return PurePath(node.coord.file).name


def _public(declarations: list[c_ast.Node]) -> list[c_ast.Node]:
    ours = (node for node in declarations if node.coord.file.startswith((LIBRARY, ZEPHYR)))
    return [n for n in ours if _header(n) != "private.h" and not (n.name or "").endswith("_")]


def _macros(folder: Path, paths: list[str]) -> dict[str, str]:
    return {
        name: PurePath(path).name
        for name, (path, _) in macros(folder, paths).items()
        if name.startswith("SX_")
        and not name.endswith("_")
        and not name.startswith(_PRIVATE_MACROS)
    }


def _options(
    folder: Path, paths: list[str], parts: list[str], whole: list[c_ast.Node]
) -> dict[str, str]:
    """Of each function: the option that its declaration lies under, or else its header's own."""
    functions = list(filter(syntax.is_function, whole))
    options = {n.name: f"SX_WITH_{PurePath(_header(n)).stem.upper()}" for n in functions}
    options = {name: option for name, option in options.items() if option in parts}

    def declared(define: str) -> set[str]:
        """Those of the functions whose names are still there. Parsing again would be slow."""
        return {n.name for n in functions} & set(re.findall(r"\w+", code(folder, paths, [define])))

    sources = "".join(Path(folder, path).read_text() for path in paths if "options.h" not in path)
    for part in (part for part in parts if part in sources):
        options |= dict.fromkeys(declared(f"{part}=1") - declared(f"{part}=0"), part)
    return options


def _constants(declarations: Iterable[c_ast.Node]) -> dict[str, Constant]:
    constants: dict[str, Constant] = {}
    for node in declarations:
        for enum in (part for part in syntax.walk(node) if isinstance(part, c_ast.Enum)):
            known = {name: constant.value for name, constant in constants.items()}
            for name, value in syntax.enumerators(enum, known).items():
                constants[name] = Constant(_header(node), value, node.name)
    return constants


def _types(declarations: Iterable[c_ast.Node]) -> Iterator[tuple[str, Type]]:
    """A struct that callers cannot see into, such as sx_curve, is left out."""
    for node in (node for node in declarations if isinstance(node, c_ast.Typedef)):
        header, inner = _header(node), node.type.type
        if isinstance(inner, c_ast.Enum):
            yield node.name, Type(header, "enum")
        elif isinstance(inner, c_ast.FuncDecl):
            yield node.name, Type(header, "callback", prototype=syntax.type_name(node.type))
        elif not isinstance(inner, c_ast.Struct):
            raise InputError(f"{node.coord}: {node.name} is not a struct, an enum or a callback")
        elif inner.decls:
            members = [syntax.variable(m) for m in inner.decls if not m.name.endswith("_")]
            has_private = len(members) < len(inner.decls)
            yield node.name, Type(header, "struct", members, has_private=has_private)


def _function(
    node: c_ast.Node, option: str | None, comments: dict[str, Tags], statuses: list[str]
) -> Function:
    tags, parameters = comments[node.name], syntax.parameters(node)
    returns, place = syntax.type_name(node.type.type), f"{_header(node)}: {node.name}"
    if returns != "void" and not (tags.get("return") or tags.get("retval")):
        raise InputError(f"{place} needs a comment with @return or @retval")

    classes = tags.get("secrecy", [])
    classes = classes + ["any" for parameter in parameters if parameter.type == "sx_secrecy"]
    if len(classes) != 1 or classes[0] not in get_args(Secrecy):
        raise InputError(
            f"{place} needs either an sx_secrecy or @secrecy with one of "
            f"{', '.join(get_args(Secrecy))}: see sextic.h"
        )

    named = _statuses(node.name, comments) - {"SX_ERR_ACCEL_"}  # written as SX_ERR_ACCEL_*
    if unknown := named - set(statuses):
        raise InputError(f"{place} names {min(unknown)}, which is not a status")
    listed = [status for status in statuses if status in named]
    return Function(_header(node), returns, parameters, cast(Secrecy, classes[0]), option, listed)


def _statuses(name: str, comments: dict[str, Tags]) -> set[str]:
    """The errors that a comment names, and those of each comment that it refers to."""
    tags = comments[name]
    words = tags.get("retval", [])
    # `@retval other as sx_g1_decode()` refers to one, and so does `@return what sx_pairing() does`.
    referring = [
        *tags.get("return", []),
        *(words[words.index("other") :] if "other" in words else []),
    ]
    referred = (
        _statuses(word, comments) for word in referring if word in comments and word != name
    )
    return {word for word in words if word.startswith("SX_ERR_")}.union(*referred)
