"""`make boards`, `make bitstream` and `make program`."""

import argparse
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence

from sextic.errors import InputError, ToolError, exit_status_of
from sextic.toolchain.boards import board_named, fpga_boards
from sextic.toolchain.bootstrap.setup import install_packages
from sextic.toolchain.fpga.bitstream import FIRMWARE_NAME, bitstream

_LOADER = "openFPGALoader"


def _boards(_: argparse.Namespace) -> None:
    for board in fpga_boards().values():
        print(f"{board.name:16}{board.profile:8}{board.clock_mhz} MHz  {board.summary}")


def _seed(text: str) -> int:
    if text and not (text.isascii() and text.isdigit() and 0 < int(text) < 2**31):
        raise InputError(f"SEED must be a whole number from 1 to 2^31 - 1, not {text}")
    return int(text or 1)


def _bitstream(options: argparse.Namespace) -> None:
    board = board_named(options.board)
    image, report = bitstream(board, _seed(options.seed))
    print(f"Built {image}")
    print(f"  clock {report['clock_mhz']} MHz, of {report['fmax_mhz']} MHz after routing")
    for key in report["available"]:
        print(f"  {key:5} {report[key]:,} of {report['available'][key]:,}")
    if board.own_firmware:
        firmware = image.with_name(FIRMWARE_NAME)
        print(f"Built {firmware}, of {firmware.stat().st_size:,} bytes")


def _program(options: argparse.Namespace) -> None:
    board, seed = board_named(options.board), _seed(options.seed)
    if options.flash not in ("", "no", "yes"):
        raise InputError("FLASH must be yes or no. With yes, the board's flash is overwritten")
    if options.flash != "yes" and not board.loads_sram:
        cause = f"the bootloader of {board.name} can only write its flash"
        if board.own_firmware:
            cause = f"the firmware of {board.name} runs from its flash"
        raise InputError(f"{cause}. Say FLASH=yes to replace the design that is there")
    if not shutil.which(_LOADER):
        install_packages(["openfpgaloader"])
    image, _ = bitstream(board, seed)
    memory = "--write-flash" if options.flash == "yes" else "--write-sram"
    firmware = [f"--mcufw={image.with_name(FIRMWARE_NAME)}"] if board.own_firmware else []
    command = [_LOADER, "--board", board.loader_name, memory, *firmware, str(image)]
    print(shlex.join(command), flush=True)
    if status := subprocess.call(command):
        raise ToolError(
            f"{_LOADER} failed with status {status}. "
            f"See {board.file.with_name('README.md')} for how to connect the board."
        )


def main(arguments: Sequence[str] | None = None) -> int:
    actions = {"boards": _boards, "bitstream": _bitstream, "program": _program}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=actions)
    for option in ("--board", "--seed", "--flash"):
        parser.add_argument(option, default="")
    options = parser.parse_args(arguments)
    return exit_status_of(lambda: actions[options.action](options))


if __name__ == "__main__":
    sys.exit(main())
