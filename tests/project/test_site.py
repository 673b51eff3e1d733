"""The site that `make docs` builds."""

import sys
from pathlib import Path

import pytest

from sextic.api import api
from sextic.cli.notes import NOTES
from sextic.errors import ToolError
from sextic.site.__main__ import build
from sextic.site.sources import sources
from sextic.toolchain import ROOT

with_sphinx = pytest.mark.skipif(sys.version_info < (3, 11), reason="Sphinx needs Python 3.11")


def test_the_reference_has_every_public_function():
    text = "".join(sources(ROOT).values())
    declared = [line for line in text.splitlines() if line.startswith("```{c:function}")]
    for name in set(api().symbols) & set(api().functions):
        assert sum(f"{name}(" in line for line in declared) == 1, name


def test_each_note_of_the_help_is_on_the_page_of_its_command():
    site = sources(ROOT)
    for command, note in NOTES.items():
        assert note in site[Path(f"commands/{command.split()[0]}.md")], command


def test_the_index_lists_every_page():
    front = sources(ROOT)[Path("index.md")].splitlines()
    pages = [str(page.relative_to(ROOT)) for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if page not in front] == ["docs/README.md"]


@pytest.mark.slow
@with_sphinx
def test_it_builds_and_can_be_searched(tmp_path):
    index = build(sources(ROOT), tmp_path / "site").with_name("searchindex.js").read_text()
    assert all(name in index for name in ("sx_bls_verify", "open_library", "First run"))


@pytest.mark.slow
@with_sphinx
@pytest.mark.parametrize("link", ["gone.md", "#gone", "gone.c"])
def test_a_broken_link_fails_the_build(tmp_path, link):
    with pytest.raises(ToolError, match="gone"):
        build({Path("index.md"): f"# A page\n\n[A link]({link})\n"}, tmp_path / "site")
