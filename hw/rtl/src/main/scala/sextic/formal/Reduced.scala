package sextic
package formal

import sextic.datapath.{Multiplier, Tile}
import spinal.core._

import java.nio.file.Paths

/** Writes DIRECTORY/NAME.v for each design that hw/sim/formal can prove only at a reduced width. */
object Reduced {

  /** Short limbs keep the adder tree deep, and two cuts give the pipeline of `large`. */
  private def narrow(bits: Int, limb: Int, cuts: Int*) =
    Config(wordBits = bits, maxWords = 3, registers = 4, limbBits = limb, treeCuts = cuts.toSet)

  private val designs = Map[String, () => Component](
    "tile6" -> (() => Tile(narrow(bits = 6, limb = 2, 2, 3))),
    "multiplier2" -> (() => Multiplier(narrow(bits = 2, limb = 1, 1, 2)))
  )

  def main(arguments: Array[String]): Unit = {
    require(arguments.length == 1, "usage: Reduced DIRECTORY")
    for ((name, design) <- designs)
      Generate.write(Paths.get(arguments(0), s"$name.v"))(design())
  }
}
