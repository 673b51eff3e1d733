package sextic
package datapath

import spinal.core._

/** x + y + carry, one bit wider than x. The carry enters through an extra low bit, which makes
  * this one adder to any synthesis tool.
  */
object CarryChain {
  def apply(x: Bits, y: Bits, carry: Bool): Bits =
    ((x ## carry).asUInt +^ (y ## carry).asUInt).dropLow(1)
}
