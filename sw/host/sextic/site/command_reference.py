"""A page for each command of `sextic`, with its --help and that of its actions."""

import argparse
from pathlib import Path

from sextic.cli import build_parser
from sextic.cli.options import commands_of


def pages(folder: Path) -> dict[Path, str]:
    commands = commands_of(build_parser())
    return {folder / f"{name}.md": _page(each) for name, each in commands.items()}


def _page(parser: argparse.ArgumentParser, level: int = 1) -> str:
    own = f"{'#' * level} `{parser.prog}`\n\n```text\n{parser.format_help()}```\n"
    return "\n".join([own, *(_page(each, level + 1) for each in commands_of(parser).values())])
