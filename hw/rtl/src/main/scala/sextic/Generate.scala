package sextic

import sextic.board.{BoardConfig, Ecp5Board, GowinBoard}
import sextic.bus._
import sextic.link.{LinkBridge, SexticLinks}
import spinal.core._

import java.nio.file.{Path, Paths}

/** Writes one Verilog file for each design. Its top module is named after the file.
  *
  * {{{
  * Generate DIRECTORY DESIGN...
  * Generate build file=Core.v,top=apb3,profile=large file=Bridge.v,top=bridge,clock_mhz=27
  * }}}
  */
object Generate {
  private val tops = Map[String, Design => Component](
    "apb3" -> (design => SexticApb3(design.profile)),
    "ahb-lite" -> (design => SexticAhbLite(design.profile)),
    "axi4-lite" -> (design => SexticAxi4Lite(design.profile)),
    "wishbone" -> (design => SexticWishbone(design.profile)),
    "links" -> (design => SexticLinks(design.profile, design.clockHz)),
    "bridge" -> (design => LinkBridge(design.clockHz)),
    "ecp5" -> (design => Ecp5Board(design.profile, design.board)),
    "gowin" -> (design => GowinBoard(design.profile, design.board))
  )

  /** KEY=VALUE pairs, between commas. */
  private class Design(text: String) {
    private val values = text.split(',').toSeq.map(_.span(_ != '=')).toMap

    def apply(key: String): String = {
      require(values.contains(key), s"the design $text lacks $key")
      values(key).drop(1)
    }

    def choice[T](key: String, known: Map[String, T]): T = {
      val names = known.keys.toSeq.sorted.mkString(", ")
      require(known.contains(this(key)), s"there is no $key ${this(key)}. Choose from $names")
      known(this(key))
    }

    def profile: Config = choice("profile", Config.profiles)
    def clockHz: Int = this("clock_mhz").toInt * 1000000
    def board: BoardConfig = BoardConfig(
      this("oscillator_mhz").toInt,
      this("clock_mhz").toInt,
      this("leds_active_high").toBoolean,
      this("held_high").toInt
    )
  }

  def write(file: Path)(top: => Component): Unit =
    SpinalConfig(
      targetDirectory = file.getParent.toString,
      netlistFileName = file.getFileName.toString,
      defaultConfigForClockDomains = ClockDomainConfig(resetKind = SYNC),
      globalPrefix = "Sextic",
      headerWithRepoHash = false,
      nameWhenByFile = false // or moving a line would change the result of place and route
    ).generateVerilog(top)

  def main(arguments: Array[String]): Unit =
    try {
      require(arguments.length >= 2, "usage: Generate DIRECTORY DESIGN...")
      for (design <- arguments.tail.map(new Design(_))) {
        val file = Paths.get(arguments.head, design("file"))
        val module = file.getFileName.toString.stripSuffix(".v")
        write(file)(design.choice("top", tops)(design).setDefinitionName(module))
      }
    } catch {
      case refusal: IllegalArgumentException =>
        System.err.println(s"error: ${refusal.getMessage}")
        sys.exit(1)
    }
}
