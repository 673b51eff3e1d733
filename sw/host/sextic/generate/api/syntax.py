"""Names, types and values from pycparser's trees."""

import operator
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy

from pycparser import c_ast
from pycparser.c_generator import CGenerator

from sextic.api import Variable
from sextic.errors import InputError

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<<": operator.lshift,
    "|": operator.or_,
}


def walk(node: c_ast.Node) -> Iterator[c_ast.Node]:
    yield node
    for child in node:
        yield from walk(child)


def type_name(node: c_ast.Node) -> str:
    """A declarator's type, with no name in it."""
    node = deepcopy(node)
    for part in walk(node):
        if isinstance(part, c_ast.TypeDecl):
            part.declname = None
    return str(CGenerator().visit(c_ast.Typename(None, [], None, node))).replace(" [", "[")


def variable(declaration: c_ast.Node) -> Variable:
    return Variable(declaration.name, type_name(declaration.type))


def parameters(function: c_ast.Node) -> list[Variable]:
    declared = map(variable, function.type.args or [])
    return [parameter for parameter in declared if parameter.type != "void"]


def is_function(node: c_ast.Node) -> bool:
    return isinstance(node, c_ast.Decl) and isinstance(node.type, c_ast.FuncDecl)


def enumerators(enum: c_ast.Node, known: Mapping[str, int | None]) -> dict[str, int | None]:
    """Their values, given those of earlier enums. One that rests on a macro is None."""
    values: dict[str, int | None] = {}
    value: int | None = -1
    for item in enum.values or []:
        if item.value:
            value = _evaluate(item.value, {**known, **values})
        elif value is not None:
            value += 1
        values[item.name] = value
    return values


def _evaluate(node: c_ast.Node, known: Mapping[str, int | None]) -> int | None:
    if isinstance(node, c_ast.ID):
        return known.get(node.name)
    if isinstance(node, c_ast.Constant) and node.type.endswith("int"):
        digits = node.value.rstrip("uUlL")
        return int(digits, 8 if digits.isdigit() and digits[0] == "0" else 0)
    if isinstance(node, c_ast.BinaryOp) and node.op in _OPERATORS:
        left, right = _evaluate(node.left, known), _evaluate(node.right, known)
        return None if left is None or right is None else _OPERATORS[node.op](left, right)
    raise InputError(f"{node.coord}: cannot evaluate {CGenerator().visit(node)}")
