// The hard blocks of the GW1NSR-4C, with those of their ports that a design has to drive or uses.
package sextic
package board

import spinal.core._

/** The PLL, set to repeat its input. CLKOUT divides a VCO of 600 to 1,200 MHz. */
case class GowinPll(inputMhz: Int, mhz: Int) extends BlackBox {
  require(mhz == inputMhz, s"this PLL repeats its input of $inputMhz MHz, and cannot give $mhz")
  setDefinitionName("PLLVR")

  val CLKIN = in(Bool())
  val CLKOUT, LOCK = out(Bool())
  val CLKFB, RESET, RESET_P = in(Bool()).default(False)
  val VREN = in(Bool()).default(True)
  val FBDSEL, IDSEL, ODSEL = in(Bits(6 bits)).default(B(0, 6 bits))
  val PSDA, DUTYDA, FDLY = in(Bits(4 bits)).default(B(0, 4 bits))

  private val dividers = Seq(2, 4, 8, 16, 32, 48, 64, 80, 96, 112, 128)
  addGeneric("DEVICE", "GW1NSR-4C")
  addGeneric("FCLKIN", mhz.toString)
  addGeneric("IDIV_SEL", 0)
  addGeneric("FBDIV_SEL", 0)
  addGeneric("ODIV_SEL", dividers.find(_ * mhz >= 600).get)
}

/** While GSRI is low, every flip-flop has its initial value. This is the processor's only reset. */
case class GowinGlobalReset() extends BlackBox {
  setDefinitionName("GSR")
  addAttribute("keep")

  val GSRI = in(Bool())
}

/** The 32 KB of user flash, for reading. A rising edge of SE reads a word, which stays in DOUT. */
case class GowinFlash() extends BlackBox {
  setDefinitionName("FLASH256K")

  val XADR = in(UInt(7 bits))
  val YADR = in(UInt(6 bits))
  val SE = in(Bool())
  val DOUT = out(Bits(32 bits))
  val XE, YE = in(Bool()).default(True)
  val ERASE, PROG, NVSTR = in(Bool()).default(False)
  val DIN = in(Bits(32 bits)).default(B(0, 32 bits))
}

/** The Cortex-M3 with its UARTs and timers. Its flash and RAM are for the fabric to attach. */
case class GowinCortexM3() extends BlackBox {
  setDefinitionName("EMCU")

  val FCLK, UART0RXDI = in(Bool())
  val MTXHRESETN, UART0TXDO = out(Bool())

  val SRAM0CS = out(Bool())
  val SRAM0ADDR = out(UInt(13 bits))
  val SRAM0WREN = out(Bits(4 bits))
  val SRAM0WDATA = out(Bits(32 bits))
  val SRAM0RDATA = in(Bits(32 bits))

  val TARGFLASH0HSEL = out(Bool())
  val TARGFLASH0HADDR = out(UInt(29 bits))
  val TARGFLASH0HTRANS = out(Bits(2 bits))
  val TARGFLASH0HRDATA = in(Bits(32 bits))
  val TARGFLASH0HREADYOUT = in(Bool())

  /** APB, at 0x40002000. */
  val APBTARGEXP2PSEL, APBTARGEXP2PENABLE, APBTARGEXP2PWRITE = out(Bool())
  val APBTARGEXP2PADDR = out(UInt(12 bits))
  val APBTARGEXP2PWDATA = out(Bits(32 bits))
  val APBTARGEXP2PRDATA = in(Bits(32 bits))
  val APBTARGEXP2PREADY, APBTARGEXP2PSLVERR = in(Bool())

  // No interrupt, no second master, and an AHB port at 0xA0000000 that reads as zero.
  val TARGEXP0HREADYOUT, UART1RXDI = in(Bool()).default(True)
  val RTCSRCCLK, FLASHERR, FLASHINT, TARGFLASH0HRESP = in(Bool()).default(False)
  val TARGEXP0HRESP, TARGEXP0EXRESP, INITEXP0HSEL, INITEXP0HMASTLOCK = in(Bool()).default(False)
  val INITEXP0HTRANS = in(Bits(2 bits)).default(B(0, 2 bits))
  val GPINT = in(Bits(5 bits)).default(B(0, 5 bits))
  val TARGEXP0HRDATA = in(Bits(32 bits)).default(B(0, 32 bits))
}
