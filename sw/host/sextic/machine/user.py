"""A Cortex-A under qemu-user, which checks results and lists instructions but counts no cycles."""

import contextlib
import dataclasses
import re
import subprocess
import tempfile
from pathlib import Path

from sextic.errors import DeviceError
from sextic.machine.image import Image
from sextic.machine.protocol import Timed
from sextic.toolchain import find
from sextic.toolchain.firmware.library import STANDARD, Architecture, Variant, linux_program

Block = tuple[str, ...]  # instructions that run one after another

_EMULATORS = {"armv7": ("qemu-arm", "cortex-a9", 4), "aarch64": ("qemu-aarch64", "cortex-a53", 8)}
_SERVER = Path(__file__).with_suffix(".c")
# As in user.c.
_READ, _WRITE, _CALL = range(3)
_MEMORY, _ALIGNMENT, _ARGUMENTS = 64 << 20, 16, 12

_INSTRUCTION = re.compile(r"0x\w+: +(?:[0-9a-f]{4,8} )+ +(.*)")


class UserMachine:
    """The library in a static Linux program. `traced` makes it slower, and allows `trace`."""

    def __init__(
        self, architecture: Architecture, variant: Variant = STANDARD, traced: bool = False
    ) -> None:
        served = dataclasses.replace(variant, sources=[*variant.sources, _SERVER])
        program = linux_program(architecture, served)
        emulator, core, self._word = _EMULATORS[architecture]
        self._image = Image(program)
        self._free = self.symbol("user_memory")
        self._end = self._free + _MEMORY
        self._blocks: dict[str, Block] = {}
        self._log = tempfile.NamedTemporaryFile("r")  # noqa: SIM115 (it lives as long as QEMU)
        logging = ["-d", "in_asm,exec,nochain", "-D", self._log.name] if traced else []
        self._qemu = subprocess.Popen(
            [find(emulator), "-cpu", core, *logging, program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=tempfile.gettempdir(),  # where a crash may leave its core
        )

    def allocate(self, size: int) -> int:
        address, left = self._free, self._end - self._free
        if size > left:
            raise DeviceError(f"out of memory: {size:,} bytes are needed, {left:,} are free")
        self._free += -(-size // _ALIGNMENT) * _ALIGNMENT
        return address

    def release(self, address: int) -> None:
        self._free = address

    def read(self, address: int, size: int) -> bytes:
        return self._exchange(self._words(_READ, address, size), size, f"a read at {address:#x}")

    def write(self, address: int, data: bytes) -> None:
        self._exchange(self._words(_WRITE, address, len(data)) + data, 0, "a write")

    def symbol(self, name: str) -> int:
        return self._image.symbol(name)

    def call(self, function: str, *arguments: int) -> Timed[int]:
        if len(arguments) > _ARGUMENTS:
            raise DeviceError(f"a call of {function} has more than {_ARGUMENTS} arguments")
        request = self._words(_CALL, self.symbol(function), len(arguments) * self._word, *arguments)
        return Timed(int.from_bytes(self._exchange(request, self._word, function), "little"))

    def trace(self, function: str, *arguments: int) -> list[Block]:
        """Calls a function, and lists every instruction that it executed."""
        self._read_log()
        self.call(function, *arguments)
        executed = self._read_log()
        inside = [k for k, (caller, _) in enumerate(executed) if caller]
        if not inside:
            raise DeviceError("this machine was not started with a trace")
        return [block for caller, block in executed[inside[0] : inside[-1]] if not caller]

    def close(self) -> None:
        with contextlib.suppress(BrokenPipeError), self._qemu, self._log:
            self._qemu.kill()

    def _words(self, *values: int) -> bytes:
        return b"".join((v % 256**self._word).to_bytes(self._word, "little") for v in values)

    def _exchange(self, request: bytes, size: int, what: str) -> bytes:
        assert self._qemu.stdin and self._qemu.stdout
        with contextlib.suppress(BrokenPipeError):
            self._qemu.stdin.write(request)
            if not size:
                return b""  # it goes with the next request
            self._qemu.stdin.flush()
            if len(reply := self._qemu.stdout.read(size)) == size:
                return reply
        raise DeviceError(f"the library crashed under QEMU in {what}, status {self._qemu.wait()}")

    def _read_log(self) -> list[tuple[bool, Block]]:
        """The blocks run since the last look, and whether each belongs to user_call.

        QEMU lists a block when it translates it, and names it by its address on the host when it
        runs it, which it does next.
        """
        executed = []
        translated: list[str] = []
        for line in self._log:
            if line.startswith("Trace"):
                name = line.split(" ", 3)[2]
                if translated:
                    self._blocks[name], translated = tuple(translated), []
                executed.append((line.endswith(" user_call\n"), self._blocks[name]))
            elif match := _INSTRUCTION.match(line):
                translated.append(" ".join(match[1].split()))
        return executed
