"""The accelerator as a LiteX core. `make rtl` puts this file beside SexticWishbone.v."""

from pathlib import Path
from types import SimpleNamespace

from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from litex.soc.integration.soc import SoC, SoCRegion
from litex.soc.interconnect import wishbone
from migen import ClockSignal, Instance, ResetSignal, Signal

VERILOG = Path(__file__).with_name("SexticWishbone.v")
SIZE = 0x1000


class Sextic(LiteXModule):
    """A Wishbone slave that takes three cycles for a transfer, and a level interrupt."""

    def __init__(self, platform: GenericPlatform, verilog: Path = VERILOG) -> None:
        if not verilog.is_file():
            raise FileNotFoundError(f"{verilog} is missing. `make rtl BUS=wishbone` writes it")
        platform.add_source(str(verilog))
        self.bus = bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
        # LiteX wires up `ev.irq`. The accelerator has its own enable and status registers.
        self.ev = SimpleNamespace(irq=Signal())

        # Registered, as the accelerator is large and lies far from the processor.
        asked, write, select, address, data = (Signal(bits) for bits in (1, 1, 4, 10, 32))
        self.sync += [
            asked.eq(bus.cyc & bus.stb & ~bus.ack),
            write.eq(bus.we),
            select.eq(bus.sel),
            address.eq(bus.adr),
            data.eq(bus.dat_w),
        ]
        # VexRiscv would wait for ever on ERR. The accelerator notes a refusal in ERRORS.
        accepted, refused = Signal(), Signal()
        self.comb += bus.ack.eq(accepted | refused)
        self.specials += Instance(
            "SexticWishbone",
            name="sextic",
            i_clk=ClockSignal(),
            i_reset=ResetSignal(),
            i_wb_cyc_i=asked,
            i_wb_stb_i=asked,
            i_wb_we_i=write,
            i_wb_sel_i=select,
            i_wb_adr_i=address,
            i_wb_dat_i=data,
            o_wb_dat_o=bus.dat_r,
            o_wb_ack_o=accepted,
            o_wb_err_o=refused,
            o_irq=self.ev.irq,
        )


def add_sextic(soc: SoC, origin: int | None = None, verilog: Path = VERILOG) -> Sextic:
    """LiteX then defines SEXTIC_BASE and SEXTIC_INTERRUPT. Without `origin`, it picks one."""
    core = Sextic(soc.platform, verilog)
    soc.add_module(name="sextic", module=core)
    soc.bus.add_slave("sextic", core.bus, SoCRegion(origin=origin, size=SIZE, cached=False))
    if soc.irq.enabled:
        soc.irq.add("sextic", use_loc_if_exists=True)
    return core
