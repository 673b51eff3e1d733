"""Cached builds, and what a user sees when one fails."""

import ctypes
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from pathlib import Path

import pytest

from sextic.api import api
from sextic.errors import DeviceError, ToolError
from sextic.machine.image import Image
from sextic.toolchain import ROOT, cached, paths, progress, run
from sextic.toolchain.firmware.library import Variant, m33_image, native_library
from sextic.toolchain.fpga import rtl
from sextic.toolchain.fpga.harness import verilate


@pytest.fixture
def source(tmp_path, monkeypatch):
    """An input file, and an empty build folder."""
    monkeypatch.setattr(paths, "BUILD", tmp_path / "build")
    (tmp_path / "src").mkdir()
    file = tmp_path / "src" / "input.c"
    file.write_text("one")
    return file


class Copier:
    def __init__(self, source):
        self.source, self.builds = source, 0

    def build(self, folder):
        self.builds += 1
        time.sleep(0.05)
        shutil.copy(self.source, folder / "output")

    def result(self, recipe="-O2"):
        return (cached("copy", [self.source.parent], [recipe], self.build) / "output").read_text()


def test_a_build_follows_contents_and_recipe_but_not_dates(source):
    copier = Copier(source)
    assert copier.result() == "one"
    source.write_text("one")
    assert (copier.result(), copier.builds) == ("one", 1)
    source.write_text("two")
    assert (copier.result(), copier.builds) == ("two", 2)
    assert (copier.result("-O0"), copier.builds) == ("two", 3)


@pytest.mark.parametrize("name", ["output", ".done"])
@pytest.mark.parametrize("contents", [None, b"", b"onf", b"\xff", b"[1]"])
def test_a_damaged_build_is_made_again(source, name, contents):
    copier = Copier(source)
    copier.result()
    [file] = paths.BUILD.glob(f"*/{name}")
    file.unlink()
    if contents is not None:
        file.write_bytes(contents)
    assert (copier.result(), copier.result(), copier.builds) == ("one", "one", 2)


def test_damaged_verilog_is_generated_again(tmp_path, monkeypatch):
    def maven(*_, log, cwd):
        folder = log.parent
        (folder / "large").mkdir()
        (folder / "large" / f"{rtl.TOP}.v").write_text("module")

    monkeypatch.setattr(rtl, "run", maven)
    monkeypatch.setattr(paths, "BUILD", tmp_path)
    rtl.verilog().write_text("mod")
    assert rtl.verilog().read_text() == "module"


@pytest.mark.slow
def test_verilator_builds_for_a_folder_with_a_space(tmp_path):
    (folder := tmp_path / "my project").mkdir()
    (source := folder / "top.v").write_text('module top; initial $display("built"); endmodule\n')
    verilate(["--binary", source.name], [source], folder)
    assert run("Running it", [folder / "harness.so"], log=tmp_path / "log").startswith("built")


def test_of_several_at_once_one_builds(source):
    copier = Copier(source)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(copier.result, ["-O2"] * 4)) == ["one"] * 4
    assert copier.builds == 1


def test_an_edit_during_a_build_is_not_filed_under_the_old_hash(source):
    class Edited(Copier):
        def build(self, folder):
            source.write_text("two")
            super().build(folder)

    assert Edited(source).result() == "two"
    source.write_text("one")
    assert Copier(source).result() == "one"


def test_a_failed_build_names_its_error_and_its_log_every_time(source, tmp_path):
    source.write_text("int f(void) { int unused; return 0; }\n")
    for _ in range(2):
        with pytest.raises(ToolError, match=r"firmware .* failed:\n.*unused variable") as failure:
            native_library(Variant(root=tmp_path))
        log = Path(str(failure.value).split("The full log is ")[1])
        assert "-Werror" in log.read_text()


def test_a_new_header_that_hides_another_is_compiled(source, tmp_path, monkeypatch):
    monkeypatch.setenv("OBJCACHE", "ccache")
    monkeypatch.setenv("CCACHE_DIR", str(tmp_path / "ccache"))
    # Otherwise ccache would not trust files that were written a moment ago.
    monkeypatch.setenv("CCACHE_SLOPPINESS", "include_file_mtime,include_file_ctime")
    source.write_text('#include "value.h"\nint value(void) { return VALUE; }\n')
    (tmp_path / "include").mkdir()
    for value, folder in enumerate(["include", "src"]):
        (tmp_path / folder / "value.h").write_text(f"#define VALUE {value}\n")
        assert ctypes.CDLL(native_library(Variant(root=tmp_path))).value() == value


def test_a_long_step_shows_progress_and_a_short_one_does_not(tmp_path, monkeypatch):
    screen, log = tmp_path / "screen", tmp_path / "log"
    until_shown = ["timeout", "60", "sh", "-c", "until [ -s screen ]; do sleep 0.1; done"]
    with screen.open("w") as stream, redirect_stderr(stream):
        run("Resting", until_shown, log=log, cwd=tmp_path)
        monkeypatch.setattr(progress, "_QUIET_SECONDS", 600)
        assert run("Greeting", ["echo", "hello"], log=log) == "hello\n"
    assert screen.read_text() == "Resting ...\n"


def test_an_image_keeps_what_the_headers_declare_and_drops_the_rest(tmp_path):
    source = tmp_path / "more.c"
    source.write_text("int sx_unused(void) { return 2; }\n")
    image = Image(m33_image("bn254n", Variant(sources=[source])))
    assert image.symbol("sx_joux_finish")  # which nothing calls
    with pytest.raises(DeviceError):
        image.symbol("sx_unused")


def test_every_public_name_of_the_default_build_is_defined(library):
    optional = [name for name, f in api().functions.items() if f.option == "SX_WITH_OTHER_PAIRINGS"]
    names = set(api().symbols) - set(optional)
    assert {"sx_pairing", "sx_bn254n"} <= names
    assert all(library("native").machine.symbol(name) for name in names)


def test_a_second_make_run_builds_nothing():
    def make_run():
        return subprocess.run(["make", "run"], cwd=ROOT, capture_output=True, text=True, check=True)

    def stamps():
        builds = ["*/.done", "firmware/nrf9160-bn254n-*/.done"]
        files = [file for pattern in builds for file in paths.BUILD.glob(pattern)]
        return {file: file.stat().st_mtime_ns for file in [*files, paths.VENV / "installed"]}

    make_run()
    before = stamps()
    second = make_run()
    assert "with the reference" in second.stdout
    assert not re.search("Building|Linking|Compiling|Generating|Installing", second.stderr)
    # Tests that run alongside may add builds of their own.
    assert before.items() <= stamps().items()
