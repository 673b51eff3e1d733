"""Firmware in a process of its own, behind a pseudo-terminal."""

import os
import re
import select
import subprocess
import threading
import time
import tty
import zlib
from contextlib import contextmanager, suppress

from sextic.toolchain import find
from sextic.toolchain.firmware.application import APP, application_image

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
def made_up_board(answer):
    """A port where `answer(tag, request)` gives or yields the bytes that follow each request."""

    def serve(board):
        with suppress(OSError):
            while data := os.read(board, 4096):
                for tag, request in re.findall(rb"rpc (\w+) (.*?) \d+\r", data):
                    parts = answer(tag, request)
                    for part in [parts] if isinstance(parts, bytes) else parts:
                        os.write(board, part)

    with pseudo_terminal() as (board, host):
        server = threading.Thread(target=serve, args=[own := os.dup(board)], daemon=True)
        server.start()
        yield os.ttyname(host)
    server.join(10)
    os.close(own)


def reply(tag, text):
    body = b"%s %s " % (tag, text)
    return b"=%s%d\r\n" % (body, zlib.crc32(body))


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


def spoiled(folder, file, array):
    """The application in QEMU, with one bit changed in an array of that generated file."""
    source = (APP / file).read_text()
    good = bytes.fromhex(
        re.sub(r"0x|,", "", re.search(rf"{array}\[] = {{(.*?)}}", source, re.S)[1])
    )
    bad, image = bytearray(good), application_image("mps2-an505").read_bytes()
    bad[-1] ^= 1
    assert good in image
    (folder / "faulty.elf").write_bytes(image.replace(good, bad))
    return in_qemu(folder / "faulty.elf")
