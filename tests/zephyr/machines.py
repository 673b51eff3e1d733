"""The boards that Zephyr's images run on in Renode."""

from sextic.toolchain.fpga.harness import harness_library, pins_library
from support.simulated import in_renode


def nrf9160(folder, images, wiring, *commands):
    """`images` are ELF or .hex files, which go into erased flash."""
    erased = folder / "erased.bin"
    erased.write_bytes(b"\xff" * (1 << 20))
    loads = [f'sysbus LoadBinary "{erased}" 0', "sysbus WriteDoubleWord 0x00FF0300 0xFFFFFFFF"]
    loads += [f'sysbus Load{image.suffix[1:].upper()} "{image}"' for image in images]
    loads += ['macro reset "cpu VectorTableOffset 0"', "runMacro $reset"]
    files = ["Nordic.cs", "SexticFpga.cs", "nrf9160-zephyr.repl", f"{wiring}-wiring.repl"]
    script = [*loads, "cpu PerformanceInMips 64", *commands]
    return in_renode(folder, files, script, "uarte0", pins_library())


def an521(folder, image):
    script = [f'sysbus LoadELF "{image}"', "cpu VectorTableOffset 0x10000000"]
    files, rtl = ["SexticMapped.cs", "an521.repl"], harness_library("large", None)
    return in_renode(folder, files, [*script, "cpu PerformanceInMips 25"], "uart0", rtl)


def tang_nano(folder, image, ram, with_fpga, *commands):
    """`image` and `ram` are what its two memories hold at the reset."""
    script = [f'sysbus LoadBinary "{image}" 0', f'sysbus LoadBinary "{ram}" 0x20000000']
    script += ["cpu VectorTableOffset 0", "cpu PerformanceInMips 27", *commands]
    files = ["SexticMapped.cs", "tangnano4k.repl", *(["tangnano4k-wiring.repl"] * with_fpga)]
    script += [] if with_fpga else ["sysbus SilenceRange <0x40002000 0x1000>"]
    return in_renode(folder, files, script, "uart0", harness_library("small", None))
