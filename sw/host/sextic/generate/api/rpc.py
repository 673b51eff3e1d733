"""The table of the functions that the firmware offers to `sextic --port`.

A function is offered if it is not classed as secret and each of its parameters has a word in
app/functions.h. A struct has one only if app/stack.h lists it. app/adapters.h has the exceptions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from sextic.api import Api, Variable
from sextic.errors import InputError
from sextic.generate.api import syntax
from sextic.generate.api.comments import tags_of
from sextic.generate.api.sources import APP, Headers, laid_out, macros, parse

_ADAPTERS, _STACK = f"{APP}adapters.h", f"{APP}stack.h"
_NUMBERS = ("sx_status", "bool", "size_t")  # what a reply can hold
_SUPPLIED = {
    "sx_context": ("ctx", "call->ctx"),
    "sx_curve": ("curve", "call->curve"),
    "sx_secrecy": ("secrecy", "call->secrecy"),
    "sx_scratch": ("scratch", "&call->scratch"),
}
_ROWS = {"sx_pair": "pairs", "sx_bls_claim": "claims", "sx_ps_entry": "entries"}
_FINISHED = ("sx_hash", "sx_bls_stream")  # the only inputs that a call may write to
_BYTES = ("uint8_t", "char", "void")


class Offer(NamedTuple):
    name: str
    callee: str
    option: str | None
    words: Sequence[str]
    arguments: Sequence[str]


class _NoWord(Exception):
    """A parameter that no request can give."""


@dataclass(frozen=True)
class _Binder:
    api: Api
    values: dict[str, str]  # the word of each C type that may lie on the stack

    def bind(
        self, parameters: Sequence[Variable], kept: Sequence[str] = (), adapted: bool = False
    ) -> tuple[list[str], list[str]]:
        """The signature, and the C expression for each argument."""
        words, arguments, inputs = [], [], 0
        ends = [Variable("", ""), *parameters, Variable("", "")]
        for before, this, after in zip(ends, parameters, ends[2:], strict=False):
            if this.base in _SUPPLIED:
                word, argument = _SUPPLIED[this.base]
            elif this.type == "unsigned" or self._is_enum(this.type):
                word, argument = "option", "call->option"
            elif this.name == "count" and (before.is_array or adapted):
                word, argument = "count", "call->count"
            elif _is_size_of(before, this):
                given = "size", f"call->size[{inputs - 1}]"
                word, argument = ("count", "call->count") if before.is_writable else given
            elif this.type == "sx_random_pool":
                word = "random"
                argument = f"(sx_random_pool){{call->in[{inputs}], call->size[{inputs}]}}"
                inputs += 1
            elif this.is_writable and (this.name == "out" or this.base in _BYTES):
                word, argument = f">{self._value(this, after)}", "call->out"
            elif not this.is_writable or this.base in _FINISHED:
                word = "&" * (this.name in kept) + self._value(this, after)
                argument = f"call->in[{inputs}]"
                inputs += 1
            else:
                raise _NoWord(this.name)
            words.append(word)
            arguments.append(argument)
        if sum(word.startswith(">") for word in words) > 1 or words.count("option") > 1:
            raise _NoWord("a second output or option")
        return words, arguments

    def _is_enum(self, c_type: str) -> bool:
        return c_type in self.api.types and self.api.types[c_type].kind == "enum"

    def _value(self, this: Variable, after: Variable) -> str:
        if this.type.endswith("uint8_t[SX_SHA256_BYTES]"):
            return "digest"
        if _is_size_of(this, after):
            return "bytes"
        if this.base in _ROWS and this.is_array:
            return _ROWS[this.base]
        if this.base in self.values and this.is_address:
            return self.values[this.base] + "*" * this.is_array
        raise _NoWord(this.name)


def _is_size_of(string: Variable, size: Variable) -> bool:
    is_string = string.base in _BYTES and string.type.endswith("*")
    return is_string and size.type == "size_t" and size.name.endswith("size")


def offers(api: Api, headers: Headers) -> list[Offer]:
    binder = _Binder(api, _values(headers))
    found = {}
    for name, function in api.functions.items():
        portable = function.header in api.headers
        if portable and function.secrecy != "secret" and function.returns in _NUMBERS:
            try:
                found[name] = Offer(name, name, function.option, *binder.bind(function.parameters))
            except _NoWord:
                continue
    found |= {offer.name: offer for offer in _adapted(binder, headers)}
    return sorted(found.values(), key=lambda offer: (offer.option or "", offer.name))


def _values(headers: Headers) -> dict[str, str]:
    """From the rows X(word, C type, ...) of APP_TYPES."""
    with laid_out(headers) as folder:
        _, listing = macros(folder, [_STACK])["APP_TYPES"]
    rows = (row.split(",") for row in listing.split("X(")[1:])
    return {c_type.strip(): word.strip() for word, c_type, *_ in rows}


def _adapted(binder: _Binder, headers: Headers) -> Iterator[Offer]:
    # stack.h is written with macros, and the adapters need only the library's types from it.
    with laid_out({**headers, _STACK: _includes(binder.api)}) as folder:
        adapters = [node for node in parse(folder, [_ADAPTERS]) if node.coord.file == _ADAPTERS]
    comments, functions = tags_of(adapters, headers), binder.api.functions
    for node in adapters:
        name = f"sx_{node.name.removeprefix('app_')}"
        original = max(
            (known for known in functions if name.startswith(known)), key=len, default=""
        )
        if not original or functions[original].secrecy == "secret":
            raise InputError(f"{node.name} must stand for a function that is not classed as secret")
        kept = comments[node.name].get("keeps", [])
        try:
            bound = binder.bind(syntax.parameters(node), kept, adapted=True)
        except _NoWord as parameter:
            raise InputError(f"{node.name}: no request can give {parameter}") from None
        yield Offer(name, node.name, functions[original].option, *bound)


def table(api: Api, headers: Headers) -> str:
    """app/functions.c"""
    callers, rows = [], []
    for option, group in groupby(offers(api, headers), key=lambda offer: offer.option):
        members = list(group)
        callers.append(_under(option, "\n".join(map(_caller, members))))
        rows.append(_under(option, "".join(map(_row, members))))
    return (
        "/* Generated by `make generate` from the public headers and adapters.h. Do not edit. */\n"
        "/* clang-format off */\n"
        '#include "functions.h"\n\n#include "adapters.h"\n'
        + _includes(api)
        + "\n"
        + "\n".join(callers)
        + "\nconst struct app_function app_functions[] = {\n"
        + "".join(rows)
        + "    {NULL, NULL, NULL},\n};\n"
    )


def _includes(api: Api) -> str:
    used = {function.header for function in api.functions.values()}
    return "".join(f'#include "sextic/{header}"\n' for header in api.headers if header in used)


def _under(option: str | None, text: str) -> str:
    return f"#if {option}\n{text}#endif\n" if option else text


def _caller(offer: Offer) -> str:
    return (
        f"static uint32_t call_{offer.name}(const struct app_call *call)\n{{\n"
        f"    return (uint32_t){offer.callee}({', '.join(offer.arguments)});\n}}\n"
    )


def _row(offer: Offer) -> str:
    return f'    {{"{offer.name}", "{" ".join(offer.words)} ", call_{offer.name}}},\n'
