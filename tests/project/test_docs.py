"""The manual's links lead somewhere, and its `make` and `sextic` command lines are accepted."""

import contextlib
import io
import itertools
import re
import shlex
from urllib.parse import unquote, urlsplit

import pytest

from sextic.bench import render
from sextic.cli import build_parser
from sextic.toolchain import ROOT
from support.pages import Page

PAGES = render.pages()
MAKEFILE = (ROOT / "Makefile").read_text()
TARGETS = set(re.findall(r"^([a-z-]+):", MAKEFILE, re.M))
VARIABLES = set(re.findall(r"\$\((?:call given,|if \$\()?([A-Z]+)\)", MAKEFILE))
PARSER = build_parser()

COMMAND = re.compile(r"(?:^|^\$ |\| |&& ) *(?:\S*bin/)?((?:make|sextic) .*)", re.M)


def link_faults(page):
    for link in map(urlsplit, Page(page).links()):
        if link.scheme:
            continue
        target = page.parent / unquote(link.path) if link.path else page
        anchor = unquote(link.fragment)
        if not target.exists() or (anchor and anchor not in Page(target).anchors()):
            yield f"{link.geturl()} leads nowhere"


def commands(page):
    """The words of each up to any redirection, and whether it stands in a sentence."""
    blocks = [(block.replace("\\\n", " "), False) for block in page.code_blocks()]
    spans = [(span, True) for span in page.code_spans()]
    for code, in_sentence in blocks + spans:
        for line in COMMAND.findall(code):
            if re.search(r"\$\(|; | -C ", line):
                continue  # the guide's, which test_guide.py gives to a shell
            words = shlex.split(line, comments=True)
            yield list(itertools.takewhile(lambda word: word[0] not in "<>|&", words)), in_sentence


def make_fault(arguments):
    for argument in arguments:
        name, assigns, _ = argument.partition("=")
        if name not in (VARIABLES if assigns else TARGETS):
            return f"the Makefile has no {name}"
    return None


def sextic_fault(arguments, in_sentence):
    if arguments[:1] == ["rpc"]:  # a command of the firmware's shell
        return None
    with contextlib.redirect_stderr(io.StringIO()) as errors, contextlib.suppress(SystemExit):
        PARSER.parse_args(arguments)
    error = errors.getvalue().partition("error: ")[2]
    # A sentence may name a command or an option without its operands.
    return None if in_sentence and re.search("required|expected one argument", error) else error


def faults(page):
    yield from link_faults(page)
    for (program, *arguments), in_sentence in commands(Page(page)):
        fault = make_fault(arguments) if program == "make" else sextic_fault(arguments, in_sentence)
        if fault:
            yield f"{program} {shlex.join(arguments)}: {fault}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page(page):
    assert list(faults(page)) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[a page](gone.md)", "gone.md leads nowhere"),
        ("# One\n[good](#one), [bad](page.md#two)", "#two leads nowhere"),
        ("[a page][name]\n\n[name]: gone.md", "gone.md leads nowhere"),
        ("```sh\n# two\n```\n[a comment](#two)", "#two leads nowhere"),
        ("![a chart](gone.svg) and `[code](gone.md)`", "gone.svg leads nowhere"),
        ("1. A step.\n\n   ```\n   make bitstreams\n   ```", "no bitstreams"),
        ("Run `make\nbitstreams`.", "no bitstreams"),
        ("    make bitstream BORD=tangnano4k    # a comment", "no BORD"),
        ("    .venv/bin/sextic compare --no-such-option", "unrecognized"),
        ("    echo | sextic pair - \\\n        --curve bn254 > out", "more than one curve"),
        ("```sh\nsextic bls sign key\n```", "required"),
        ("| `sextic pair` | `sextic bench --op nothing` |", "invalid choice"),
    ],
)
def test_a_planted_fault_is_found(tmp_path, text, cause):
    page = tmp_path / "page.md"
    page.write_text(text)
    (fault,) = faults(page)
    assert cause in fault
