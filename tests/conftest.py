import gc
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import py_ecc  # noqa: F401
import pytest

from sextic.backends import open_library
from sextic.cli import build_parser, main
from sextic.errors import DeviceError
from sextic.library import Library
from sextic.reference import CURVES
from support.subjects import Subject

# Importing py_ecc raises the limit so far that deeply nested JSON would overflow the C stack.
sys.setrecursionlimit(5000)

_PARSER = build_parser()  # it takes longer to build than most commands take to run
_libraries: dict[tuple[str, str], Library] = {}


@pytest.fixture(scope="session")
def library() -> Iterator[Callable[..., Library]]:
    """`library(backend, curve="bn254n")`, shared between tests. The backend may also be "qemu".

    A test that injects faults, or needs a cold start, opens one of its own.
    """

    def get(backend: str, curve: str = "bn254n") -> Library:
        if (backend, curve) not in _libraries:
            _libraries[backend, curve] = open_library(backend, curve)
        return _libraries[backend, curve]

    yield get
    _close_libraries()


def pytest_collection_finish() -> None:
    """Otherwise the garbage collector walks thousands of collected tests again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_makereport(call: pytest.CallInfo) -> None:
    """Firmware that crashed in one test must not fail the next."""
    if call.excinfo and call.excinfo.errisinstance(DeviceError):
        _close_libraries()


def pytest_terminal_summary(terminalreporter) -> None:
    """One line for each reason to skip. pytest's own list has one for each test function."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.line(f"{count} skipped: {reason.removeprefix('Skipped: ')}", yellow=True)


def _close_libraries() -> None:
    while _libraries:
        _libraries.popitem()[1].close()


@pytest.fixture
def on(request, library) -> Subject:
    """The subject of a test that is marked `everywhere` or `natively`: see subjects.py."""
    backend, curve = request.param
    return Subject(library(backend, curve), CURVES[curve], backend)


@pytest.fixture
def parser(monkeypatch):
    """The command's parser, which `main` then takes too."""
    monkeypatch.setattr("sextic.cli.build_parser", lambda: _PARSER)
    return _PARSER


@pytest.fixture
def sextic(capsys, parser):
    """Runs the command in this process, and gives its status, its output and its errors."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def refused(sextic):
    """The message of a command that must end as bad input, and write no file."""

    def run(*words):
        before = set(Path().iterdir())
        status, out, err = sextic(*words)
        assert (status, out, set(Path().iterdir())) == (2, "", before), err
        return err

    return run


@pytest.fixture
def sextic_json(sextic):
    """Runs a command that must succeed, with --json, and gives what it printed."""

    def run(*arguments):
        status, out, err = sextic(*arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    return run
