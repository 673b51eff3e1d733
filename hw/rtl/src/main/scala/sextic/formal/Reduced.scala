package sextic
package formal

import sextic.datapath.{Multiplier, Tile}
import spinal.core._

import java.nio.file.Paths

/** Writes DIRECTORY/NAME.v for each design that hw/sim/formal can prove only at a reduced width. */
object Reduced {

  /** Short limbs keep the adder trees deep, and the pipeline is that of `large`. */
  private def narrow(bits: Int, limb: Int) =
    Config(wordBits = bits, maxWords = 3, registers = 4, limbBits = limb)

  private val designs = Map[String, () => Component](
    "tile4" -> (() => Tile(narrow(bits = 4, limb = 1))),
    "multiplier2" -> (() => Multiplier(narrow(bits = 2, limb = 1)))
  )

  def main(arguments: Array[String]): Unit = {
    require(arguments.length == 1, "usage: Reduced DIRECTORY")
    for ((name, design) <- designs)
      Generate.write(Paths.get(arguments(0), s"$name.v"))(design())
  }
}
