"""Hashing by RFC 9380. A message is bytes, or any number of pieces."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from sextic.library import Library, Out
from sextic.machine import Timed
from sextic.protocols.costs import Meter

__all__ = ["map_to_point", "to_bytes", "to_point", "to_scalar"]

Message = bytes | Iterable[bytes]

MAX_BYTES = 255 * 32  # RFC 9380's limit for expand_message_xmd over SHA-256


@contextmanager
def streamed(library: Library, meter: Meter, message: Message) -> Iterator[int]:
    """The address of an sx_hash that has been fed the message."""
    with library.room("sx_hash") as state:
        meter(library.call("sx_hash_start", state))
        feed(library, meter, state, message)
        yield state


def feed(library: Library, meter: Meter, state: int, message: Message) -> None:
    for part in [message] if isinstance(message, bytes) else message:
        for start in range(0, len(part), library.piece_bytes):
            piece = part[start : start + library.piece_bytes]
            meter(library.call("sx_hash_update", state, piece, len(piece)))


def to_bytes(library: Library, message: Message, tag: bytes, size: int) -> Timed[bytes]:
    """expand_message_xmd."""
    if not 0 <= size <= MAX_BYTES:
        raise library.refusal("SX_ERR_LENGTH")
    meter, out = Meter(), Out(size)
    with streamed(library, meter, message) as state:
        library.succeeded(meter(library.call("sx_hash_to_bytes", out, size, state, tag, len(tag))))
    return meter.total(out.data)


def to_scalar(library: Library, message: Message, tag: bytes) -> Timed[bytes]:
    """A scalar of `library.scalars`."""
    meter = Meter()
    with streamed(library, meter, message) as state:
        scalar = meter(library.make("sx_scalar", "sx_hash_to_scalar", state, tag, len(tag)))
    return meter.total(scalar)


def to_point(
    library: Library, group: Literal["g1", "g2"], message: Message, tag: bytes, uniform: bool = True
) -> Timed[bytes]:
    """An element of that group: hash_to_curve, or if not `uniform`, encode_to_curve."""
    meter, function = Meter(), f"sx_hash_to_{group}{'' if uniform else '_nonuniform'}"
    with streamed(library, meter, message) as state:
        point = meter(library.make(f"sx_{group}", function, state, tag, len(tag), library.secrecy))
    return meter.total(point)


def map_to_point(
    library: Library,
    group: Literal["g1", "g2"],
    element: bytes,
    form: Literal["raw", "eip2537"] = "raw",
) -> Timed[bytes]:
    """EIP-2537's map of one encoded element of Fp or Fp2 into the group. It is not a hash."""
    code = library.constant(f"SX_FORMAT_{form.upper()}")
    return library.make(
        f"sx_{group}", f"sx_map_to_{group}", code, element, len(element), library.secrecy
    )
