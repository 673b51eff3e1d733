package sextic
package datapath

import spinal.core._

/** Sums the columns of a product scan, one product a cycle, and turns each into a word.
  *
  * Each digit has a sum of its own, so no carry passes between digits until a column has ended. A
  * new column moves the upper digits down.
  *
  * The sums are kept positive, so that their pieces join into rows by concatenation: a sum of K bits
  * starts at 2^(K - 1), less what the same offset of the digit below is worth to it. The offsets
  * cancel, but for the last, which lies above the top word.
  */
case class Accumulator(c: Config) extends Component {
  val io = new Bundle {
    val product = in(c.product)
    val startsPass, startsColumn = in(Bool())

    /** The low word of the sum, two cycles after the product. */
    val column = out(c.word)

    /** The same, or a cycle after `takesTop` the word above the one that came last. */
    val high = out(c.word)
    val takesTop = in(Bool())
  }

  // A digit serves two columns, each of at most maxTerms maxWords products.
  private val bits = widthOf(io.product.head) + log2Up(2 * c.maxTerms * c.maxWords + 1)
  private val offset = BigInt(1) << (bits - 1)
  private val empty = offset - (offset >> c.digitBits)

  val sums = Vec(Reg(UInt(bits bits)), 2 * c.digits)
  for ((sum, m) <- sums.zipWithIndex) {
    val before = CombInit(sum)
    when(io.startsColumn)(before := (if (m < c.digits) sums(m + c.digits) else U(empty)))
    when(io.startsPass)(before := (if (m == 0) offset else empty))
    sum := before + io.product(m).resize(bits).asUInt
  }

  /** How many digits above its own a sum reaches: one, except at the proofs' widths. */
  private val reach = (bits - 1) / c.digitBits

  /** The word at the last `c.digits` of these sums, and its carries, one for each row after the first. */
  private def resolve(digits: Seq[UInt], carries: Bits): (Bits, Bits) = {
    val rows = for (k <- 0 to reach) yield {
      val pieces = digits.dropRight(k).takeRight(c.digits)
      Cat(pieces.map(_.dropLow(k * c.digitBits).resize(c.digitBits)))
    }
    val totals = rows.tail.zip(carries.asBools).scanLeft(rows.head) { case (total, (row, carry)) =>
      CarryChain(total.takeLow(c.wordBits), row, carry)
    }
    (totals.last.takeLow(c.wordBits), Cat(totals.tail.map(_.msb)))
  }

  // What the columns that have ended still owe to this one.
  val below = Vec(Reg(UInt(bits bits)), reach)
  val carries = Reg(Bits(reach bits))

  private val lower = below.toSeq ++ sums.take(c.digits)
  private val (word, carried) = resolve(lower, carries)
  when(io.startsColumn) {
    below := Vec(lower.takeRight(reach))
    carries := carried
  }
  when(io.startsPass) {
    below.foreach(_ := 0)
    carries := 0
  }
  io.column := RegNext(word)

  val upper = RegNext(Vec((below.toSeq ++ sums).takeRight(c.digits + reach)))
  io.high := RegNext(Mux(io.takesTop, resolve(upper.toSeq, RegNext(carried))._1, word))
}
