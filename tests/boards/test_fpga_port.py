"""A lone FPGA on a serial port: pyserial, a pseudo-terminal, and the UART pins of the RTL."""

import os
import re
import tty
from contextlib import closing

import pytest
from serial import Serial

from sextic.bench import checkup
from sextic.device import fpga
from sextic.device.port import Port
from sextic.errors import DeviceError
from sextic.library import AcceleratorFailed
from sextic.machine.pins import VerilatedPins
from support import frames
from support.vectors import pair, reference_case


class Board(Serial):
    """The host's port. `answer` turns what arrives at its far end into what goes back.

    That happens within each write, so no time-out runs while the slow simulation does.
    """

    def __init__(self):
        self.pins, self.answer = VerilatedPins(), self.fpga
        far, near = os.openpty()
        self.far = os.fdopen(far, "r+b", buffering=0)
        tty.setraw(near)
        super().__init__(os.ttyname(near), 115200, timeout=7)
        os.close(near)

    def fpga(self, data):
        self.pins.uart_send(data)
        return self.pins.uart_receive()

    def write(self, data):
        count, heard = super().write(data), b""
        while len(heard) < count:
            heard += self.far.read(count - len(heard))
        if reply := self.answer(heard):
            self.far.write(reply)
        return count


@pytest.fixture
def board():
    with Board() as board, board.far, closing(board.pins):
        yield board


def test_text_does_not_upset_the_probe(board):
    board.write(b"\r\nsextic info\r\n")
    assert fpga.probe(board)
    assert board.baudrate == 1_000_000


@pytest.mark.slow
def test_a_pairing(board):
    case = reference_case("bn254n")
    with closing(fpga.open_fpga(board, "bn254n")) as library:
        assert pair(library, (case.p, case.q)) == case.gt
        assert library.fallback_reason() == "SX_OK"


def test_the_probe_ends_a_frame_that_was_left_open(board):
    board.pins.uart_send(frames.request(0, [(0x28, [1] * 63)])[:6])
    assert fpga.probe(board)


@pytest.mark.parametrize("answer", [lambda _: b"", lambda data: data, lambda _: b"uart:~$ "])
def test_other_devices_are_left_as_they_were(board, answer):
    heard = bytearray()
    board.answer = lambda data: heard.extend(data) or answer(data)
    assert not fpga.probe(board)
    assert (board.baudrate, board.timeout) == (115200, 7)
    assert heard and not any(0 < byte < 0x80 for byte in heard)


def test_silence_is_an_absent_accelerator(board):
    board.answer = lambda _: b""
    with pytest.raises(AcceleratorFailed) as failure:
        fpga.open_fpga(board, "bn254n")
    assert failure.value.name == "SX_ERR_ACCEL_ABSENT"


def test_an_unplugged_port_is_named(board):
    board.answer = lambda _: board.far.close()
    with pytest.raises(DeviceError, match=board.name):
        fpga.open_fpga(board, "bn254n")


@pytest.mark.slow
def test_check_board_passes_until_the_long_replies_are_damaged(board, sextic, monkeypatch):
    def noisy(data):
        heard = board.fpga(data)
        return heard[:-1] + bytes([heard[-1] ^ 1]) if len(heard) > 100 else heard

    monkeypatch.setattr(checkup, "DEFAULT_CURVES", ["bn254n"])
    monkeypatch.setattr("sextic.device.port.Serial", lambda **_: board)
    monkeypatch.setattr(Port, "firmware", None)
    monkeypatch.setattr(Port, "close", lambda _: None)
    status, out, _ = sextic("check-board", "--port", board.port, "--rounds", 1)
    assert status == 0 and re.search("soak, accelerator +passed", out)
    assert re.search("cycle table +not applicable +a lone FPGA has no firmware", out)
    board.answer = noisy
    status, out, _ = sextic("check-board", "--port", board.port)
    assert status == 3 and re.search("link test +failed +bit errors from the FPGA", out)
