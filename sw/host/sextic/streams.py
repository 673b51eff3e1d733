"""Streams that may be non-blocking, where a pause looks like the end or loses what was written.

That mode is shared with the process that set it, so it is not ours to change.
"""

import io
import os
import select
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO

from sextic.errors import InputError

PIECE_BYTES = 1 << 16


class _Waiting(io.RawIOBase):
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return bool(self._stream.readable())

    def writable(self) -> bool:
        return bool(self._stream.writable())

    def fileno(self) -> int:
        return int(self._stream.fileno())

    def isatty(self) -> bool:
        return bool(self._stream.isatty())

    def readinto(self, buffer: Any) -> int:
        buffered = isinstance(self._stream, io.BufferedReader)
        read = self._stream.readinto1 if buffered else self._stream.readinto
        while (count := read(buffer)) is None:
            select.select([self._stream], [], [])
        return int(count)

    def write(self, data: Any) -> int:
        while (count := self._stream.write(data)) is None:
            select.select([], [self._stream], [])
        return int(count)


def waiting(source: BinaryIO | io.IOBase) -> BinaryIO:
    """A stream whose reads fall short only at its end."""
    return io.BufferedReader(_Waiting(source))


def pieces(source: io.IOBase) -> Iterator[bytes | str]:
    """All that a binary stream or one of text holds."""
    if not isinstance(source, io.TextIOBase):
        stream = waiting(source)
        return iter(lambda: stream.read(PIECE_BYTES), b"")
    with suppress(io.UnsupportedOperation):  # one in memory has no descriptor
        if not os.get_blocking(source.fileno()):
            raise InputError("a non-blocking stream of text cannot show its end: pass its buffer")
    return iter(source)


def whole_writes(output: io.TextIOWrapper) -> io.TextIOWrapper:
    """The same output, on which a write waits for room."""
    raw = _Waiting(io.FileIO(output.fileno(), "w", closefd=False))
    by_lines = output.line_buffering or output.write_through
    return io.TextIOWrapper(io.BufferedWriter(raw), output.encoding, line_buffering=by_lines)
