"""QEMU's mps2-an505: a second Cortex-M33, which checks results but counts no cycles."""

import os
import select
import subprocess
import tempfile
from pathlib import Path

from sextic.errors import DeviceError
from sextic.machine.cortex_m import PC, CortexM
from sextic.machine.protocol import Timed
from sextic.toolchain import find

_BYTES_PER_PACKET = 1024


class QemuMachine(CortexM):
    """Runs an image that was linked for that board, through QEMU's GDB stub on a pipe."""

    board: tuple[str, ...] = ("mps2-an505",)  # and any options that go with it

    def __init__(self, elf: Path, timeout_seconds: float = 120) -> None:
        super().__init__(elf)
        self._timeout_seconds = timeout_seconds
        self._received = b""
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as QEMU)
        command = [str(find("qemu-system-arm")), "-M", *self.board, "-kernel", str(elf)]
        command += ["-nodefaults", "-display", "none", "-S", "-gdb", "stdio"]
        self._qemu = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors, bufsize=0
        )
        try:
            # QEMU takes single registers only from a debugger that has read their description.
            self._ask("qXfer:features:read:target.xml:0,400")
            for stop in (self._idle, self.symbol("port_fault") & ~1):
                self._ask(f"Z0,{stop:x},2")
            self._run("port_reset")
        except BaseException:
            self.close()
            raise

    def read(self, address: int, size: int) -> bytes:
        end = address + size
        return b"".join(
            bytes.fromhex(self._ask(f"m{start:x},{min(_BYTES_PER_PACKET, end - start):x}"))
            for start in range(address, end, _BYTES_PER_PACKET)
        )

    def write(self, address: int, data: bytes) -> None:
        for start in range(0, len(data), _BYTES_PER_PACKET):
            part = data[start : start + _BYTES_PER_PACKET]
            self._ask(f"M{address + start:x},{len(part):x}:{part.hex()}")

    def call(self, function: str, *arguments: int) -> Timed[int]:
        self._pass_arguments(arguments)
        self._run(function)
        return Timed(self._register(0))

    def close(self) -> None:
        with self._qemu, self._errors:
            self._qemu.kill()

    def _run(self, function: str) -> None:
        self._set_register(PC, self.symbol(function) & ~1)
        self._ask("c")
        if self._register(PC) != self._idle:
            raise DeviceError(f"the firmware crashed on QEMU during {function}")

    def _register(self, number: int) -> int:
        return int.from_bytes(bytes.fromhex(self._ask(f"p{number:x}")), "little")

    def _set_register(self, number: int, value: int) -> None:
        self._ask(f"P{number:x}={value.to_bytes(4, 'little').hex()}")

    def _ask(self, request: str) -> str:
        """One exchange of GDB's remote protocol, whose packets are `$text#checksum`."""
        self._send(f"${request}#{sum(request.encode()) % 256:02x}".encode())
        while b"#" not in self._received[:-2]:
            self._receive()
        packet, _, rest = self._received.partition(b"#")
        self._received = rest[2:]
        self._send(b"+")
        reply = packet.partition(b"$")[2].decode()
        if not reply or reply.startswith("E"):
            raise DeviceError(f"QEMU refused the request {request[:24]}")
        return reply

    def _send(self, data: bytes) -> None:
        assert self._qemu.stdin
        try:
            self._qemu.stdin.write(data)
        except BrokenPipeError:
            raise self._exited() from None

    def _receive(self) -> None:
        assert self._qemu.stdout
        if not select.select([self._qemu.stdout], [], [], self._timeout_seconds)[0]:
            raise DeviceError(f"the firmware hung: QEMU was silent for {self._timeout_seconds} s")
        if not (data := os.read(self._qemu.stdout.fileno(), 65536)):
            raise self._exited()
        self._received += data

    def _exited(self) -> DeviceError:
        self._errors.seek(0)
        return DeviceError(f"QEMU exited: {self._errors.read(400).decode(errors='replace')}")
