package sextic
package bus

import sextic.core.Accelerator
import spinal.core._, spinal.lib._

/** The accelerator as a Wishbone B4 slave, for classic cycles. A transfer acts in its first cycle and
  * is answered in its second. The address counts words.
  */
case class SexticWishbone(c: Config) extends Component {
  val io = new Bundle {
    val wb_cyc_i, wb_stb_i, wb_we_i = in(Bool())
    val wb_adr_i = in(UInt(10 bits))
    val wb_sel_i = in(Bits(4 bits))
    val wb_dat_i = in(Bits(32 bits))
    val wb_dat_o = out(Bits(32 bits))
    val wb_ack_o, wb_err_o, irq = out(Bool())
  }
  noIoPrefix()

  val accelerator = Accelerator(c)
  private val bus = accelerator.io.bus
  io.irq := accelerator.io.irq

  val asked = io.wb_cyc_i && io.wb_stb_i
  val answers = RegNext(bus.request.valid, False)
  bus.request.valid := asked && !answers
  bus.request.write := io.wb_we_i
  // No register has an odd address, so a write of part of a word is refused as unmapped.
  bus.request.address := io.wb_adr_i @@ False @@ (io.wb_we_i && !io.wb_sel_i.andR)
  bus.request.data := io.wb_dat_i

  io.wb_ack_o := asked && answers && !bus.unmapped
  io.wb_err_o := asked && answers && bus.unmapped
  io.wb_dat_o := bus.readData
}
