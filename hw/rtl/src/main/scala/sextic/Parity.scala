package sextic

import spinal.core._, spinal.lib._

/** The parity that every memory keeps in its spare bits.
  *
  * Each 16 bits of a word are followed by theirs, which is two levels of LUTs and stays close to
  * them. A word has at least two. They are odd and even in turn, so that neither all zeros nor all
  * ones is a sound word.
  */
case class Parity(dataBits: Int) {
  private val groups = (dataBits / 16).max(2)

  def word = Bits(dataBits + groups bits)

  private def of(group: Bits, i: Int): Bool = if (i % 2 == 0) !group.xorR else group.xorR

  def add(data: Bits): Bits =
    Cat(
      data.subdivideIn(groups slices).zipWithIndex.map { case (group, i) => of(group, i) ## group }
    )
  def strip(stored: Bits): Bits = Cat(stored.subdivideIn(groups slices).map(_.dropHigh(1)))

  /** High two cycles after a damaged word was used, or three for a word that is wider than the bus.
    * Words never written must not count as used.
    */
  def fails(stored: Bits, used: Bool): Bool = {
    val differs = Cat(stored.subdivideIn(groups slices).zipWithIndex.map { case (group, i) =>
      RegNext(of(group.dropHigh(1), i)) =/= RegNext(group.msb)
    })
    val more = if (groups > 2) 1 else 0
    RegNext(Delay(used, 1 + more, init = False) && Delay(differs, more).orR, False)
  }
}
