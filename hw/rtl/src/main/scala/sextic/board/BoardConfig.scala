package sextic
package board

/** What a top level needs to know of its board. The values come from boards/NAME/board.toml. */
case class BoardConfig(oscillatorMhz: Int, clockMhz: Int, ledsActiveHigh: Boolean, heldHigh: Int) {
  def clockHz: Int = clockMhz * 1000000
}
