"""Loads a bitstream with openFPGALoader, and reads its output to tell whether that worked.

Its status is not enough. In releases 0.10 to 1.1 it exits with 0 after a Gowin part has failed to
erase, to leave its configuration mode or to match the checksum, at times without a word, and after
any failed download by DFU.
"""

import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from sextic.errors import InputError, ToolError
from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.bootstrap.setup import install_packages
from sextic.toolchain.fpga.bitstream import FIRMWARE_NAME

_LOADER = "openFPGALoader"
_COMPLAINT = re.compile(r"(?i:\bfail|\berror\b)|^timeout$|aborting|LIBUSB_ERROR")
# What it prints only at the end of a good write: its checksum's verdict, or a finished bar.
_CONFIRMATIONS = {
    "gowin": re.compile(r"(CRC check|SRAM Flash): Success"),
    "ecp5": re.compile(r"Done"),
}


def prepare(board: FpgaBoard, *, flash: bool) -> None:
    """Whatever can stop a load, so that it does so before the long build."""
    if not flash and not board.loads_sram:
        cause = f"the bootloader of {board.name} can only write its flash"
        if board.own_firmware:
            cause = f"the firmware of {board.name} runs from its flash"
        raise InputError(f"{cause}. Say FLASH=yes to replace the design that is there")
    if not shutil.which(_LOADER):
        install_packages(["openfpgaloader"])


def load(board: FpgaBoard, image: Path, *, flash: bool) -> None:
    """Writes the bitstream to SRAM, or else to the flash."""
    status, lines = _shown(_command(board, image, flash))
    if fault := _fault(board, status, lines):
        raise ToolError(
            f"{_LOADER} {fault}. See {board.file.with_name('README.md')} for how to connect the "
            "board, and load it again."
        )


def _command(board: FpgaBoard, image: Path, flash: bool) -> list[str]:
    words = [_LOADER, "--board", board.loader_name, "--write-flash" if flash else "--write-sram"]
    if flash and board.loads_sram:  # it reads back only a flash that it reaches through the FPGA
        words.append("--verify")
    if board.own_firmware:
        words.append(f"--mcufw={image.with_name(FIRMWARE_NAME)}")
    return [*words, str(image)]


def _shown(command: Sequence[str]) -> tuple[int, list[str]]:
    """The status and the lines of a command, whose progress bars the user sees as they grow."""
    print(shlex.join(command), flush=True)
    output = ""
    with subprocess.Popen(command, 0, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout
        while piece := process.stdout.read(4096).decode(errors="replace"):
            print(piece, end="", flush=True)
            output += piece
    return process.returncode, [line.strip() for line in output.splitlines()]


def _fault(board: FpgaBoard, status: int, lines: Sequence[str]) -> str | None:
    if status:
        return f"failed with status {status}"
    if complaint := next(filter(_COMPLAINT.search, lines), None):
        return f"failed, though its status was 0: it said {complaint!r}"
    if not any(map(_CONFIRMATIONS[board.fpga_family.name].fullmatch, lines)):
        return "stopped without confirming the write"
    return None
