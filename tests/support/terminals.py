"""Firmware in a process of its own, behind a pseudo-terminal."""

import os
import re
import select
import subprocess
import time
import tty
from contextlib import contextmanager

from sextic.toolchain import find
from sextic.toolchain.firmware.application import application_image

PROMPT = r"(?:\n> |~\$ \x1b\[m)$"


class Terminal:
    def __init__(self, descriptor):
        self._descriptor = descriptor
        self.port = os.ttyname(descriptor)
        self.boot = ""

    def read_until(self, pattern, seconds=120):
        text, deadline = "", time.monotonic() + seconds
        while not re.search(pattern, text):
            assert time.monotonic() < deadline, f"the firmware said only: {text}"
            if select.select([self._descriptor], [], [], 1)[0]:
                data = os.read(self._descriptor, 4096)
                assert data, f"the firmware stopped after: {text}"
                text += data.decode().replace("\r", "")
        return text

    def await_echo(self, seconds=120):
        """Zephyr's shell shows its first prompt, and only then drops what has been typed."""
        for _ in range(seconds):
            os.write(self._descriptor, b" ")
            if select.select([self._descriptor], [], [], 1)[0]:
                return
        raise AssertionError("the firmware echoes nothing")

    def type(self, line, seconds=120):
        """What a command prints, less its echo and the next prompt."""
        while select.select([self._descriptor], [], [], 0)[0]:
            assert os.read(self._descriptor, 4096), "the firmware has stopped"
        os.write(self._descriptor, line.encode("latin-1") + b"\r")
        text = self.read_until(rf"(?s)(?=\n).*{PROMPT}", seconds)
        return "\n".join(text.split("\n")[1:-1])


@contextmanager
def pseudo_terminal():
    """The descriptors of the board's end and of the host's."""
    ends = os.openpty()
    try:
        tty.setraw(ends[1])
        yield ends
    finally:
        for end in ends:
            os.close(end)


@contextmanager
def running(command):
    """A program whose standard input and output are its serial line, once it has booted."""
    with (
        pseudo_terminal() as (board, host),
        subprocess.Popen(command, stdin=board, stdout=board) as process,
    ):
        try:
            terminal = Terminal(host)
            terminal.boot = terminal.read_until(PROMPT)
            yield terminal
        finally:
            process.kill()


def in_qemu(image=None):
    command = [find("qemu-system-arm"), "-M", "mps2-an505", "-nodefaults", "-display", "none"]
    command += ["-chardev", "stdio,id=line,signal=off", "-serial", "chardev:line"]
    return running([*command, "-kernel", image or application_image("mps2-an505")])
