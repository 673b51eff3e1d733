"""`make setup` on machines that lack things. The package managers here are stand-in scripts."""

import os
import shutil

import pytest

from sextic.errors import ToolError
from sextic.toolchain.bootstrap import setup


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Empties PATH. `machine(name, script)` adds a program that logs its calls."""
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "env").symlink_to(shutil.which("env"))
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setattr(setup, "_LOG", tmp_path / "setup.log")
    monkeypatch.setattr(setup, "BUILD", tmp_path)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)

    def add(name, script=""):
        calls = tmp_path / f"{name}.calls"
        (programs / name).write_text(f'#!/bin/sh\necho "$*" >> {calls}\n{script}\n')
        (programs / name).chmod(0o755)
        return lambda: calls.read_text().splitlines() if calls.exists() else []

    return add


def test_only_missing_packages_are_asked_for(machine):
    machine("mvn")
    missing = setup.missing_packages()
    assert {"gcc-arm-none-eabi", "libnewlib-arm-none-eabi", "qemu-system-arm"} <= set(missing)
    assert "maven" not in missing


def test_root_needs_no_sudo_and_survives_a_failed_update(machine, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    calls = machine("apt-get", '[ "$1" != update ]')
    setup.install_packages(["maven"])
    assert calls() == ["update", "install -y --no-install-recommends maven"]


def test_others_use_sudo(machine):
    machine("apt-get")
    calls = machine("sudo")
    setup.install_packages(["maven"])
    assert calls()[-1].endswith("apt-get install -y --no-install-recommends maven")


@pytest.mark.parametrize("has_sudo", [False, True])
def test_without_root_the_message_has_the_command(machine, capsys, has_sudo):
    calls = machine("apt-get")
    if has_sudo:
        machine("sudo", "exit 1")
    assert setup.main() == 3
    message, command = capsys.readouterr().err.splitlines()
    assert "needs root" in message
    assert "sudo apt-get install" in command
    assert "gcc-arm-none-eabi" in command
    assert not calls()


def test_without_apt_the_message_lists_the_packages(machine):
    with pytest.raises(ToolError, match="equivalents of these Debian packages: maven cppcheck"):
        setup.install_packages(["maven", "cppcheck"])


def test_a_failed_installation_names_its_cause_and_its_log(machine, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    machine("apt-get", "echo 'E: no space left'; exit 100")
    with pytest.raises(
        ToolError, match=r"failed:\n +E: no space left\nThe full log is .*setup.log"
    ):
        setup.install_packages(["maven"])
