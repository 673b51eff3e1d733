"""The host's build of the library as a Machine, in a process that valgrind watches."""

import struct
import subprocess
import tempfile

from secrecy.instruments import compiled
from sextic.errors import DeviceError
from sextic.machine import Timed
from sextic.toolchain.tools import find

ALLOCATE, SYMBOL, READ, WRITE, GET_UNDEFINED, SET_UNDEFINED, CALL = range(7)
_ARGUMENTS, _ARENA_BYTES, _ALIGNMENT = 10, 1 << 20, 16


class MemcheckMachine:
    """After a call, `errors` counts the uses of undefined bits, and `undefined` the result's."""

    def __init__(self, library):
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        command = [
            find("valgrind"),
            "-q",
            "--error-limit=no",
            compiled("memcheck.c", "-ldl"),
            library,
        ]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self._log)
        (self._free,) = self._ask("P", ALLOCATE, size=_ARENA_BYTES)

    def allocate(self, size):
        address = self._free
        self._free += -(-size // _ALIGNMENT) * _ALIGNMENT
        return address

    def release(self, address):
        self._free = address

    def read(self, address, size):
        return self._ask(f"{size}s", READ, address, size)[0]

    def write(self, address, data):
        self._ask("", WRITE, address, data=data)

    def undefined_bits(self, address, size):
        return self._ask(f"{size}s", GET_UNDEFINED, address, size)[0]

    def make_undefined(self, address, bits):
        self._ask("", SET_UNDEFINED, address, data=bits)

    def symbol(self, name):
        (address,) = self._ask("P", SYMBOL, data=name.encode() + b"\0")
        if not address:
            raise DeviceError(f"the firmware has no symbol {name}")
        return address

    def call(self, function, *arguments):
        words = struct.pack(f"{_ARGUMENTS}P", *arguments, *[0] * (_ARGUMENTS - len(arguments)))
        result, self.undefined, self.errors = self._ask(
            "3P", CALL, self.symbol(function), data=words
        )
        return Timed(result)

    def report(self):
        """Valgrind describes each place once."""
        self._log.seek(0)
        return self._log.read()

    def close(self):
        self._process.communicate()
        self._log.close()

    def _ask(self, answer, verb, address=0, size=0, data=b""):
        self._process.stdin.write(struct.pack("4P", verb, address, size, len(data)) + data)
        self._process.stdin.flush()
        received = self._process.stdout.read(struct.calcsize(answer))
        if len(received) < struct.calcsize(answer):
            raise DeviceError(f"valgrind stopped: {self.report()}")
        return struct.unpack(answer, received)
