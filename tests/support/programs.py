"""Links small assembly programs with the start-up code alone, to test the machines."""

from pathlib import Path

from sextic.toolchain.firmware.library import Variant, m33_image

RAM, FLASH = ".ramfunc.test", ".text.test"


def assemble(
    folder: Path, functions: dict[str, tuple[str, str]], memory_map: str = "nrf9160"
) -> Path:
    """`functions` maps each name to its section and its body. Each starts on a cache line."""
    lines = [".syntax unified", ".thumb", ".fpu fpv5-sp-d16"]
    for name, (section, body) in functions.items():
        lines += [f'.section {section}, "ax"', ".balign 8", f".global {name}"]
        lines += [f".type {name}, %function", f"{name}:", body, ".ltorg"]
    source = folder / "programs.S"
    source.write_text("\n".join(lines) + "\n")
    return m33_image(
        None, Variant(sources=[source], exports=list(functions), root=folder), memory_map
    )
