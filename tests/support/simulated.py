"""Firmware on a board of tests/support/renode, with its serial line on a pseudo-terminal."""

import itertools
import os
import re
import subprocess
import time
from contextlib import contextmanager

from sextic.toolchain import ROOT
from sextic.toolchain.bootstrap import renode
from support.terminals import Terminal

MODELS = ROOT / "tests" / "support" / "renode"
PATIENCE = 900  # seconds
FAULTS = re.compile(
    r"non existing peripheral|\[ERROR\]|There was an error|Errors during|No such command"
)


class Board(Terminal):
    def __init__(self, descriptor, process, log):
        super().__init__(descriptor)
        self._process, self._log, self._requests = process, log, itertools.count()

    def monitor(self, command):
        """What Renode's monitor answers."""
        start, end = self._log.stat().st_size, f"answered-{next(self._requests)}"
        self._process.stdin.write(f'{command}\nlog "{end}"\n'.encode())
        self._process.stdin.flush()

        def text():
            return self._log.read_bytes()[start:].decode(errors="replace").replace("\r", "")

        _await(lambda: f"Script: {end}\n" in text(), self._process, self._log)
        return text()

    def number(self, command):
        return int(re.search(r"^0x\w+", self.monitor(command), re.M)[0], 16)

    def until(self, condition):
        _await(condition, self._process, self._log, pause=0.5)

    def halted_at(self):
        """Waits for a hook to halt the processor."""
        self.until(lambda: "True" in self.monitor("cpu IsHalted"))
        return self.number("cpu PC")


def _await(condition, process, log, pause=0.05):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        text = log.read_text(errors="replace")
        assert process.poll() is None and time.monotonic() < deadline, text
        assert not FAULTS.search(text), text[:20_000]
        time.sleep(pause)


@contextmanager
def in_renode(folder, files, commands, uart, harness=None):
    """Loads those models and platforms, runs the commands, and starts. `harness` is the RTL."""
    port, log = folder / "port", folder / "renode.log"
    port.unlink(missing_ok=True)
    loads = {".cs": "include", ".repl": "machine LoadPlatformDescription"}
    script = ["mach create"]
    script += [f'{loads[file.suffix]} "{file}"' for file in (MODELS / name for name in files)]
    script += [*commands, f'emulation CreateUartPtyTerminal "line" "{port}"']
    script += [f"connector Connect sysbus.{uart} line"]
    (folder / "script.resc").write_text("\n".join(script) + "\n")
    environment = os.environ | renode.ENVIRONMENT | {"XDG_CONFIG_HOME": str(folder)}
    if harness:
        environment["LD_LIBRARY_PATH"] = str(harness.parent)
    command = [renode.PROGRAM, "--console", "--disable-gui", "--plain", folder / "script.resc"]
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=output, stderr=output, env=environment
        ) as process,
    ):
        try:
            _await(port.exists, process, log)
            with port.open("r+b", buffering=0) as line:
                board = Board(line.fileno(), process, log)
                board.monitor("start")
                yield board
        finally:
            process.kill()
    lines = log.read_text(errors="replace").splitlines()
    assert [line for line in lines if FAULTS.search(line)][:5] == []
