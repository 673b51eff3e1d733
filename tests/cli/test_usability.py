"""Help with examples, progress, and ordinary mistakes."""

import argparse
import io
import shlex
import sys
import threading

import pytest

from sextic.cli import curves, main
from sextic.cli.options import commands_of
from sextic.toolchain import ROOT, progress


def commands(parser, words=()):
    yield words
    for name, child in commands_of(parser).items():
        yield from commands(child, (*words, name))


def example_fault(parser, words, capsys):
    with pytest.raises(SystemExit, match="0"):
        parser.parse_args([*words, "--help"])
    _, found, example = capsys.readouterr().out.partition("\nExample: ")
    given = shlex.split(example.partition(" > ")[0])
    if not found or example.count("\n") != 1 or given[: len(words) + 1] != ["sextic", *words]:
        return "it has no example of its own on one line"
    try:
        parser.parse_args(given[1:])
    except SystemExit:
        return capsys.readouterr().err
    missing = [
        word for word in given if word.startswith("examples/") and not (ROOT / word).exists()
    ]
    return missing or None


def test_every_command_has_an_example_that_parses(capsys, parser):
    faults = {words: example_fault(parser, words, capsys) for words in commands(parser)}
    assert {(), ("doctor",), ("bls",), ("bls", "verify")} <= set(faults)
    assert {words: fault for words, fault in faults.items() if fault} == {}


@pytest.mark.parametrize("epilog", [None, "Example: sextic --no-such-option"])
def test_a_missing_or_stale_example_is_caught(capsys, epilog):
    assert example_fault(argparse.ArgumentParser(epilog=epilog), (), capsys)


class Screen(io.StringIO):
    def __init__(self, terminal):
        super().__init__()
        self.isatty, self.written = lambda: terminal, threading.Event()

    def flush(self):
        self.written.set()


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_on_a_terminal_alone(monkeypatch, terminal):
    screen = Screen(terminal)

    def long_work(_options):
        with progress.progress("Waiting"), progress.progress("Working"):
            screen.written.wait(60 if terminal else 0.3)
        return 0

    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0.05)
    monkeypatch.setattr(curves, "_run", long_work)
    monkeypatch.setattr(sys, "stderr", screen)
    assert main(["curves"]) == 0
    if terminal:
        assert "..." in screen.getvalue() and screen.getvalue().endswith("\r\x1b[K")
    else:
        assert screen.getvalue() == ""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A folder with the files that the examples name."""
    folder = tmp_path_factory.mktemp("desk")
    (folder / "examples").symlink_to(ROOT / "examples")
    for file in (ROOT / "examples" / "groth16").glob("*.json"):
        (folder / file.name).symlink_to(file)
    (folder / "empty").touch()
    (folder / "point").write_text("01" + "00" * 31)
    (folder / "binary").write_bytes(bytes(range(256)))
    (folder / "list").write_text("[1, null, {}]")
    (folder / "object").write_text('{"g1": {}, "curve": [], "pubkeys": 1, "IC": 2}')
    (folder / "loop").symlink_to("loop")
    return folder


WRONG_VALUES = ["nowhere/missing", ".", "empty", "binary", "list", "object", "loop", "", "\udcff"]
WRONG_VALUES += ["examples/pair.json", "x" * 300, "-1"]
# Commands that succeed in this order.
SESSION = """
pair examples/pair.json --curve bn254n
mul examples/mul.json
curves --curve bn254n
hash bytes --tag T --message-file binary --size 8
convert @point --curve alt_bn128 --group g1 --from mcl --to raw
drand verify examples/beacon.json
drand encrypt binary --round 1000 --out bid.age
drand decrypt bid.age --beacon examples/beacon.json --out bid.txt
kzg verify examples/opening.json
groth16 verify verification_key.json public.json proof.json
groth16 export verification_key.json --name door
bls keygen alice.key > alice.pub
bls sign alice.key --message hello > hello.sig
bls verify --public-key @alice.pub --signature @hello.sig --message hello
bls export alice.pub --name alice
bls aggregate @hello.sig @hello.sig
bbs keygen issuer.key > issuer.pub
bbs sign issuer.key --message-hex 00 --out pass.json
bbs prove pass.json --disclose 0 --presentation-header-hex 01 > shown.json
bbs verify-proof shown.json --public-key @issuer.pub
ibe setup --master master.json --params params.json
ibe extract --master master.json --identity bob --out bob.json
ibe encrypt --params params.json --identity bob binary --out notes.sx
ibe decrypt --key bob.json notes.sx --out notes.txt
ibs setup --master m.json --params p.json
ibs extract --master m.json --identity bob --out signer.json
ibs sign --key signer.json --message-hex 00 > notes.sig
ibs verify --params p.json --identity bob --message-hex 00 --signature-file notes.sig
"""


def test_no_wrong_argument_ends_in_a_traceback(desk, monkeypatch, capfd, library, parser):
    library("native")
    monkeypatch.chdir(desk)
    names = {word for words in commands(parser) for word in words}

    def attempt(words):
        try:
            status = main(words)
        except SystemExit as exit:
            status = exit.code
        return status, *capfd.readouterr()

    for line in SESSION.strip().splitlines():
        command, _, output = line.partition(" > ")
        words, before = command.split(), set(desk.iterdir())
        for place, word in enumerate(words):
            for wrong in [] if word in names or word.startswith("--") else WRONG_VALUES:
                changed = [*words[:place], "@" * word.startswith("@") + wrong, *words[place + 1 :]]
                status, _, message = attempt(changed)
                assert status in (0, 1) or (status == 2 and "sextic" in message), (changed, message)
                assert "Errno" not in message, changed
                for file in set(desk.iterdir()) - before:
                    file.unlink()
        status, printed, message = attempt(words)
        assert status == 0, message
        if output:
            (desk / output).write_text(printed)


def test_a_closed_or_narrow_output(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["ibs", "setup", "--master", "master", "--params", "params"]) == 0
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", ascii_only := io.TextIOWrapper(io.BytesIO(), "ascii"))
        assert (
            main(["ibs", "extract", "--master", "master", "--identity", "Zoë", "--out", "z"]) == 0
        )
        patch.setattr(sys, "stdout", None)
        assert main(["curves"]) == 2
    assert b"Zo\\xeb" in ascii_only.buffer.getvalue()
    assert "standard output is closed" in capsys.readouterr().err


def test_a_profile_never_passes_for_a_boards(capsys):
    assert main(["profile", "--port", "nowhere"]) == 2
    assert "cannot go with --port" in capsys.readouterr().err
