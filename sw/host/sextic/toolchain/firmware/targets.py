"""`make firmware` and `make flash`. It needs nothing from .venv, but looks there for pyOCD."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from sextic.errors import InputError, exit_status_of
from sextic.reference import CURVES
from sextic.toolchain.boards import target_named
from sextic.toolchain.boards.description import BareMetalTarget, Bootloader, ZephyrTarget
from sextic.toolchain.firmware import feather, loaders, zephyr
from sextic.toolchain.firmware.application import DEFAULT_CURVES, application_image
from sextic.toolchain.firmware.library import FIRMWARE
from sextic.toolchain.firmware.zephyr import call
from sextic.toolchain.paths import BUILD
from sextic.toolchain.steps import run

APPLICATION = FIRMWARE / "zephyr" / "app"


def _curves(text: str) -> Sequence[str]:
    chosen = text.replace(",", " ").split() or DEFAULT_CURVES
    if unknown := [curve for curve in chosen if curve not in CURVES]:
        raise InputError(f"there is no curve {unknown[0]}. Choose from {', '.join(CURVES)}")
    return chosen


def zephyr_settings(target: ZephyrTarget, curves: Sequence[str]) -> list[str]:
    overlays = [target.overlay]
    if target.wide_curves_overlay and set(curves) - set(DEFAULT_CURVES):
        overlays.append(target.wide_curves_overlay)
    return [
        f"-DEXTRA_DTC_OVERLAY_FILE={';'.join(map(str, overlays))}",
        *(f"-DCONFIG_SEXTIC_WITH_{c.upper()}={'y' if c in curves else 'n'}" for c in CURVES),
    ]


def _with_zephyr(target: ZephyrTarget, options: argparse.Namespace) -> None:
    folder = BUILD / "zephyr" / target.name
    settings = zephyr_settings(target, _curves(options.curves))
    workspace = zephyr.workspace()
    flash = loaders.west_flash_options(options, target.has_nrf91_probe) if options.flash else None
    workspace.build(target.zephyr_board, APPLICATION, folder, settings)
    if flash is not None:
        call(["west", "flash", "--build-dir", folder, *flash], workspace.top)


def _behind_bootloader(
    target: ZephyrTarget, bootloader: Bootloader, options: argparse.Namespace
) -> None:
    folder = BUILD / "zephyr" / target.name
    settings = zephyr_settings(target, _curves(options.curves))
    workspace = zephyr.workspace()
    key = feather.signing_key(workspace, options.key)
    image, mcuboot = folder / "zephyr" / "zephyr.signed.bin", BUILD / "zephyr" / "mcuboot"
    restores = options.flash and loaders.recovers(options)
    commands = []
    if options.flash and loaders.wants_probe(options):
        images = [*([mcuboot / "zephyr" / "zephyr.hex"] * restores), image.with_suffix(".hex")]
        commands = loaders.probe_commands(options, loaders.FEATHER_PROBES, images)
    elif options.flash:
        commands = loaders.upload_commands(options, image)
    settings += feather.settings(key, with_tfm=target.is_behind_tfm)
    workspace.build(target.zephyr_board, APPLICATION, folder, settings)
    if restores:
        feather.build_bootloader(workspace, bootloader, mcuboot, key)
    print(f"Built {image}")
    for command in commands:
        call(command)


def _bare_metal(target: BareMetalTarget, options: argparse.Namespace) -> None:
    name, folder = target.name, BUILD / "bare-metal"
    elf, image = folder / f"{name}.elf", folder / f"{name}.hex"
    if options.flash and target.is_emulated:
        raise InputError(f"{name} is an emulator, so there is nothing to flash")
    if options.flash and not target.has_nrf91_probe:
        raise InputError(f"no loader is known for {name}. `make firmware` writes {image}")
    probes = loaders.BARE_METAL_PROBES
    commands = loaders.probe_commands(options, probes, [image]) if options.flash else []
    built = application_image(target.board, _curves(options.curves))
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(built, elf)
    convert: list[str | Path] = ["arm-none-eabi-objcopy", "-O", "ihex", elf, image]
    run("Writing the .hex file", convert, log=built.with_name("build.log"))
    print(f"Built {elf if target.is_emulated else image}")
    for command in commands:
        call(command)


def _firmware(options: argparse.Namespace) -> None:
    target = target_named(options.target)
    if isinstance(target, ZephyrTarget) and target.bootloader:
        _behind_bootloader(target, target.bootloader, options)
    elif options.key:
        raise InputError("KEY is for a Feather's bootloader, and this target has none")
    elif isinstance(target, ZephyrTarget):
        _with_zephyr(target, options)
    else:
        _bare_metal(target, options)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flash", action="store_true")
    for option in ("--target", "--curves", "--key", "--tool", "--port", "--probe", "--recover"):
        parser.add_argument(option, default="")
    options = parser.parse_args(arguments)
    return exit_status_of(lambda: _firmware(options))


if __name__ == "__main__":
    sys.exit(main())
