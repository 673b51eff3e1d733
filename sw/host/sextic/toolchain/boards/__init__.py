"""The boards, each as its boards/NAME/board.toml describes it. loader.py lists the keys.

The files are read on first use and never on import, so that a bad one is reported in one message.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from sextic.errors import InputError
from sextic.toolchain.boards.description import Boards, FpgaBoard, Target, ZephyrTarget
from sextic.toolchain.boards.loader import load_boards
from sextic.toolchain.paths import ROOT

FOLDER = ROOT / "boards"
DEFAULT_BOARD_NAME = "ulx3s-85f"


@cache
def _boards(folder: Path) -> Boards:
    return load_boards(folder)


def fpga_boards() -> Mapping[str, FpgaBoard]:
    """By the names that BOARD= and --board take."""
    return _boards(FOLDER).fpgas


def firmware_targets() -> Mapping[str, Target]:
    """By the names that TARGET= takes."""
    return _boards(FOLDER).targets


def default_board() -> FpgaBoard:
    return board_named(DEFAULT_BOARD_NAME)


def board_named(name: str) -> FpgaBoard:
    if name not in fpga_boards():
        cause = f"there is no board {name}" if name else "name a board, as in BOARD=NAME"
        if name in (entry.name for entry in FOLDER.iterdir()):
            cause = f"{FOLDER / name} has no board.toml with a table [fpga]"
        raise InputError(f"{cause}. Choose from {', '.join(fpga_boards())}")
    return fpga_boards()[name]


def target_named(name: str) -> Target:
    """Zephyr's name for its board will do too."""
    targets = firmware_targets()
    if name in targets:
        return targets[name]
    for target in targets.values():
        if isinstance(target, ZephyrTarget) and target.zephyr_board == name:
            return target
    cause = f"there is no target {name}" if name else "say TARGET=NAME"
    raise InputError(f"{cause}. Choose from {', '.join(targets)}")
