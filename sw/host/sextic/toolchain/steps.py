"""Runs one external command, with its output kept in a log."""

import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

from sextic.errors import ToolError
from sextic.toolchain.progress import progress
from sextic.toolchain.tools import environment, find

_EXCERPT_LINES = 8


def run(
    description: str,
    command: Sequence[str | Path],
    *,
    log: Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    silent: bool = False,
) -> str:
    """Runs `command`, appends its output to `log` and returns that output.

    `description` reads like "Building the firmware". A failure is a ToolError that names the log.
    `silent` is for one of many short commands, whose progress the caller shows.
    """
    program, *arguments = command
    argv = [str(program if isinstance(program, Path) else find(program)), *map(str, arguments)]
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("ab") as stream, nullcontext() if silent else progress(description):
        stream.write(f"$ {shlex.join(argv)}\n".encode())
        stream.flush()
        start = stream.tell()
        try:
            status = subprocess.call(
                argv,
                cwd=cwd,
                env={**environment(), **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=subprocess.STDOUT,
            )
        except OSError as error:
            raise ToolError(f"{description} failed: {argv[0]}: {error.strerror}") from error
    output = log.read_bytes()[start:].decode(errors="replace")
    if status != 0:
        raise ToolError(f"{description} failed:\n{_excerpt(output)}The full log is {log}")
    return output


def _excerpt(output: str) -> str:
    """The lines from the first error on, or else the last ones."""
    lines = [line for line in output.splitlines() if line.strip()]
    errors = (i for i, line in enumerate(lines) if re.search(r"\berror\b", line, re.IGNORECASE))
    first = next(errors, max(0, len(lines) - _EXCERPT_LINES))
    return "".join(f"    {line[:200]}\n" for line in lines[first : first + _EXCERPT_LINES])
