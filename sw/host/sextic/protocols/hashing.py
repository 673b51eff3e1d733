"""Hashing by RFC 9380. A message is bytes or text, or any number of pieces.

A point or a scalar that is returned is opaque. Read it with
`library.g1.encode(point, "compressed").value`, the same of `g2`, or `library.scalars.integer(k)`.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, get_args

from sextic.api import api
from sextic.library import Library, Out
from sextic.library.groups import GroupName
from sextic.library.operands import Data, as_bytes, as_integer, in_order, is_data, one_of, with_size
from sextic.machine import Timed
from sextic.protocols.costs import Meter
from sextic.streams import pieces

__all__ = ["map_to_point", "to_bytes", "to_point", "to_scalar"]

Message = Data | Iterable[Data]

_GROUPS = get_args(GroupName)
MAX_BYTES = api().value("SX_HASH_MAX_BYTES")


@contextmanager
def streamed(library: Library, meter: Meter, message: Message) -> Iterator[int]:
    """The address of an sx_hash that has been fed the message."""
    with library.room("sx_hash") as state:
        meter(library.call("sx_hash_start", state))
        feed(library, meter, state, message)
        yield state


def parts(message: Any) -> Iterator[bytes]:
    if isinstance(message, io.IOBase):
        message = pieces(message)
    whole = is_data(message) or not isinstance(message, Iterable)
    for part in [message] if whole else in_order(message, "the message"):
        yield as_bytes(part, "the message" if whole else "each piece of the message")


def feed(library: Library, meter: Meter, state: int, message: Message) -> None:
    for part in parts(message):
        for start in range(0, len(part), library.piece_bytes):
            piece = part[start : start + library.piece_bytes]
            meter(library.call("sx_hash_update", state, piece, len(piece)))


def to_bytes(library: Library, message: Message, tag: Data, size: int) -> Timed[bytes]:
    """expand_message_xmd."""
    size = as_integer(size, "the size")
    if not 0 <= size <= MAX_BYTES:
        raise library.refusal("SX_ERR_LENGTH")
    meter, out = Meter(), Out(size)
    with streamed(library, meter, message) as state:
        library.succeeded(
            meter(library.call("sx_hash_to_bytes", out, size, state, *with_size(tag, "the tag")))
        )
    return meter.total(out.data)


def to_scalar(library: Library, message: Message, tag: Data) -> Timed[bytes]:
    """A scalar of `library.scalars`."""
    meter = Meter()
    with streamed(library, meter, message) as state:
        scalar = meter(library.make("sx_hash_to_scalar", state, *with_size(tag, "the tag")))
    return meter.total(scalar)


def to_point(
    library: Library, group: GroupName, message: Message, tag: Data, uniform: bool = True
) -> Timed[bytes]:
    """An element of that group: hash_to_curve, or if not `uniform`, encode_to_curve."""
    one_of(group, _GROUPS, "the group")
    meter, function = Meter(), f"sx_hash_to_{group}{'' if uniform else '_nonuniform'}"
    with streamed(library, meter, message) as state:
        point = meter(library.make(function, state, *with_size(tag, "the tag"), library.secrecy))
    return meter.total(point)


def map_to_point(
    library: Library,
    group: GroupName,
    element: Data,
    form: Literal["raw", "eip2537"] = "raw",
) -> Timed[bytes]:
    """As in EIP-2537, one encoded element of the group's field into the group. Not a hash."""
    one_of(group, _GROUPS, "the group")
    one_of(form, ("raw", "eip2537"), "the format")
    code = library.constant(f"SX_FORMAT_{form.upper()}")
    return library.make(
        f"sx_map_to_{group}",
        code,
        *with_size(element, "the element"),
        library.secrecy,
    )
