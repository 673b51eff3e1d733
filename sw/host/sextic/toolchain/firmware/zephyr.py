"""Builds with west, in the user's Zephyr workspace."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sextic.errors import ToolError, exit_status_of
from sextic.toolchain.paths import ROOT

_NO_WORKSPACE = f"""\
This needs a Zephyr workspace, and {{}}. To make one around this folder:
    python3 -m venv ~/zephyr-venv && . ~/zephyr-venv/bin/activate && pip install west
    cd {shlex.quote(str(ROOT))} && west init -l . && west update
    pip install -r ../zephyr/scripts/requirements.txt
Then install the Zephyr SDK. west puts Zephyr beside this folder, so give the folder a parent of its
own. To use a workspace that you have, set ZEPHYR_BASE. TARGET=nrf9160dk-bare needs only GCC."""


def call(command: Sequence[str | Path], cwd: Path = ROOT) -> None:
    """Shows a command, and runs it on the user's terminal."""
    words = [str(word) for word in command]
    print(shlex.join(words), flush=True)
    if status := subprocess.call(words, cwd=cwd):
        raise ToolError(f"{Path(words[0]).name} failed with status {status}")


@dataclass(frozen=True)
class Workspace:
    top: Path

    def project(self, name: str) -> Path:
        """Where the manifest puts that project."""
        found = _west(self.top, "list", "--format", "{abspath}", name)
        if not found or not Path(found).is_dir():
            raise ToolError(f"the workspace in {self.top} lacks {name}. Run `west update {name}`")
        return Path(found)

    def build(self, board: str, source: Path, folder: Path, settings: Sequence[str] = ()) -> None:
        """CMake would remember another Zephyr or an old setting, so a change starts afresh."""
        stamp = folder / "sextic-settings.txt"
        wanted = repr([self.top, os.environ.get("ZEPHYR_BASE"), board, source, *settings])
        same = stamp.exists() and stamp.read_text() == wanted
        command: list[str | Path] = ["west", "build", "--pristine", "never" if same else "always"]
        command += ["--board", board, "--build-dir", folder, source]
        call([*command, *(["--", *settings] if settings and not same else [])], self.top)
        folder.mkdir(parents=True, exist_ok=True)
        stamp.write_text(wanted)


def workspace() -> Workspace:
    """The one that ZEPHYR_BASE names, or else the one around this folder."""
    if not shutil.which("west"):
        raise ToolError(_NO_WORKSPACE.format("west is not installed"))
    base = os.environ.get("ZEPHYR_BASE")
    if base and not Path(base).is_dir():
        raise ToolError(_NO_WORKSPACE.format(f"ZEPHYR_BASE names {base}, which is no folder"))
    top = _west(Path(base or ROOT), "topdir") or _west(ROOT, "topdir")
    if not top:
        raise ToolError(_NO_WORKSPACE.format("west finds none here"))
    return Workspace(Path(top))


def _west(folder: Path, *words: str) -> str:
    """What it prints, or nothing if it fails."""
    done = subprocess.run(["west", *words], cwd=folder, capture_output=True, text=True)
    return "" if done.returncode else done.stdout.strip()


def main() -> None:
    """Stops `make test-zephyr` before it installs anything, if there is nothing to test with."""
    if not os.environ.get("ZEPHYR_BASE"):
        raise ToolError(_NO_WORKSPACE.format("ZEPHYR_BASE does not name its folder zephyr/"))
    workspace()


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
