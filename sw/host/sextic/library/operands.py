"""Checks what callers hand in, on its way to C, which would take any object for an address."""

import operator
from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any, SupportsIndex, TypeVar

from sextic.errors import InputError

Data = bytes | bytearray | memoryview | str  # or any other object with a buffer

_T = TypeVar("_T")


def is_data(value: Any) -> bool:
    try:
        # NumPy's and ctypes' numbers have buffers too, but of no dimension.
        return isinstance(value, str) or memoryview(value).ndim > 0
    except (TypeError, ValueError):
        return False


def as_bytes(value: Any, name: str) -> bytes:
    """Text as UTF-8, or every byte of a bytes-like object. `name` is like "the identity"."""
    if not is_data(value):
        raise wrong_type(value, name, "bytes or text")
    try:
        return value.encode() if isinstance(value, str) else bytes(value)
    except UnicodeEncodeError:
        raise InputError(f"{name} has a lone surrogate, which UTF-8 cannot encode") from None


def with_size(value: object, name: str) -> tuple[bytes, int]:
    """The same as two arguments."""
    data = as_bytes(value, name)
    return data, len(data)


def as_integer(value: object, name: str) -> int:
    if not isinstance(value, SupportsIndex):
        raise wrong_type(value, name, "an integer")
    return operator.index(value)


def in_order(items: Iterable[_T], name: str) -> Iterable[_T]:
    """Bytes and text are iterable too, but never meant as a list."""
    if not isinstance(items, Iterable) or isinstance(
        items, str | bytes | bytearray | Set | Mapping
    ):
        raise wrong_type(items, name, "a sequence")
    return items


def as_pairs(items: Iterable[Any], name: str) -> list[tuple[Any, Any]]:
    rows = [tuple(in_order(row, f"each of {name}")) for row in in_order(items, name)]
    if any(len(row) != 2 for row in rows):
        raise InputError(f"each of {name} must be a pair")
    return rows


def instance(value: object, kind: type[_T], name: str) -> _T:
    if not isinstance(value, kind):
        raise wrong_type(value, name, f"a {kind.__name__}")
    return value


def one_of(value: object, choices: Collection[str], name: str) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} {value!r} is not one of {', '.join(choices)}")
    return value


def wrong_type(value: object, name: str, wanted: str) -> InputError:
    """It leaves the value out, which may be a secret."""
    return InputError(f"{name} must be {wanted}, not {type(value).__name__}")
