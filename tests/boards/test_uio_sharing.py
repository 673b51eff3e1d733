"""Processes and threads of the ARMv7 build share one mock UIO device, and die holding it."""

import os
import signal
import struct
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sextic.accel import registers
from sextic.errors import DeviceError
from support.uio_mock import LOAD, STORE
from support.uio_rig import CURVE, Rig, multiple, multiplies

pytestmark = pytest.mark.slow
PATIENCE = 120  # seconds
SECRETS = 3**100, 5**100


@pytest.fixture
def rig(monkeypatch):
    with Rig(monkeypatch, "armv7") as rig:
        yield rig


class Gate:
    """Holds the next operation where it reads its result, with its secrets in the registers."""

    def __init__(self, rig):
        self.mock, self._reached, self._opened = rig.mock, threading.Event(), threading.Event()
        self.mock.before = self._before
        rig.callback(self.open)

    def _before(self, client, offset, data):
        if offset == registers.OUTPUT.offset and not self._reached.is_set():
            self._reached.set()
            assert self._opened.wait(PATIENCE)

    def reached(self):
        assert self._reached.wait(PATIENCE)
        self.mock.requests.clear()

    def keeps_another_waiting(self):
        """The kernel lists a process that waits for a lock with an arrow."""
        inode, end = f":{self.mock.node.stat().st_ino} ", time.monotonic() + PATIENCE
        while not (self.mock.count(LOAD) or self.mock.count(STORE)) and time.monotonic() < end:
            if any("->" in x and inode in x for x in Path("/proc/locks").read_text().splitlines()):
                return True
            time.sleep(0.01)
        return False

    def open(self):
        self._opened.set()


class Call:
    """sx_g1_mul of the generator, laid out for uio_helpers.c."""

    def __init__(self, library, context, k):
        self.library, self.k, self.size = library, k, library.sizeof("sx_g1")
        operands = bytes(self.size), library.g1.generator(), library.scalars(k)
        self.out, *inputs = (place(library, operand) for operand in operands)
        words = library.symbol("sx_g1_mul"), context, self.out, *inputs, library.secrecy
        self.address = place(library, struct.pack("<6I", *words))

    def is_right(self):
        found = self.library.g1.integers(self.library.machine.read(self.out, self.size))
        return found == CURVE.g1_mul(self.k, CURVE.g1)


def place(library, data):
    address = library.machine.allocate(len(data))
    library.machine.write(address, data)
    return address


def ask(library, function, *arguments):
    return library.machine.call(function, *arguments).value


def background(rig, function, *arguments):
    pool = ThreadPoolExecutor(1)
    rig.callback(pool.shutdown, wait=False)
    return pool.submit(function, *arguments)


def test_two_processes_take_turns(rig):
    second, first = rig.open(), rig.open()
    gate = Gate(rig)
    results = [background(rig, multiplies, first, 5)]
    gate.reached()
    results.append(background(rig, multiplies, second, 7))
    assert gate.keeps_another_waiting()
    gate.open()
    assert [result.result(PATIENCE) for result in results] == [True, True]


def test_two_processes_run_freely(rig):
    def work(library):
        return all(multiplies(library, library.pid + k) for k in range(3))

    results = [background(rig, work, library) for library in (rig.open(), rig.open())]
    assert [result.result(PATIENCE) for result in results] == [True, True]


def test_two_threads_share_one_transport(rig):
    library = rig.open()
    other = library.machine.allocate(library.sizeof("sx_context"))
    required = library.constant("SX_REQUIRE_ACCELERATOR")
    assert not ask(library, "sx_init", other, library.descriptor, library.transport, required)
    calls = Call(library, other, 5), Call(library, library.context, 7)
    gate = Gate(rig)
    threads = [ask(library, "start_thread", calls[0].address)]
    gate.reached()
    threads.append(ask(library, "start_thread", calls[1].address))
    assert gate.keeps_another_waiting()
    gate.open()
    assert [ask(library, "join_thread", thread) for thread in threads] == [0, 0]
    assert all(call.is_right() for call in calls)


def test_a_cancelled_thread_lets_go(rig):
    library = rig.open()
    call, gate = Call(library, library.context, 5), Gate(rig)
    thread = ask(library, "start_thread", call.address)
    gate.reached()
    assert not ask(library, "cancel_thread", thread)
    gate.open()
    ask(library, "join_thread", thread)
    assert call.is_right() and background(rig, multiplies, library).result(PATIENCE)


@pytest.mark.parametrize("killed", [False, True])
def test_a_parent_waits_for_its_child(rig, killed):
    """Both have a context with the device's ticket, which a child that dies leaves as it was."""
    library = rig.open()
    call, gate = Call(library, library.context, 5), Gate(rig)
    child = ask(library, "start_child", call.address)
    gate.reached()
    result = background(rig, multiplies, library)
    assert gate.keeps_another_waiting()
    if killed:
        os.kill(child, signal.SIGKILL)
    else:
        gate.open()
    assert result.result(PATIENCE)
    assert ask(library, "join_child", child) == (128 + signal.SIGKILL if killed else 0)


def test_an_idle_child_does_not_keep_the_lock_of_a_dead_parent(rig):
    survivor, parent = rig.open(), rig.open()
    idle = place(parent, struct.pack("<6I", parent.symbol("sleep_for_ever"), *[0] * 5))
    rig.callback(os.kill, ask(parent, "start_child", idle), signal.SIGKILL)
    gate = Gate(rig)
    background(rig, multiplies, parent)
    gate.reached()
    result = background(rig, multiplies, survivor)
    assert gate.keeps_another_waiting()
    os.kill(parent.pid, signal.SIGKILL)
    assert result.result(PATIENCE)


def ended(rig, k, ending):
    """Signals a process in the middle of a multiplication by k, and waits for its death."""
    victim = rig.open()
    gate = Gate(rig)
    result = background(rig, multiple, victim, k)
    gate.reached()
    os.kill(victim.pid, ending)
    if ending != signal.SIGKILL:
        gate.open()
    with pytest.raises(DeviceError, match=f"status -{ending:d}"):
        result.result(PATIENCE)


@pytest.mark.parametrize(("ending", "wiped"), [(signal.SIGTERM, True), (signal.SIGKILL, False)])
def test_a_signal_waits_for_the_wipe_if_it_can(rig, ending, wiped):
    left = []
    for k in SECRETS:
        ended(rig, k, ending)
        left.append(rig.mock.rtl.contents())
    assert (left[0] == left[1]) == wiped


@pytest.mark.parametrize("step", ["opening", "locking"])
def test_the_next_process_first_wipes_what_a_killed_one_left(rig, step):
    survivor = rig.open()
    ended(rig, SECRETS[0], signal.SIGKILL)
    if step == "opening":
        survivor.call("sx_uio_close", survivor.uio)
        survivor._attach(None)
    else:
        ask(survivor, "lock_and_unlock", survivor.transport)
    assert not any(rig.mock.rtl.contents())


@pytest.mark.parametrize("state", ["missing", "closed"])
def test_without_its_device_a_context_works_in_software(rig, state):
    library = rig.open(rig.mock.folder / "uio9" if state == "missing" else None, fallback=True)
    library.call("sx_uio_close", library.uio)
    assert multiplies(library) and library.fallback_reason() == "SX_ERR_ACCEL_LINK"
