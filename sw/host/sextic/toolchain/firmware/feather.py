"""The Feather's images, which its MCUboot starts.

An image is linked for the slot at 0x10000. The first Feathers' bootloader takes none above 196 KB.
A non-secure image holds TF-M and the application together, and the application may take 182 KB.
"""

from pathlib import Path

from sextic.errors import InputError
from sextic.toolchain.boards.description import Bootloader
from sextic.toolchain.firmware.zephyr import Workspace

# Circuit Dojo's bootloader trusts this key of MCUboot's, which is public.
_DEVELOPMENT_KEY = "root-ec-p256.pem"
_UNSAFE = set('"$;\\')  # Kconfig or CMake would not take these as text


def signing_key(workspace: Workspace, given: str) -> Path:
    if not given:
        return workspace.project("mcuboot") / _DEVELOPMENT_KEY
    key = Path(given).expanduser()
    if not key.is_file():
        raise InputError(f"KEY names {given}, which is no file")
    if _UNSAFE & set(str(key.resolve())):
        raise InputError(f"KEY's path may hold none of {' '.join(sorted(_UNSAFE))}")
    return key.resolve()


def settings(key: Path, with_tfm: bool) -> list[str]:
    """Those that link the application for the bootloader's slot, and sign it."""
    if not with_tfm:
        return ["-DCONFIG_BOOTLOADER_MCUBOOT=y", f'-DCONFIG_MCUBOOT_SIGNATURE_KEY_FILE="{key}"']
    # Zephyr leaves TF-M out on this board, and the application cannot start without it.
    tfm = ["-DCONFIG_BUILD_WITH_TFM=y", "-DCONFIG_TFM_MCUBOOT_IMAGE_NUMBER=1"]
    return [*tfm, f'-DCONFIG_APP_SIGNING_KEY="{key}"']


def build_bootloader(workspace: Workspace, bootloader: Bootloader, folder: Path, key: Path) -> None:
    """An MCUboot that takes images over USB as Circuit Dojo's does, for a chip that was erased."""
    source = workspace.project("mcuboot") / "boot" / "zephyr"
    options = [f"-DEXTRA_DTC_OVERLAY_FILE={bootloader.overlay}"]
    options += [f"-DEXTRA_CONF_FILE={bootloader.config}"]
    options += [f'-DCONFIG_BOOT_SIGNATURE_KEY_FILE="{key}"']
    workspace.build(bootloader.zephyr_board, source, folder, options)
