"""A page for each command of `sextic`, with its --help and that of its actions."""

import argparse
from pathlib import Path

from sextic.cli import build_parser


def pages(folder: Path) -> dict[Path, str]:
    return {folder / f"{name}.md": _page(each) for name, each in _below(build_parser()).items()}


def _page(parser: argparse.ArgumentParser, level: int = 1) -> str:
    own = f"{'#' * level} `{parser.prog}`\n\n```text\n{parser.format_help()}```\n"
    return "\n".join([own, *(_page(each, level + 1) for each in _below(parser).values())])


def _below(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    found = (each for each in parser._actions if isinstance(each, argparse._SubParsersAction))
    return {name: each for action in found for name, each in action.choices.items()}
