"""Builds the C library for each of the small cores, with the CPU model's memory map."""

from dataclasses import dataclass, replace
from pathlib import Path

from sextic.toolchain.cache import cached
from sextic.toolchain.firmware.library import C_FLAGS, PORTS, Variant, m33_image
from sextic.toolchain.steps import run
from sextic.toolchain.tools import RISCV_GCC, identity


@dataclass(frozen=True)
class Core:
    name: str
    flag: str  # that selects it
    kernels: str  # the set that it gets by default

    @property
    def is_risc_v(self) -> bool:
        return self.flag.startswith("-march=rv32")

    @property
    def compiler(self) -> list[str]:
        if self.is_risc_v:
            return [RISCV_GCC, self.flag, "-mabi=ilp32", "--specs=picolibc.specs"]
        return ["arm-none-eabi-gcc", self.flag, "-mthumb"]


CORES = {
    "m0plus": Core("Cortex-M0+", "-mcpu=cortex-m0plus", "halves"),
    "m23": Core("Cortex-M23", "-mcpu=cortex-m23", "halves"),
    "m3": Core("Cortex-M3", "-mcpu=cortex-m3", "halves"),
    "m33+nodsp": Core("Cortex-M33 without DSP", "-mcpu=cortex-m33+nodsp", "umlal"),
    "m4": Core("Cortex-M4", "-mcpu=cortex-m4", "umaal"),
    "m7": Core("Cortex-M7", "-mcpu=cortex-m7", "umaal"),
    "m33": Core("Cortex-M33", "-mcpu=cortex-m33", "umaal"),
    "m55": Core("Cortex-M55", "-mcpu=cortex-m55", "umaal"),
    "rv32im": Core("RV32IM", "-march=rv32im", "rv32"),
    "rv32imac": Core("RV32IMAC", "-march=rv32imac", "rv32"),
}


def core_image(core: Core, curve: str | None, variant: Variant) -> Path:
    """As `m33_image`, for any of them. The variant names what the image keeps."""
    if not core.is_risc_v:
        return m33_image(curve, replace(variant, flags=[core.flag, *variant.flags]))

    port, (include, src) = PORTS / "cortex-m33", (variant.root / x for x in ("include", "src"))
    tree = [folder for folder in (include, src) if folder.is_dir()]
    files = [*sorted(src.rglob("*.[cS]")), *variant.sources]
    defines = [*([f"SX_WITH_{curve.upper()}=1"] if curve else []), *variant.defines]
    command = [*core.compiler, *C_FLAGS, *(f"-D{define}" for define in defines), *variant.flags]
    # The linker script has no sections for small data, and the emulator needs no start-up code.
    command += ["-ffunction-sections", "-fdata-sections", "-msmall-data-limit=0", "-nostartfiles"]
    command += [f"-L{port}", "-T", "nrf9160.ld", "-Wl,--entry=0"]
    command += [f"-Wl,--undefined={name}" for name in (*variant.only, *variant.exports)]

    def build(folder: Path) -> None:
        arguments: list[str | Path] = [f"-I{include}", f"-I{src}", *files]
        arguments += ["-o", folder / "sextic.elf"]
        run(f"Building for {core.name}", [*command, *arguments], log=folder / "build.log")

    beside = sorted({header for file in variant.sources for header in file.parent.glob("*.h")})
    inputs = [*tree, port, *variant.sources, *beside]
    return cached("firmware/rv32", inputs, [identity(RISCV_GCC), *command], build) / "sextic.elf"
