"""`make boards`, `make bitstream` and `make program`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from sextic.errors import InputError, exit_status_of
from sextic.toolchain.boards import board_named, fpga_boards
from sextic.toolchain.fpga.bitstream import FIRMWARE_NAME, bitstream
from sextic.toolchain.fpga.programming import load, prepare


def _boards(_: argparse.Namespace) -> None:
    for board in fpga_boards().values():
        print(f"{board.name:16}{board.profile:8}{board.clock_mhz} MHz  {board.summary}")


def _seed(text: str) -> int:
    if text and not (text.isascii() and text.isdigit() and 0 < int(text) < 2**31):
        raise InputError(f"SEED must be a whole number from 1 to 2^31 - 1, not {text}")
    return int(text or 1)


def _rom(options: argparse.Namespace) -> Path | None:
    return Path(options.firmware) if options.firmware else None


def _bitstream(options: argparse.Namespace) -> None:
    board = board_named(options.board)
    image, report = bitstream(board, _seed(options.seed), _rom(options))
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
    flash = options.flash == "yes"
    prepare(board, flash=flash)
    image, _ = bitstream(board, seed, _rom(options))
    load(board, image, flash=flash)


def main(arguments: Sequence[str] | None = None) -> int:
    actions = {"boards": _boards, "bitstream": _bitstream, "program": _program}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=actions)
    for option in ("--board", "--seed", "--flash", "--firmware"):
        parser.add_argument(option, default="")
    options = parser.parse_args(arguments)
    return exit_status_of(lambda: actions[options.action](options))


if __name__ == "__main__":
    sys.exit(main())
