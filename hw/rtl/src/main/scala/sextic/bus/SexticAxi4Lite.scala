package sextic
package bus

import sextic.core.Accelerator
import spinal.core._, spinal.lib._
import spinal.lib.bus.amba4.axilite.{AxiLite4, AxiLite4SpecRenamer}

/** The accelerator as an AXI4-Lite slave, with every output from a register.
  *
  * One transfer is in flight at a time. Each direction holds its own response, so a stalled one does
  * not block the other, and a waiting read starts while a write's response is out.
  */
case class SexticAxi4Lite(c: Config) extends Component {
  val io = new Bundle {
    val axi = slave(AxiLite4(addressWidth = 12, dataWidth = 32)).setName("s_axi")
    val irq = out(Bool())
  }
  noIoPrefix()
  AxiLite4SpecRenamer(io.axi)

  val accelerator = Accelerator(c)
  private val bus = accelerator.io.bus
  private val axi = io.axi
  io.irq := accelerator.io.irq

  val writing, reading = RegInit(False)
  val written = RegNext(writing, False)
  val fetched = RegNext(reading, False)
  val free = !(writing || reading || written || fetched)
  val writeWaits = axi.aw.valid && axi.w.valid && !axi.b.valid
  writing := free && writeWaits
  reading := free && !writeWaits && axi.ar.valid && !axi.r.valid

  axi.aw.ready := writing
  axi.w.ready := writing
  axi.ar.ready := reading

  // No register has an odd address, so a write of part of a word is refused as unmapped.
  val writeAddress = axi.aw.addr | (!axi.w.strb.andR).asUInt.resize(12)
  // A simulator's X from before the reset would stay in TICKET, which no reset clears.
  bus.request.valid := (writing || reading) && !clockDomain.isResetActive
  bus.request.write := writing
  bus.request.address := RegNext(Mux(writeWaits, writeAddress, axi.ar.addr))
  bus.request.data := RegNext(axi.w.data)

  val response = Mux(bus.unmapped, AxiLite4.resp.SLVERR, AxiLite4.resp.OKAY)
  axi.b.valid := RegInit(False).clearWhen(axi.b.ready).setWhen(written)
  axi.b.resp := RegNextWhen(response, written)
  axi.r.valid := RegInit(False).clearWhen(axi.r.ready).setWhen(fetched)
  axi.r.resp := RegNextWhen(response, fetched)
  axi.r.data := RegNextWhen(bus.readData, fetched)
}
