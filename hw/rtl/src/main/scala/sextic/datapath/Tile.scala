package sextic
package datapath

import spinal.core._

/** The product of two operands in [-2^W, 2^(W + 1)), by Karatsuba's identity on every pair of limbs.
  *
  * {{{
  * x y = (1 + B + ... + B^(k - 1)) sum of x_i y_i B^i
  *     + sum over i < j of (x_i - x_j)(y_j - y_i) B^(i + j)       for k limbs in base B
  * }}}
  * So it takes k (k + 1) / 2 DSPs, and a difference of 16-bit limbs just fits their signed 18 bits.
  *
  * The product leaves as signed digits in base B^2 that overlap, so no carry chain is long. It comes
  * three cycles after the operands, from an adder and not from a register.
  */
case class Tile(c: Config) extends Component {
  val io = new Bundle {
    val x, y = in(c.operand)
    val digits = out(c.product)
  }

  /** Coefficients by their powers of the base. */
  private type Polynomial = Map[Int, Bounded]

  private def collect(terms: Seq[(Int, Bounded)]): Polynomial =
    terms.groupMap(_._1)(_._2).toSeq.sortBy(_._1).map { case (k, v) => k -> Bounded.sum(v) }.toMap

  private def timesOnePlusPower(p: Polynomial, power: Int): Polynomial =
    collect(p.toSeq ++ p.toSeq.map { case (k, term) => k + power -> term })

  /** From base B to base B^2. */
  private def paired(p: Polynomial): Polynomial = {
    val zero = Bounded(S(0, 1 bits), 0, 0)
    val digits = for (m <- p.keys.map(_ / 2).toSeq.sorted) yield {
      val low = p.getOrElse(2 * m, zero)
      m -> p.get(2 * m + 1).fold(low)(low.plus(_, c.limbBits))
    }
    digits.toMap
  }

  private def registered(p: Polynomial, name: String): Polynomial =
    p.toSeq.sortBy(_._1).map { case (k, term) => k -> term.registered(s"${name}_$k") }.toMap

  private def limbs(operand: SInt): Seq[Bounded] = {
    val base = BigInt(1) << c.limbBits
    for (i <- 0 until c.limbs) yield {
      val above = operand.dropLow(i * c.limbBits)
      if (i == c.limbs - 1) Bounded(above.asSInt, -base, 2 * base - 1)
      else Bounded(above.takeLow(c.limbBits).asUInt.intoSInt, 0, base - 1)
    }
  }
  private val (x, y) = (limbs(io.x), limbs(io.y))

  private val products = for (j <- 0 until c.limbs; i <- 0 until j) yield {
    val (dx, dy) =
      ((x(i) - x(j)).registered(s"dx_${i}_$j"), (y(j) - y(i)).registered(s"dy_${i}_$j"))
    i + j -> (dx * dy).named(s"product_${i}_$j")
  }
  // A DSP leaves time for one short adder, so products of one weight are added in twos.
  private val crossed = for {
    (k, column) <- products.groupMap(_._1)(_._2).toSeq.sortBy(_._1)
    (two, n) <- column.grouped(2).zipWithIndex
  } yield k -> Bounded.sum(two).registered(s"two_${k}_$n")
  private val crossDigits = registered(paired(collect(crossed)), "crossed")

  // These start a cycle sooner. 1 + B + ... + B^(k - 1) is (1 + B)(1 + B^2)(1 + B^4)...
  private val straight =
    for (i <- 0 until c.limbs)
      yield i -> (x(i) * y(i)).named(s"product_${i}_$i").registered(s"one_$i")
  private val doubled = registered(paired(timesOnePlusPower(straight.toMap, 1)), "doubled")
  private val powers = (0 until log2Up(c.digits)).map(1 << _)
  private val straightDigits = registered(powers.foldLeft(doubled)(timesOnePlusPower), "straight")

  for ((m, digit) <- collect(crossDigits.toSeq ++ straightDigits.toSeq).toSeq.sortBy(_._1)) {
    require(widthOf(digit.value) < widthOf(io.digits(m))) // so that two tiles' digits can be added
    io.digits(m) := digit.value.resized
  }
}
