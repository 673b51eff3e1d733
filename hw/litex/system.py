"""A whole system in one ECP5: a VexRiscv, its memory, a UART and the accelerator.

This writes system.v, rom.init and generated/ to the current folder. The order and the interrupts
of LiteX's own blocks are those that Zephyr's board litex_vexriscv expects.
"""

import argparse
import random
from pathlib import Path
from typing import ClassVar

from litex.build.generic_platform import Pins, Subsignal
from litex.build.lattice import LatticeECP5Platform
from litex.gen import LiteXModule
from litex.soc.cores.clock import ECP5PLL
from litex.soc.integration import export
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect import wishbone
from migen import ClockDomain, If, Signal
from migen.genlib.cdc import MultiReg

from sextic_litex import add_sextic

# With the accelerator and the caches, these take nearly all the block RAM of an LFE5U-85F.
ROM_BYTES, RAM_BYTES = 160 * 1024, 64 * 1024
SEXTIC_BASE = 0xB000_0000


class Board(LatticeECP5Platform):
    """It names the ports as the other top levels do, so that a board's pin file serves both."""

    def __init__(self, held_high: int) -> None:
        single = ("oscillator", "button_n", "led_heartbeat", "led_busy")
        ports: list[tuple[object, ...]] = [(name, 0, Pins(1)) for name in single]
        ports.append(("held_high", 0, Pins(held_high)))
        ports.append(("uart", 0, Subsignal("tx", Pins(1)), Subsignal("rx", Pins(1))))
        super().__init__("LFE5U", ports, toolchain="trellis")


class Clock(LiteXModule):
    """Reset lasts from configuration until the PLL has been locked, and the button up, a while."""

    def __init__(self, board: Board, oscillator_hz: int, clock_hz: int) -> None:
        self.rst = Signal()  # LiteX drives it, for a reset by software
        self.cd_sys, self.cd_boot = ClockDomain("sys"), ClockDomain("boot", reset_less=True)
        self.cd_sys.clk.name_override = "clk"
        self.pll = ECP5PLL()
        self.pll.register_clkin(board.request("oscillator"), oscillator_hz)
        self.pll.create_clkout(self.cd_sys, clock_hz, margin=0, with_reset=False)

        steady, waited, reset = Signal(), Signal(8), Signal(reset=1)
        self.specials += MultiReg(self.pll.locked & board.request("button_n"), steady, "boot")
        self.sync.boot += [
            If(~steady | self.rst, waited.eq(0)).Elif(~waited[-1], waited.eq(waited + 1)),
            reset.eq(~waited[-1]),
        ]
        self.comb += [self.cd_boot.clk.eq(self.cd_sys.clk), self.cd_sys.rst.eq(reset)]


class Lights(LiteXModule):
    def __init__(self, board: Board, clock_hz: int, used: Signal, *, active_high: bool) -> None:
        # A pairing is too short to see, so the LED stays lit for a further 1/32 of a heartbeat.
        beat = Signal(max=clock_hz)
        afterglow = Signal(len(beat) - 4)
        self.sync += [
            beat.eq(beat + 1),
            If(used, afterglow.eq(-1)).Elif(afterglow[-1], afterglow.eq(afterglow - 1)),
        ]
        self.comb += [
            board.request("led_heartbeat").eq(beat[-1] == active_high),
            board.request("led_busy").eq(afterglow[-1] == active_high),
            board.request("held_high").eq(-1),
        ]


class Memory(LiteXModule):
    """Its blocks lie all over the chip, so it has registers on both sides: four cycles a word."""

    def __init__(self, name: str, size: int, contents: list[int] | None) -> None:
        self.bus = bus = wishbone.Interface()
        self.blocks = wishbone.SRAM(size, read_only=bool(contents), init=contents, name=name)
        inner = self.blocks.bus
        self.comb += inner.cyc.eq(inner.stb)
        self.sync += [
            inner.stb.eq(bus.cyc & bus.stb & ~inner.ack & ~bus.ack),
            *bus.connect(inner, keep={"adr", "we", "sel", "dat_w", "dat_r", "ack"}),
        ]


class System(SoCCore):
    csr_map: ClassVar = {"ctrl": 0, "uart": 3, "timer0": 5}
    interrupt_map: ClassVar = {"timer0": 1, "uart": 2, "sextic": 3}

    def __init__(self, options: argparse.Namespace) -> None:
        board, clock_hz = Board(options.held_high), options.clock_mhz * 10**6
        self.crg = Clock(board, options.oscillator_mhz * 10**6, clock_hz)
        # Noise, which ecpbram can find again in a routed design, and replace with any firmware.
        noise = random.Random(0)
        super().__init__(
            board,
            clock_hz,
            cpu_variant="imac",
            integrated_rom_size=ROM_BYTES,
            integrated_rom_init=[noise.getrandbits(32) for _ in range(ROM_BYTES // 4)],
            integrated_sram_size=RAM_BYTES,
            with_uart=False,
            timer_uptime=True,
        )
        self.add_uart(uart_pads=board.request("uart"))
        used = add_sextic(self, SEXTIC_BASE, options.accelerator).bus.ack
        self.lights = Lights(board, clock_hz, used, active_high=options.leds_active_high == "True")

    def add_ram(
        self,
        name: str,
        origin: int,
        size: int,
        contents: list[int] | None = None,
        mode: str = "rwx",
    ) -> None:
        """SoCCore calls this for the ROM too."""
        memory = Memory(name, size, contents)
        self.add_module(name=name, module=memory)
        self.bus.add_slave(name, memory.bus, SoCRegion(origin=origin, size=size, mode=mode))


def write(system: System, top: str) -> None:
    system.finalize()
    fragment = system.get_fragment()
    system.platform.finalize(fragment)
    design = system.platform.get_verilog(fragment, name=top)
    ((rom_name, rom),) = design.data_files.items()
    sources = [Path(source).read_text() for source, *_ in system.platform.sources]
    Path("rom.init").write_text(rom)
    Path("system.v").write_text(
        "\n".join([design.main_source.replace(rom_name, "rom.init"), *sources])
    )

    regions, csr_base = system.bus.regions, system.bus.regions["csr"].origin
    headers = {
        "regions.ld": export.get_linker_regions(regions),
        "mem.h": export.get_mem_header(regions),
        "soc.h": export.get_soc_header(system.constants, with_access_functions=False),
        "csr.h": export.get_csr_header(
            system.csr_regions, system.constants, csr_base, with_access_functions=False
        ),
    }
    Path("generated").mkdir(exist_ok=True)
    for name, text in headers.items():
        Path("generated", name).write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--top", required=True)
    parser.add_argument("--accelerator", type=Path, required=True, help="SexticWishbone.v")
    parser.add_argument("--leds-active-high", choices=("True", "False"), required=True)
    for option in ("--oscillator-mhz", "--clock-mhz", "--held-high"):
        parser.add_argument(option, type=int, required=True)
    options = parser.parse_args()
    write(System(options), options.top)


if __name__ == "__main__":
    main()
