package sextic
package board

import sextic.bus.SexticApb3
import spinal.core._, spinal.lib._

/** The top level of a GW1NSR-4C board: its hard Cortex-M3 with flash, RAM and the accelerator. */
case class GowinBoard(c: Config, board: BoardConfig, ramBytes: Int = 8192) extends Component {
  val io = new Bundle {
    val oscillator, button_n, uart_rx = in(Bool())
    val uart_tx, led_heartbeat, led_busy = out(Bool())
  }
  noIoPrefix()

  val pll = GowinPll(board.oscillatorMhz, board.clockMhz)
  pll.CLKIN := io.oscillator
  val clk = CombInit(pll.CLKOUT)

  val globalReset = GowinGlobalReset() // holds every flip-flop, so none can lie on the way to it
  globalReset.GSRI := pll.LOCK && io.button_n

  val cpu = GowinCortexM3()
  cpu.FCLK := clk
  cpu.UART0RXDI := io.uart_rx
  io.uart_tx := cpu.UART0TXDO

  // The processor fetches as soon as it leaves reset, so its memories have none of their own.
  val boot = new ClockingArea(ClockDomain(clk, config = ClockDomainConfig(resetKind = BOOT))) {
    val reset = Delay(!cpu.MTXHRESETN, 2, init = True)

    // Two wait states, as no tool here times the flash: SE is high in the first cycle of the data
    // phase, the word settles in the second, and the processor takes it in the third.
    val flash = GowinFlash()
    val reading, settling = RegInit(False)
    val ready = !reading && !settling
    reading := cpu.TARGFLASH0HSEL && cpu.TARGFLASH0HTRANS.msb && ready
    settling := reading
    val address = RegNextWhen(cpu.TARGFLASH0HADDR(2, 13 bits), ready)
    (flash.XADR, flash.YADR) := address
    flash.SE := reading
    cpu.TARGFLASH0HREADYOUT := ready
    cpu.TARGFLASH0HRDATA := flash.DOUT

    val ram = Seq.fill(4)(BlockRam(Bits(8 bits), ramBytes / 4))
    val row = cpu.SRAM0ADDR.resize(log2Up(ramBytes / 4))
    for ((bytes, k) <- ram.zipWithIndex) {
      bytes.write(row, cpu.SRAM0WDATA(8 * k, 8 bits), cpu.SRAM0CS && cpu.SRAM0WREN(k))
      cpu.SRAM0RDATA(8 * k, 8 bits) := bytes.readSync(row, cpu.SRAM0CS && !cpu.SRAM0WREN(k))
    }
  }

  private val domain = ClockDomain(clk, boot.reset, config = ClockDomainConfig(resetKind = SYNC))
  val system = new ClockingArea(domain) {
    val slave = SexticApb3(c)
    slave.io.apb.PSEL(0) := cpu.APBTARGEXP2PSEL
    slave.io.apb.PENABLE := cpu.APBTARGEXP2PENABLE
    slave.io.apb.PWRITE := cpu.APBTARGEXP2PWRITE
    slave.io.apb.PADDR := cpu.APBTARGEXP2PADDR
    slave.io.apb.PWDATA := cpu.APBTARGEXP2PWDATA
    cpu.APBTARGEXP2PRDATA := slave.io.apb.PRDATA
    cpu.APBTARGEXP2PREADY := slave.io.apb.PREADY
    cpu.APBTARGEXP2PSLVERR := slave.io.apb.PSLVERROR

    val beat = Reg(UInt(log2Up(board.clockHz) bits)) init 0
    beat := beat + 1
    io.led_heartbeat := lit(beat.msb)

    // A pairing here is long enough to see.
    io.led_busy := lit(RegNext(slave.accelerator.busy.pull(), False))
  }

  private def lit(on: Bool): Bool = if (board.ledsActiveHigh) on else !on
}

// The Verilog names a wire after this file, so renaming it calls for a new place and route.
