package sextic
package board

import spinal.core._

/** The ECP5's PLL. CLKOP repeats the input and is the feedback, so the phase detector runs at the
  * input's full rate. CLKOS is the output. Both divide a VCO of 400 to 800 MHz.
  */
case class Ecp5Pll(inputMhz: Int, outputMhz: Int) extends BlackBox {
  setDefinitionName("EHXPLLL")

  val CLKI, CLKFB, RST, STDBY = in(Bool())
  val CLKOP, CLKOS, LOCK = out(Bool())

  private val exact = (400 to 800).filter(mhz => mhz % inputMhz == 0 && mhz % outputMhz == 0)
  require(exact.nonEmpty, s"no VCO frequency is a multiple of $inputMhz and $outputMhz MHz")
  private val vcoMhz = exact.minBy(mhz => (mhz - 600).abs)

  addGeneric("CLKI_DIV", 1)
  addGeneric("CLKFB_DIV", 1)
  addGeneric("FEEDBK_PATH", "CLKOP")
  for ((port, mhz) <- Seq("CLKOP" -> inputMhz, "CLKOS" -> outputMhz)) {
    addGeneric(s"${port}_ENABLE", "ENABLED")
    addGeneric(s"${port}_DIV", vcoMhz / mhz)
    addGeneric(s"${port}_CPHASE", vcoMhz / mhz - 1)
  }

  // The loop filter that Project Trellis's ecppll sets.
  addAttribute("ICP_CURRENT", "12")
  addAttribute("LPF_RESISTOR", "8")
  addAttribute("MFG_ENABLE_FILTEROPAMP", "1")
  addAttribute("MFG_GMCREF_SEL", "2")
}
