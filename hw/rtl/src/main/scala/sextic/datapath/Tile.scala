package sextic
package datapath

import spinal.core._

/** A pipelined signed product of two words, each with one extension bit.
  *
  * x y is the sum of x_i y_j 2^(L (i + j)) over limbs of L bits, one DSP each. Along a diagonal
  * (i - j constant) the products lie 2 L bits apart and only the last is signed, so they join by
  * concatenation. That leaves 2 limbs - 1 terms for a tree of carry chains, which costs half the
  * LUTs of a carry-save tree.
  */
case class Tile(c: Config) extends Component {
  val io = new Bundle {
    val x, y = in(SInt(c.wordBits + 1 bits))
    val product = out(SInt(2 * c.wordBits + 2 bits))
  }

  /** Stands for value 2^shift. */
  private case class Term(value: SInt, shift: Int) {
    def +(that: Term): Term = {
      val distance = that.shift - shift
      val sum = value.dropLow(distance).asSInt +^ that.value
      val whole = if (distance == 0) sum else (sum ## value(0, distance bits)).asSInt
      Term(whole.resize(widthOf(whole).min(widthOf(io.product) - shift)), shift)
    }
  }

  private def limb(operand: SInt, i: Int): SInt =
    if (i == c.limbs - 1) operand.dropLow(i * c.limbBits).asSInt
    else operand(i * c.limbBits, c.limbBits bits).asUInt.intoSInt

  private def diagonal(i: Int, j: Int): Term = {
    val length = c.limbs - i.max(j)
    val products = for (k <- 0 until length) yield {
      val product = limb(io.x, i + k) * limb(io.y, j + k)
      if (k == length - 1) product else product.resize(2 * c.limbBits)
    }
    Term(RegNext(Cat(products).asSInt).setName(s"diagonal_${i}_$j"), (i + j) * c.limbBits)
  }

  // The two diagonals at one distance have the same weight, so the first level pairs them.
  private var groups: Seq[Seq[Term]] =
    Seq(diagonal(0, 0)) +: (1 until c.limbs).map(d => Seq(diagonal(d, 0), diagonal(0, d)))
  for (level <- 1 to c.treeLevels) {
    val sums = for ((group, i) <- groups.zipWithIndex) yield {
      val sum = group.reduce(_ + _)
      val value = if (c.treeCuts(level)) RegNext(sum.value) else CombInit(sum.value)
      Term(value.setName(s"sum_${level}_$i"), sum.shift)
    }
    groups = sums.grouped(2).toSeq
  }
  io.product := groups.head.head.value
}
