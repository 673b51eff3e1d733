"""Checked requests to the firmware's shell, a line each. app/rpc.c gives the protocol."""

import re
import secrets
import time
import zlib

from serial import Serial

from sextic.errors import DeviceError

# Seconds. The slowest call on the widest curve takes a fraction of this on an nRF9160.
PATIENCE = 300.0
# Seconds. Firmware is silent only while it computes, and it sends the reply's tag before it starts.
SILENCE = 5.0

_POLL = 0.05
_LONGEST_LINE = 1 << 15  # the longest reply has 8,160 bytes in hexadecimal
_TERMINAL_CODE = re.compile(rb"\x1b\[[0-9;]*[A-Za-z]")
_BOOT_BANNER = b"Sextic on "


class NoAnswer(DeviceError):
    """The firmware did not reply in time."""


class Declined(DeviceError):
    """The firmware replied that it will not serve the request."""


class Connection:
    def __init__(self, serial: Serial) -> None:
        self.name = serial.name
        self._serial = serial
        self._pending = b""
        # A reply that an earlier host left unread must not pass for ours.
        self._tag = self._greeting = secrets.randbelow(1 << 24)

    def ask(self, request: str, patience: float = PATIENCE, *, fresh: bool = False) -> list[str]:
        """The words of the reply.

        `fresh` is for the first request. It allows for a half-typed line and for a boot, and
        keeps its tag when repeated, so that a late reply still counts.
        """
        self._tag += not fresh
        tag = f"{self._tag:x}"
        body = f"{tag} {request} ".encode()
        deadline = time.monotonic() + patience
        try:
            if self._serial.timeout != _POLL:
                self._serial.timeout = _POLL
            self._serial.write(b"\x03" * fresh + b"sextic rpc %s%d\r" % (body, zlib.crc32(body)))
            while (line := self._read_line(deadline, None if fresh else tag)) is not None:
                if reply := re.search(rb"=(%s .* )(\d+)$" % tag.encode(), line):
                    return self._check(request, reply[1], reply[2])
                if _BOOT_BANNER in line and not fresh:
                    raise DeviceError(
                        f"{self.name}: the firmware restarted during `{_subject(request)}`"
                    )
                if re.match(rb"=(?!%x )\w+ .* \d+$" % self._greeting, line) and not fresh:
                    raise self._damaged()
        except OSError as error:
            raise DeviceError(f"{self.name}: {error}") from None
        raise NoAnswer(f"{self.name}: no reply to `{_subject(request)}` within {patience:g} s")

    def malformed(self, request: str) -> DeviceError:
        return DeviceError(f"{self.name}: the reply to `{_subject(request)}` is malformed")

    def _read_line(self, deadline: float, tag: str | None) -> bytes | None:
        """With the tag of the reply that is due, a silence that no work explains is an error."""
        heard = time.monotonic()
        while b"\n" not in self._pending and (now := time.monotonic()) < deadline:
            if data := self._serial.read(self._serial.in_waiting or 1):
                self._pending, heard = self._pending[-_LONGEST_LINE:] + data, time.monotonic()
            elif tag and now - heard > SILENCE and not self._computing(tag):
                raise NoAnswer(
                    f"{self.name}: the firmware fell silent, or a byte was lost; check the cable"
                )
        if b"\n" not in self._pending:
            return None
        line, _, self._pending = self._pending.partition(b"\n")
        return _TERMINAL_CODE.sub(b"", line).rstrip()

    def _computing(self, tag: str) -> bool:
        return _TERMINAL_CODE.sub(b"", self._pending).endswith(f"={tag} ".encode())

    def _check(self, request: str, body: bytes, checksum: bytes) -> list[str]:
        if b"%d" % zlib.crc32(body) != checksum:
            raise self._damaged()
        _, *words = body.decode(errors="replace").split()
        if words[:1] != ["ok"]:
            raise Declined(f"{self.name}: {_subject(request)}: {' '.join(words[1:])}")
        return words[1:]

    def _damaged(self) -> DeviceError:
        return DeviceError(f"{self.name}: a reply was damaged on its way; check the cable")


def _subject(request: str) -> str:
    words = request.split()
    return " ".join(words[: 1 if words[0] in ("bytes", "more") else 2])
