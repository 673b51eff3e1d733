package sextic
package board

import sextic.link.SexticLinks
import spinal.core._, spinal.lib._

/** The top level of an ECP5 board: clock, reset and LEDs around both links. */
case class Ecp5Board(c: Config, board: BoardConfig) extends Component {
  val io = new Bundle {
    val oscillator, button_n = in(Bool())
    val spi_sck, spi_cs_n, spi_mosi, uart_rx = in(Bool())
    val spi_miso = inout(Analog(Bool()))
    val uart_tx, irq, led_heartbeat, led_busy = out(Bool())

    /** For pins that must not be left to the pull-down of unused ones. */
    val held_high = out(Bits(board.heldHigh bits))
  }
  noIoPrefix()
  io.held_high.setAll()

  val pll = Ecp5Pll(board.oscillatorMhz, board.clockMhz)
  pll.CLKI := io.oscillator
  pll.CLKFB := pll.CLKOP
  pll.RST := False
  pll.STDBY := False
  val clk = CombInit(pll.CLKOS)

  // Reset lasts from configuration until the PLL has been locked, and the button up, for a while.
  val boot = new ClockingArea(ClockDomain(clk, config = ClockDomainConfig(resetKind = BOOT))) {
    val steady = BufferCC(pll.LOCK && io.button_n, False)
    val waited = Reg(UInt(8 bits)) init 0
    when(!waited.msb)(waited := waited + 1)
    when(!steady)(waited := 0)
    val reset = Delay(!waited.msb, 2, init = True) // the PLL lies in a corner
  }

  private val domain = ClockDomain(clk, boot.reset, config = ClockDomainConfig(resetKind = SYNC))
  val system = new ClockingArea(domain) {
    val links = SexticLinks(c, board.clockHz)
    links.io.spi.sck := io.spi_sck
    links.io.spi.cs_n := io.spi_cs_n
    links.io.spi.mosi := io.spi_mosi
    when(links.io.spi.miso_enable)(io.spi_miso := links.io.spi.miso)
    links.io.uart_rx := io.uart_rx
    io.uart_tx := links.io.uart_tx
    io.irq := links.io.irq

    val beat = Reg(UInt(log2Up(board.clockHz) bits)) init 0
    beat := beat + 1

    // A pairing is too short to see, so the LED stays lit for a further 1/32 of a heartbeat.
    val afterglow = Reg(UInt(widthOf(beat) - 4 bits)) init 0
    when(afterglow.msb)(afterglow := afterglow - 1)
    when(RegNext(links.slave.accelerator.busy.pull(), False))(afterglow.setAll())

    io.led_heartbeat := beat.msb === Bool(board.ledsActiveHigh)
    io.led_busy := afterglow.msb === Bool(board.ledsActiveHigh)
  }
}
