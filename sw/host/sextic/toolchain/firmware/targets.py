"""`make firmware` and `make flash`. It needs nothing from .venv, but looks there for pyOCD."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sextic.errors import InputError, exit_status_of
from sextic.reference import CURVES
from sextic.toolchain.firmware import feather, loaders, zephyr
from sextic.toolchain.firmware.application import DEFAULT_CURVES, application_image
from sextic.toolchain.firmware.library import FIRMWARE
from sextic.toolchain.firmware.zephyr import call
from sextic.toolchain.paths import BUILD, ROOT
from sextic.toolchain.steps import run

APPLICATION = FIRMWARE / "zephyr" / "app"


@dataclass(frozen=True)
class Target:
    folder: str  # under boards/ for Zephyr, and under sw/firmware/ports/ for bare metal
    zephyr_board: str | None = None

    @property
    def is_nordic(self) -> bool:
        return self.folder.startswith("nrf")

    @property
    def has_bootloader(self) -> bool:
        return self.folder == "nrf9160-feather"

    @property
    def is_secure(self) -> bool:
        return not str(self.zephyr_board).endswith("/ns")


TARGETS = {
    "nrf9160dk-bare": Target("nrf9160dk"),
    "qemu-bare": Target("mps2-an505"),
    "nrf9160dk": Target("nrf9160dk", "nrf9160dk/nrf9160"),
    "nrf9160dk-ns": Target("nrf9160dk", "nrf9160dk/nrf9160/ns"),
    "feather": Target("nrf9160-feather", "circuitdojo_feather/nrf9160"),
    "feather-ns": Target("nrf9160-feather", "circuitdojo_feather/nrf9160/ns"),
    "an521": Target("mps2-an521", "mps2/an521/cpu0"),
    "zybo": Target("zybo", "zybo"),
}


def _name(text: str) -> str:
    for name, target in TARGETS.items():
        if text in (name, target.zephyr_board):
            return name
    cause = f"there is no target {text}" if text else "say TARGET=NAME"
    raise InputError(f"{cause}. Choose from {', '.join(TARGETS)}")


def _curves(text: str) -> Sequence[str]:
    chosen = text.replace(",", " ").split() or DEFAULT_CURVES
    if unknown := [curve for curve in chosen if curve not in CURVES]:
        raise InputError(f"there is no curve {unknown[0]}. Choose from {', '.join(CURVES)}")
    return chosen


def zephyr_settings(target: Target, curves: Sequence[str]) -> list[str]:
    overlays = [ROOT / "boards" / target.folder / "zephyr.overlay"]
    if target.is_nordic and target.is_secure and set(curves) - set(DEFAULT_CURVES):
        overlays.append(ROOT / "boards" / "nrf9160dk" / "whole-ram.overlay")  # wider ones need it
    return [
        f"-DEXTRA_DTC_OVERLAY_FILE={';'.join(map(str, overlays))}",
        *(f"-DCONFIG_SEXTIC_WITH_{c.upper()}={'y' if c in curves else 'n'}" for c in CURVES),
    ]


def _with_zephyr(name: str, options: argparse.Namespace) -> None:
    target, folder = TARGETS[name], BUILD / "zephyr" / name
    settings = zephyr_settings(target, _curves(options.curves))
    workspace = zephyr.workspace()
    flash = loaders.west_flash_options(options, target.is_nordic) if options.flash else None
    workspace.build(str(target.zephyr_board), APPLICATION, folder, settings)
    if flash is not None:
        call(["west", "flash", "--build-dir", folder, *flash], workspace.top)


def _behind_bootloader(name: str, options: argparse.Namespace) -> None:
    target, folder = TARGETS[name], BUILD / "zephyr" / name
    settings = zephyr_settings(target, _curves(options.curves))
    workspace = zephyr.workspace()
    key = feather.signing_key(workspace, options.key)
    image, bootloader = folder / "zephyr" / "zephyr.signed.bin", BUILD / "zephyr" / "mcuboot"
    restores = options.flash and loaders.recovers(options)
    commands = []
    if options.flash and loaders.wants_probe(options):
        images = [*([bootloader / "zephyr" / "zephyr.hex"] * restores), image.with_suffix(".hex")]
        commands = loaders.probe_commands(options, loaders.FEATHER_PROBES, images)
    elif options.flash:
        commands = loaders.upload_commands(options, image)
    settings += feather.settings(key, with_tfm=not target.is_secure)
    workspace.build(str(target.zephyr_board), APPLICATION, folder, settings)
    if restores:
        feather.build_bootloader(workspace, bootloader, key)
    print(f"Built {image}")
    for command in commands:
        call(command)


def _bare_metal(name: str, options: argparse.Namespace) -> None:
    target, folder = TARGETS[name], BUILD / "bare-metal"
    elf, image = folder / f"{name}.elf", folder / f"{name}.hex"
    if options.flash and not target.is_nordic:
        raise InputError(f"{name} is an emulator, so there is nothing to flash")
    probes = loaders.BARE_METAL_PROBES
    commands = loaders.probe_commands(options, probes, [image]) if options.flash else []
    built = application_image(target.folder, _curves(options.curves))
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(built, elf)
    convert: list[str | Path] = ["arm-none-eabi-objcopy", "-O", "ihex", elf, image]
    run("Writing the .hex file", convert, log=built.with_name("build.log"))
    print(f"Built {image if target.is_nordic else elf}")
    for command in commands:
        call(command)


def _firmware(options: argparse.Namespace) -> None:
    name = _name(options.target)
    if TARGETS[name].has_bootloader:
        _behind_bootloader(name, options)
    elif options.key:
        raise InputError("KEY is for a Feather's bootloader, and this target has none")
    else:
        (_with_zephyr if TARGETS[name].zephyr_board else _bare_metal)(name, options)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flash", action="store_true")
    for option in ("--target", "--curves", "--key", "--tool", "--port", "--probe", "--recover"):
        parser.add_argument(option, default="")
    options = parser.parse_args(arguments)
    return exit_status_of(lambda: _firmware(options))


if __name__ == "__main__":
    sys.exit(main())
