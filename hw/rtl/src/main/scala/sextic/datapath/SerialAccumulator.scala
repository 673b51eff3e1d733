package sextic
package datapath

import spinal.core._

/** Sums the columns of a product scan for SerialDatapath, one signed product a cycle.
  *
  * The sum is low + (high + carry) 2^W. Holding the carry back for a cycle halves the carry chain
  * and leaves `low` exact. A new column shifts the sum down a word, and the held carry then enters
  * the low half. So does the 1 of a negation, hence a column must not start with one.
  */
case class SerialAccumulator(c: Config) extends Component {
  private val w = c.wordBits

  val io = new Bundle {
    val product = in(SInt(2 * w + 2 bits))
    val negate, startsPass, startsColumn = in(Bool())

    /** The low word of the sum, a cycle after the product. */
    val column = out(c.word)

    /** The word above it, one cycle later still. */
    val top = out(c.word)
  }

  // A column holds at most 2 maxTerms maxWords products, each below 2^(2 W) in magnitude.
  private val highBits = w + log2Up(2 * c.maxTerms * c.maxWords + 1) + 1

  val low = Reg(UInt(w bits))
  val high = Reg(SInt(highBits bits))
  val carry = Reg(Bool())

  val lowIn = CombInit(low)
  val highIn = CombInit(high)
  val lowCarry = CombInit(io.negate)
  val highCarry = CombInit(carry)
  when(io.startsColumn) {
    lowIn := high.asUInt.resized
    highIn := high.dropLow(w).asSInt.resized
    lowCarry := carry
    highCarry := False
  }
  when(io.startsPass) {
    lowIn := 0
    highIn := 0
    lowCarry := False
  }

  val addend = Mux(io.negate, ~io.product, io.product)
  val lowSum = CarryChain(lowIn.asBits, addend(0, w bits).asBits, lowCarry)
  val highSum =
    CarryChain(highIn.asBits, addend.dropLow(w).asSInt.resize(highBits).asBits, highCarry)
  low := lowSum.asUInt.resized
  carry := lowSum.msb
  high := highSum.asSInt.resized

  io.column := low.asBits
  io.top := RegNext(high.asUInt.resize(w) + carry.asUInt).asBits
}
