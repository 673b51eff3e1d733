package sextic
package bus

import sextic.core.Accelerator
import spinal.core._, spinal.lib._
import spinal.lib.bus.amba3.apb.{Apb3, Apb3Config}

/** The accelerator as an APB3 slave. A transfer acts in its setup phase, so the access phase needs
  * no wait state and every output comes from a register.
  */
case class SexticApb3(c: Config) extends Component {
  val io = new Bundle {
    val apb = slave(Apb3(Apb3Config(addressWidth = 12, dataWidth = 32))).setName("")
    val irq = out(Bool())
  }
  noIoPrefix()
  io.apb.PSLVERROR.setName("PSLVERR") // as AMBA has it

  val accelerator = Accelerator(c)
  private val bus = accelerator.io.bus
  bus.request.valid := io.apb.PSEL(0) && !io.apb.PENABLE
  bus.request.write := io.apb.PWRITE
  bus.request.address := io.apb.PADDR
  bus.request.data := io.apb.PWDATA
  io.apb.PREADY := True
  io.apb.PRDATA := bus.readData
  io.apb.PSLVERROR := bus.unmapped
  io.irq := accelerator.io.irq
}
