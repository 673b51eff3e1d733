"""Builds that are kept by the hash of their inputs."""

import fcntl
import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sextic.errors import ToolError
from sextic.toolchain import paths
from sextic.toolchain.progress import progress

_SEAL = ".done"
# Later steps append to logs, and nothing reads Verilator's 150 MB of precompiled headers again.
_UNSEALED = (".log", ".gch")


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
    hashes = {name: _hash(file) for name, file in _files([folder]) if file.suffix not in _UNSEALED}
    (folder / _SEAL).write_text(json.dumps(hashes))


def intact(folder: Path) -> bool:
    """Whether a build was sealed, and still has each of those files as it was."""
    try:
        hashes = dict(json.loads((folder / _SEAL).read_bytes()))
        return all(_hash(folder / name) == wanted for name, wanted in hashes.items())
    except (OSError, ValueError, TypeError):
        return False


def _hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def digest(inputs: Sequence[Path], recipe: Sequence[object] = ()) -> str:
    """A short hash of the files' names and contents, and of the recipe."""
    state = hashlib.sha256(repr([str(item) for item in recipe]).encode())
    for name, file in _files(inputs):
        state.update(f"{name}\0".encode() + hashlib.sha256(file.read_bytes()).digest())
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


def _files(inputs: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    for path in inputs:
        if not path.is_dir():
            yield path.name, path
            continue
        for file in sorted(path.rglob("*")):
            if file.is_file() and not file.name.startswith(".") and file.suffix != ".pyc":
                yield str(file.relative_to(path)), file
