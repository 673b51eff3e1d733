"""Files of bytes: read in pieces, and written whole or not at all."""

import errno
import os
import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from sextic.errors import InputError

_PIECE_BYTES = 1 << 16
_NO_HARD_LINKS = (errno.EPERM, errno.ENOTSUP, errno.ENOSYS)


def one_standard_input(*files: str | None) -> None:
    if files.count("-") > 1:
        raise InputError("only one of the files can be standard input")


def opened(file: str) -> AbstractContextManager[BinaryIO]:
    """A file exactly as it is, or standard input for "-"."""
    if not file:
        raise InputError("a file's name is empty")
    if file == "-" and not sys.stdin:
        raise InputError("standard input is closed")
    try:
        return nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb")
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None


def pieces(file: str) -> Iterator[bytes]:
    with opened(file) as stream:
        try:
            while piece := stream.read(_PIECE_BYTES):
                yield piece
        except OSError as error:
            raise InputError(f"cannot read {file}: {error.strerror}") from None


def refuse_existing(*files: str) -> None:
    """Lets a command fail before it does any work, or writes the first of several files."""
    for file in files:
        if file in ("-", ""):
            raise InputError("this output needs the name of a file: it is never printed")
        if os.path.lexists(file):
            raise InputError(f"{file} exists, and is never overwritten: choose another name")


@contextmanager
def _unwinding_when_killed() -> Iterator[None]:
    """By default these two signals end Python at once, which would leave a draft behind."""
    fatal = [n for n in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def new_file(file: str, *, secret: bool) -> Iterator[BinaryIO]:
    """The file appears only if the block succeeds. A secret one has mode 0600 from the start."""
    refuse_existing(file)
    draft = Path(file).parent / f".sextic-{secrets.token_hex(8)}"
    try:
        descriptor = _create(draft, 0o600 if secret else 0o666)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
    try:
        with _unwinding_when_killed(), os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        _publish(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def _create(path: Path, mode: int) -> int:
    return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)


def _publish(draft: Path, file: str) -> None:
    """A link, unlike a rename, fails if the name has been taken since we looked."""
    try:
        try:
            os.link(draft, file)
        except OSError as error:
            if error.errno not in _NO_HARD_LINKS:
                raise
            os.close(_create(Path(file), 0o600))
            draft.replace(file)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
