package sextic

import spinal.core._

/** The parity that every memory keeps above each word, in its spare bits.
  *
  * A word has a bit for each 32 of its own, and at least two. They are odd and even in turn, so
  * that neither all zeros nor all ones is a sound word.
  */
case class Parity(dataBits: Int) {
  private val groups = (dataBits / 32).max(2)

  def word = Bits(dataBits + groups bits)

  private def of(data: Bits): Bits =
    Cat(data.subdivideIn(groups slices).zipWithIndex.map { case (group, i) =>
      if (i % 2 == 0) !group.xorR else group.xorR
    })

  def add(data: Bits): Bits = of(data) ## data
  def strip(stored: Bits): Bits = stored(0, dataBits bits)

  /** High two cycles after a damaged word was used. Words never written must not count as used. */
  def fails(stored: Bits, used: Bool): Bool = {
    // Two levels of LUTs fold 16 bits, which is all that fits behind a block RAM.
    val pieces = strip(stored).subdivideIn((dataBits / 16).max(groups) slices)
    val differs = of(RegNext(Cat(pieces.map(_.xorR)))) =/= RegNext(stored.dropLow(dataBits))
    RegNext(RegNext(used, False) && differs, False)
  }
}
