package sextic
package datapath

import spinal.core._

/** The product of two Fp2 elements of one signed word each, in three tiles.
  *
  * {{{
  * real      = x0 (y0 - y1) + (x0 - x1) y1
  * imaginary = x1 (y0 + y1) + (x0 - x1) y1
  * }}}
  * With y1 = 0 the shared tile gives nothing, and the lanes are independent. Only then may `other`
  * take the place of x: it enters after the first adders, so it has no part in the shared tile.
  */
case class Fp2Tile(c: Config) extends Component {
  val io = new Bundle {
    val x, y, other = in(Vec(c.signedWord, 2))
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

  private val x = Mux(io.takesOther, io.other, io.x)
  val real = tile(x(0), io.y(0) -^ io.y(1))
  val imaginary = tile(x(1), io.y(0) +^ io.y(1))
  val shared = tile(io.x(0) -^ io.x(1), io.y(1))

  for ((own, product) <- Seq(real, imaginary).zip(io.products); m <- product.indices)
    product(m) := RegNext(own.io.digits(m) + shared.io.digits(m))
}
