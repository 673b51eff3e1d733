"""Builds that are kept by the hash of their inputs."""

import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sextic.errors import ToolError
from sextic.toolchain import paths
from sextic.toolchain.progress import progress

_SEAL = ".done"
_UNSEALED = ".log"  # later steps append to logs


def cached(
    name: str, inputs: Sequence[Path], recipe: Sequence[object], build: Callable[[Path], object]
) -> Path:
    """The folder that `build` filled, calling it only if these inputs have no intact build.

    `inputs` are files, or folders that stand for every file below them. `recipe` holds whatever
    else shapes the result, such as flags. Of two processes that ask at once, one builds.
    """
    recipe = [_SEAL, *recipe]
    while True:
        key = digest(inputs, recipe)
        folder = paths.BUILD / f"{name}-{key}"
        if intact(folder):
            return folder
        with locked(folder.with_name(f"{folder.name}.lock"), f"Waiting for the build of {name}"):
            if intact(folder):
                return folder
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            build(folder)
            # A source that was saved during the build would be filed under its old hash.
            if digest(inputs, recipe) == key:
                seal(folder)


def seal(folder: Path) -> None:
    """Marks a build as finished, with the hash of each of its files."""
    files = (each for each in _files([folder]) if not each[0].endswith(_UNSEALED))
    hashes = {name: _hash(file).hex() for name, file in files}
    (folder / _SEAL).write_text(json.dumps(hashes))


def intact(folder: Path) -> bool:
    """Whether a build was sealed, and still has each of those files as it was."""
    try:
        hashes = dict(json.loads((folder / _SEAL).read_bytes()))
        return all(_hash(folder / name).hex() == wanted for name, wanted in hashes.items())
    except (OSError, ValueError, TypeError):
        return False


def _hash(file: str | Path) -> bytes:
    with open(file, "rb", buffering=0) as stream:  # noqa: PTH123
        return hashlib.sha256(stream.read()).digest()


def digest(inputs: Sequence[Path], recipe: Sequence[object] = ()) -> str:
    """A short hash of the files' names and contents, and of the recipe."""
    state = hashlib.sha256(repr([str(item) for item in recipe]).encode())
    for name, file in _files(inputs):
        state.update(f"{name}\0".encode() + _hash(file))
    return state.hexdigest()[:12]


@contextmanager
def locked(path: Path, waiting: str) -> Iterator[None]:
    """Holds a lock across processes. The system releases it if the holder dies."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = path.open("w")
    except OSError as error:
        cause = f"cannot build in {path.parent}: {error.strerror}"
        raise ToolError(f"{cause}. {paths.UNWRITABLE}") from None
    with lock:
        with progress(waiting):
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _files(inputs: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """The name and the path of each. Every use of a build walks these, and pathlib is slower."""
    for path in inputs:
        yield from _below(str(path), "") if path.is_dir() else [(path.name, str(path))]


def _below(folder: str, prefix: str) -> Iterator[tuple[str, str]]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir(follow_symlinks=False):
            yield from _below(entry.path, f"{prefix}{entry.name}/")
        elif entry.is_file() and not entry.name.startswith(".") and not entry.name.endswith(".pyc"):
            yield prefix + entry.name, entry.path
