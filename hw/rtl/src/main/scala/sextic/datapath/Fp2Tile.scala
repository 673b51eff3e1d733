package sextic
package datapath

import spinal.core._

/** The product of two Fp2 elements of one signed word each, in three tiles.
  *
  * {{{
  * real      = x0 (y0 - y1) + (x0 - x1) y1
  * imaginary = x1 (y0 + y1) + (x0 - x1) y1
  * }}}
  * With y1 = 0 the shared tile gives nothing, and the lanes are independent. Then `otherX` and
  * `otherY` may take the place of x and y0. They enter behind the first adders, which is quicker.
  */
case class Fp2Tile(c: Config) extends Component {
  val io = new Bundle {
    val x, y, otherX = in(Vec(c.signedWord, 2))
    val otherY = in(c.signedWord)
    val takesOther = in(Bool())

    /** By lane, `tileLatency` cycles later. */
    val products = out(Vec(c.product, 2))
  }

  private def tile(x: SInt, y: SInt): Tile = {
    val tile = Tile(c)
    tile.io.x := RegNext(x).resized
    tile.io.y := RegNext(y).resized
    tile
  }

  private def lane(i: Int, y: SInt): Tile =
    tile(Mux(io.takesOther, io.otherX(i), io.x(i)), Mux(io.takesOther, io.otherY.resized, y))
  val lane0 = lane(0, io.y(0) -^ io.y(1))
  val lane1 = lane(1, io.y(0) +^ io.y(1))
  val both = tile(io.x(0) -^ io.x(1), io.y(1))

  for ((own, product) <- Seq(lane0, lane1).zip(io.products); m <- product.indices)
    product(m) := RegNext(own.io.digits(m) + both.io.digits(m))
}
