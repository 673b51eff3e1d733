"""Builds the C library for the host and for the Cortex-M33."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sextic.api import api
from sextic.toolchain.bootstrap import new_clang
from sextic.toolchain.cache import cached
from sextic.toolchain.firmware.abi import abi_source
from sextic.toolchain.firmware.objects import COMBINING, combine
from sextic.toolchain.paths import PREBUILT, ROOT
from sextic.toolchain.steps import run
from sextic.toolchain.tools import RISCV_GCC, find, identity

Compiler = Literal["gcc", "clang", "clang-23"]
Architecture = Literal["armv7", "aarch64"]

FIRMWARE = ROOT / "sw" / "firmware"
PORTS = FIRMWARE / "ports"
# -g1 keeps the line tables, and compiles a fifth faster than -g.
C_FLAGS = ["-std=c11", "-O2", "-g1", "-Wall", "-Wextra", "-Werror"]
_LINKER_FLAGS = ("-Wl,", "-T", "-L", "-shared")
_PORT = PORTS / "cortex-m33"
_M33_FLAGS = ["-mcpu=cortex-m33", "-mthumb", "-mfloat-abi=soft"]
_M33_FLAGS += ["-ffunction-sections", "-fdata-sections"]
# For builds that the host calls into. A program for a board has only what it asks for.
_FOR_THE_HOST = ["-DSX_WITH_OTHER_FORMATS=1"]
_CORTEX_A = {
    "armv7": ["arm-linux-gnueabihf-gcc", "-mcpu=cortex-a9", "-mfpu=neon", "-mthumb"],
    "aarch64": ["aarch64-linux-gnu-gcc"],
}


@dataclass(frozen=True)
class Variant:
    """How a build differs from the one that users get."""

    defines: Sequence[str] = ()  # such as "SX_PORTABLE=1"
    sources: Sequence[Path] = ()  # compiled beside the library's own
    exports: Sequence[str] = ()  # kept in an image though no public header declares them
    only: Sequence[str] = ()  # if given, the part of the public API that an image keeps
    flags: Sequence[str] = ()  # last on the command line, so "-O0" wins
    root: Path = FIRMWARE  # holds include/ and src/
    compiler: Compiler = "gcc"  # of the library; GCC does the rest, and links

    @property
    def has_library(self) -> bool:
        """False for a program that is its `sources` alone."""
        return (self.root / "include" / "sextic").is_dir()


STANDARD = Variant()


def native_library(variant: Variant = STANDARD) -> Path:
    """A shared library for this machine, with every curve."""
    if variant == STANDARD and PREBUILT.exists():
        return PREBUILT
    flags = ["-shared", "-fPIC", "-fno-semantic-interposition", "-Wl,-Bsymbolic,-z,defs"]
    flags += _FOR_THE_HOST
    return _build("native", "libsextic.so", "gcc", flags, (".c", ".S"), [], variant)


def memory_maps() -> list[str]:
    """The linker scripts that `m33_image` takes. Each of them includes sections.ld."""
    return sorted(file.stem for file in _PORT.glob("*.ld") if file.stem != "sections")


def m33_image(curve: str | None, variant: Variant = STANDARD, memory_map: str = "nrf9160") -> Path:
    """An ELF with that one curve, or with all of them for None, and the whole public API."""
    public = api().symbols if variant.has_library else []
    kept = [*(variant.only or public), *variant.exports]
    port = [_PORT / "startup.c"]
    if "sx_transport_spi" in kept:
        kept.append("port_spi_transfer")
        port.append(_PORT / "model_spi.c")
    flags = [*_M33_FLAGS, *([f"-DSX_WITH_{curve.upper()}=1"] if curve else [])]
    flags += [] if variant.only else _FOR_THE_HOST
    flags += ["-nostartfiles", "--specs=nano.specs", f"-L{_PORT}", f"-T{memory_map}.ld"]
    flags += ["-Wl,--gc-sections", *(f"-Wl,--undefined={name}" for name in kept)]
    name = f"{memory_map}-{curve or 'all'}"
    return _build(name, "sextic.elf", "arm-none-eabi-gcc", flags, (".c", ".S"), port, variant)


def _for_clang(gcc: str, flags: list[str]) -> list[str]:
    """The flags with which Clang compiles for that GCC's ABI, headers and linker."""
    flags = [flag for flag in flags if not flag.startswith(("--specs", "-nostartfiles"))]
    flags.append("-fdebug-default-version=4")  # valgrind 3.19 cannot read Clang's version 5
    if gcc == "gcc":
        return flags
    newlib = find(gcc).resolve().parents[1] / "lib" / "arm-none-eabi"
    if not newlib.is_dir():  # Arm's own releases have no lib/ above it
        newlib = newlib.parents[1] / newlib.name
    flags += ["--target=arm-none-eabi", "-fshort-enums", f"-isystem{newlib / 'include'}"]
    return [*flags, f"--ld-path={find('arm-none-eabi-ld')}"]


def linux_program(architecture: Architecture, variant: Variant) -> Path:
    """A static program for a Cortex-A, whose main() is among the variant's sources."""
    compiler, *flags = _CORTEX_A[architecture]
    flags += ["-static", "-fno-pie", *_FOR_THE_HOST]
    return _build(architecture, "sextic", compiler, flags, (".c", ".S"), [], variant)


def riscv_image(variant: Variant) -> Path:
    """An RV32 ELF with picolibc. The variant brings -march, start-up code and a linker script."""
    flags = ["--specs=picolibc.specs", "-DPICOLIBC_INTEGER_PRINTF_SCANF", "-nostartfiles"]
    flags += ["-mabi=ilp32", *(f"-Wl,--undefined={x}" for x in (*variant.only, *variant.exports))]
    flags += ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]
    return _build("riscv", "sextic.elf", RISCV_GCC, flags, (".c", ".S"), [], variant)


def write_flash(elf: Path, binary: Path, objcopy: str = "arm-none-eabi-objcopy") -> None:
    """The bytes of an image from address 0, as a loader or a ROM takes them."""
    command: list[str | Path] = [objcopy, "-O", "binary", elf, binary]
    run("Writing the firmware", command, log=elf.with_name("build.log"))


def _build(
    name: str,
    output: str,
    compiler: str,
    flags: list[str],
    suffixes: Sequence[str],
    port: list[Path],
    variant: Variant,
) -> Path:
    include, src = variant.root / "include", variant.root / "src"
    flags = [*C_FLAGS, *flags, *(f"-D{define}" for define in variant.defines), *variant.flags]
    tree = [folder for folder in (include, src) if folder.is_dir()]
    abi = abi_source() if variant.has_library else ""
    tool = {"gcc": compiler, "clang": "clang", "clang-23": str(new_clang.PROGRAM)}[variant.compiler]
    searched = [f"-I{include}", f"-I{src}"]

    def library() -> list[Path]:
        """One object, which images that differ only in what they link then share."""
        # Sorted, as the link order decides the cache misses and so the cycle figures.
        files = sorted(file for file in src.rglob("*") if file.suffix in suffixes)
        partial = [flag for flag in flags if not flag.startswith(_LINKER_FLAGS)]
        if tool != compiler:
            partial = _for_clang(compiler, partial)
        elif "-flto" in flags or compiler == RISCV_GCC:
            return files  # LTO optimises at the last link, and picolibc's specs allow no other

        def build(folder: Path) -> None:
            step = f"Building the firmware ({name})"
            combine(step, tool, [*searched, *partial], files, folder / "sextic.o")

        recipe = [identity(tool), *COMBINING, *partial]
        return [cached("firmware/library", tree, recipe, build) / "sextic.o"] if files else []

    def link(folder: Path) -> None:
        (folder / "abi.c").write_text(abi)
        files = [*port, *library(), *variant.sources, folder / "abi.c"]
        command: list[str | Path] = [compiler, *searched, *flags, *files, "-o", folder / output]
        run(f"Linking the firmware ({name})", command, log=folder / "build.log")

    beside = sorted({header for file in variant.sources for header in file.parent.glob("*.h")})
    inputs = [*tree, _PORT, *variant.sources, *beside]
    recipe = [*map(identity, dict.fromkeys([compiler, tool])), abi, *COMBINING, *flags]
    return cached(f"firmware/{name}", inputs, recipe, link) / output
