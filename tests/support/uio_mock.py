"""A UIO device in a temporary folder: a model of uio_pdrv_genirq in front of the RTL.

uio_kernel.c is its other end. The node is a plain file, whose locks and permissions are the real
kernel's. The interrupt is the RTL's own pin, masked and counted as the driver's source does it.
"""

import ctypes
import errno
import socket
import struct
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from sextic.accel import isa, registers
from sextic.accel.isa import Op
from sextic.machine.bus import WINDOW_BYTES
from sextic.machine.verilated import VerilatedAccelerator

KERNEL = Path(__file__).with_name("uio_kernel.c")
LOAD, STORE, MAP, EVENTS, UNMASK, SLEEP = range(6)
REQUEST, REPLY = struct.Struct("<3I"), struct.Struct("<q")
NS_PER_CYCLE = 16
CYCLES_PER_ACCESS = 10
CYCLES_PER_LOOK = 500  # at the interrupt, during a sleep
LONGEST_WORK = 10**6
BUSY = registers.STATUS["BUSY"].put()


class Rtl(VerilatedAccelerator):
    cycle = 0

    def access(self, offset, data=None):
        response = self.transfer(self.cycle, offset, data)
        assert not response.error, f"a bus error at {offset:#x}"
        self.cycle += CYCLES_PER_ACCESS
        return response.data

    @property
    def irq(self):
        return bool(self._harness.harness_irq(self._handle, ctypes.c_uint64(self.cycle)))

    @property
    def busy(self):
        return bool(self.access(registers.STATUS.offset) & BUSY)

    def contents(self):
        """What a program that ignores the library can read from each register."""
        shape = self.access(registers.DATAPATH.offset)
        bits, words, count = (
            registers.DATAPATH[name].get(shape) for name in ("WORD_BITS", "MAX_WORDS", "REGISTERS")
        )
        self.access(registers.CONTROL.offset, registers.CONTROL["RESET"].put())
        self.access(registers.WORDS.offset, words)
        found = []
        for r in range(count):
            halves = isa.encode(Op.STORE, a=r), isa.encode(Op.IMAG, 0, r), isa.encode(Op.STORE, a=0)
            for instruction in halves:
                self.access(registers.COMMAND.offset, instruction)
            while self.busy:
                pass
            found += [self.access(registers.OUTPUT.offset) for _ in range(2 * words * bits // 32)]
        return found


class MockUio:
    """`line` is "wired", "absent" from the devicetree, "dead", or "stuck" high.

    `before(client, offset, data)` hears of each access. It may block, or return what a load reads.
    """

    def __init__(self, profile="large"):
        self._temporary = tempfile.TemporaryDirectory(prefix="uio-")  # short, for the socket
        self.folder = Path(self._temporary.name)
        self.folder.chmod(0o755)
        self.node = self.folder / "uio0"
        self.node.write_bytes(bytes(1 << 16))  # the largest page
        self.node.chmod(0o666)
        self.sysfs = self.folder / "sys/dev/char/245:0"
        (self.sysfs / "maps/map0").mkdir(parents=True)
        (self.sysfs / "uevent").write_text("MAJOR=245\nMINOR=0\nDEVNAME=uio0\n")
        (self.sysfs / "name").write_text("sextic\n")
        self.describe_map(WINDOW_BYTES)

        self.rtl, self.line = Rtl(profile), "wired"
        self.masked, self.events, self._behind = False, 0, False
        self.before = lambda client, offset, data: None
        self.requests = []  # of (client, verb, a, b)
        self.guard = threading.Lock()
        self._failures, self._clients = [], []
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(self.folder / "socket"))
        self._listener.listen()
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def describe_map(self, size, offset=0):
        self.size, self.offset = size, offset
        (self.sysfs / "maps/map0/size").write_text(f"{size:#010x}\n")
        (self.sysfs / "maps/map0/offset").write_text(f"{offset:#x}\n")

    def count(self, verb, register=None):
        offset = register and self.offset + register.offset
        return sum(v == verb and offset in (None, a) for _, v, a, _ in self.requests)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._acceptor.join()
        self._listener.close()
        for connection, thread in self._clients:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
            thread.join()
        self.rtl.close()
        self._temporary.cleanup()
        assert not self._failures

    def _accept(self):
        with suppress(OSError):
            while True:
                connection, _ = self._listener.accept()
                arguments = connection, len(self._clients)
                thread = threading.Thread(target=self._serve, args=arguments, daemon=True)
                self._clients.append((connection, thread))
                thread.start()

    def _serve(self, connection, client):
        with connection, suppress(ConnectionError):
            while request := connection.recv(REQUEST.size, socket.MSG_WAITALL):
                try:
                    reply = self._answer(client, *REQUEST.unpack(request))
                except Exception as failure:  # the client must not be left waiting
                    self._failures.append(failure)
                    reply = 0
                connection.sendall(REPLY.pack(reply))

    def _answer(self, client, verb, a, b):
        self.requests.append((client, verb, a, b))
        if verb in (LOAD, STORE):
            offset, data = a - self.offset, b if verb == STORE else None
            assert 0 <= offset < WINDOW_BYTES and offset % 4 == 0
            if (forced := self.before(client, offset, data)) is not None:
                return forced
        with self.guard:
            self._interrupt()
            if verb in (LOAD, STORE):
                return self.rtl.access(offset, data)
            if verb == MAP:
                return 0 if a <= self.size else -errno.EINVAL
            if verb == UNMASK:
                if self.line == "absent":
                    return -errno.EIO
                self.masked = not a
                self._interrupt()
            if verb == SLEEP:
                self._sleep(a // NS_PER_CYCLE, seen=b)
            return self.events

    def _sleep(self, cycles, seen):
        """A file that is not listening has `seen` all ones.

        The time-out is in real time, which the RTL cannot keep. So after a sleep that ended too
        early, the next one lets it finish.
        """
        end = self.rtl.cycle + (LONGEST_WORK if self._behind else 0)
        while self.rtl.cycle < end and self.rtl.busy:
            self.rtl.cycle += CYCLES_PER_LOOK
        end = self.rtl.cycle + cycles
        while self.rtl.cycle < end and seen in (self.events, 2**32 - 1):
            step = CYCLES_PER_LOOK if self.rtl.busy else cycles
            self.rtl.cycle = min(end, self.rtl.cycle + step)
            self._interrupt()
        self._behind = self.rtl.busy

    def _interrupt(self):
        """The driver's handler masks the line, and counts."""
        if not self.masked and (self.line == "stuck" or (self.line == "wired" and self.rtl.irq)):
            self.masked = True
            self.events += 1
