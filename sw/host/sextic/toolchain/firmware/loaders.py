"""The commands that load an nRF9160, through a debug probe or the Feather's bootloader.

Left to their defaults, pyOCD erases a locked chip and nrfutil erases any. Here they erase only the
pages that the images cover, unless RECOVER=yes asks for more.
"""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from shutil import which

from sextic.errors import InputError, ToolError
from sextic.toolchain.paths import VENV

BARE_METAL_PROBES = ["nrfutil", "pyocd"]
FEATHER_PROBES = ["nrfutil", "nrfjprog", "pyocd"]
_UPLOADERS = ["newtmgr", "smpmgr"]
_BOOTLOADER_BAUD = 1_000_000
_NRFUTIL_OPTIONS = "chip_erase_mode=ERASE_RANGES_TOUCHED_BY_FIRMWARE,verify=VERIFY_READ"
_SOURCES = {
    "pyocd": "`make setup` installs pyOCD",
    "smpmgr": "`pip install smpmgr` installs that one",
    "nrfutil": "Nordic has its own tools for download",
}


def probe_commands(options: Namespace, tools: list[str], images: Sequence[Path]) -> list[list[str]]:
    recover = recovers(options)
    _refuse_port(options)
    name, program = _tool(options, tools)
    if name == "nrfutil":
        device = ["--serial-number", options.probe] if options.probe else []
        erase = [program, "device", "recover", *device]
        load = [program, "device", "program", *device]
        load += ["--options", f"{_NRFUTIL_OPTIONS},reset=RESET_SYSTEM", "--firmware"]
    elif name == "nrfjprog":
        device = ["--family", "NRF91", *(["--snr", options.probe] if options.probe else [])]
        erase = [program, *device, "--recover"]
        load = [program, *device, "--sectorerase", "--verify", "--reset", "--program"]
    else:
        device = ["--target", "nrf91", "--no-wait"]
        device += ["--uid", options.probe] if options.probe else []
        erase = [program, "erase", "--mass", *device]
        load = [program, "load", *device, "--erase", "sector", "-O", "auto_unlock=false"]
    return [*([erase] if recover else []), *([*load, str(image)] for image in images)]


def wants_probe(options: Namespace) -> bool:
    """Whether a Feather is to be loaded through one, and not through its bootloader."""
    if options.tool and options.tool not in _UPLOADERS + FEATHER_PROBES:
        raise InputError(f"TOOL must be {' or '.join(_UPLOADERS + FEATHER_PROBES)} for this target")
    return bool(recovers(options) or options.probe or options.tool in FEATHER_PROBES)


def upload_commands(options: Namespace, image: Path) -> list[list[str]]:
    """MCUboot writes the image to its slot, and never to its own pages."""
    if not options.port:
        raise InputError(
            "A Feather is loaded through its bootloader. Hold MODE, tap RST, let go of MODE when "
            "the blue LED lights, and say PORT=/dev/ttyUSB0. For a debug probe, say TOOL=pyocd"
        )
    if not Path(options.port).exists():
        raise InputError(f"PORT names {options.port}, and there is no such port")
    name, program = _tool(options, _UPLOADERS)
    if name == "smpmgr":
        tool = [program, f"--port={options.port}", f"--baudrate={_BOOTLOADER_BAUD}", "--timeout=30"]
        return [[*tool, "image", "upload", str(image)], [*tool, "os", "reset"]]
    if "," in options.port:
        raise InputError("newtmgr cannot take a PORT with a comma in its name")
    connection = f"--connstring=dev={options.port},baud={_BOOTLOADER_BAUD}"
    tool = [program, "--conntype=serial", connection]
    return [[*tool, "image", "upload", str(image)], [*tool, "reset"]]


def west_flash_options(options: Namespace, has_nrf91_probe: bool) -> list[str]:
    recover = recovers(options)
    _refuse_port(options)
    if not has_nrf91_probe:
        if recover or options.tool or options.probe:
            raise InputError("RECOVER, TOOL and PROBE are for the nRF9160 alone")
        return []
    # Both of these runners stop at a locked chip. Whichever a board lists first might not.
    runner, _ = _tool(options, ["nrfutil", "nrfjprog"])
    device = ["--dev-id", options.probe] if options.probe else []
    return ["--runner", runner, *device, *(["--recover"] if recover else [])]


def recovers(options: Namespace) -> bool:
    if options.recover not in ("", "no", "yes"):
        raise InputError("RECOVER must be yes or no. With yes, the whole chip is erased")
    return bool(options.recover == "yes")


def _refuse_port(options: Namespace) -> None:
    if options.port:
        raise InputError("PORT is for a Feather's bootloader, and not for a debug probe")


def _tool(options: Namespace, names: list[str]) -> tuple[str, str]:
    if options.tool and options.tool not in names:
        raise InputError(f"TOOL must be {' or '.join(names)} for this target")
    wanted = [options.tool] if options.tool else names
    for name in wanted:
        if program := which(name) or which(name, path=VENV / "bin"):
            return name, program
    sources = [source for name, source in _SOURCES.items() if name in names]
    raise ToolError(f"Loading needs {' or '.join(wanted)}. {'; '.join(sources)}")
