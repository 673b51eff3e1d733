package sextic
package bus

import sextic.core.Accelerator
import spinal.core._, spinal.lib._
import spinal.lib.bus.amba3.ahblite.{AhbLite3, AhbLite3Config}

/** The accelerator as an AHB-Lite slave. Reads and writes alike act in the first cycle of their data
  * phase and end in the second, so a pipelined read sees the write before it.
  */
case class SexticAhbLite(c: Config) extends Component {
  val io = new Bundle {
    val ahb = slave(AhbLite3(AhbLite3Config(addressWidth = 12, dataWidth = 32))).setName("")
    val irq = out(Bool())
  }
  noIoPrefix()

  val accelerator = Accelerator(c)
  private val bus = accelerator.io.bus
  io.irq := accelerator.io.irq

  val selected = RegNext(io.ahb.HSEL && io.ahb.HREADY && io.ahb.HTRANS.msb, False)
  // A simulator's X from before the reset would stay in TICKET, which no reset clears.
  bus.request.valid := selected && !clockDomain.isResetActive
  bus.request.write := RegNext(io.ahb.HWRITE)
  // No register has an odd address, so a byte or a halfword is refused as unmapped.
  bus.request.address := RegNext(io.ahb.HADDR | (io.ahb.HSIZE =/= 2).asUInt.resize(12))
  bus.request.data := io.ahb.HWDATA

  // An error response takes two cycles, of which the first is a wait.
  io.ahb.HREADYOUT := !bus.request.valid && !bus.unmapped
  io.ahb.HRESP := bus.unmapped || RegNext(bus.unmapped, False)
  io.ahb.HRDATA := bus.readData
}
