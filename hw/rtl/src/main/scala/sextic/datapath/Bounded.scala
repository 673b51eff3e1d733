package sextic
package datapath

import spinal.core._

/** A signed value that lies in [least, most], and is no wider than that needs. */
case class Bounded(value: SInt, least: BigInt, most: BigInt) {
  def +(that: Bounded): Bounded = plus(that, shift = 0)

  /** this + that 2^shift. The bits below the shift need no adder. */
  def plus(that: Bounded, shift: Int): Bounded =
    Bounded.within(least + (that.least << shift), most + (that.most << shift)) { bits =>
      val whole = value.resize(bits.max(shift + 1))
      val high = whole.dropLow(shift).asSInt + that.value.resize(widthOf(whole) - shift)
      (high ## whole.takeLow(shift)).asSInt
    }

  def -(that: Bounded): Bounded =
    Bounded.within(least - that.most, most - that.least) { bits =>
      value.resize(bits) - that.value.resize(bits)
    }

  def *(that: Bounded): Bounded = {
    val ends = for (a <- Seq(least, most); b <- Seq(that.least, that.most)) yield a * b
    Bounded.within(ends.min, ends.max)(_ => value * that.value)
  }

  def named(name: String): Bounded = copy(value = CombInit(value).setName(name))
  def registered(name: String): Bounded = copy(value = RegNext(value).setName(name))
}

object Bounded {

  /** `value` gets the number of bits that the range needs. */
  def within(least: BigInt, most: BigInt)(value: Int => SInt): Bounded = {
    val bits = least.bitLength.max(most.bitLength) + 1
    Bounded(value(bits).resize(bits), least, most)
  }

  /** Adds neighbours, level by level. */
  def sum(terms: Seq[Bounded]): Bounded =
    if (terms.size == 1) terms.head else sum(terms.grouped(2).map(_.reduce(_ + _)).toSeq)
}
