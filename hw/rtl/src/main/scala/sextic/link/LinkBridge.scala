package sextic
package link

import spinal.core._, spinal.lib._
import spinal.lib.bus.amba3.apb.{Apb3, Apb3Config}

/** Both links as one APB3 master, for a slave with at most four wait states. Opening one link
  * closes the other. PSLVERR is ignored: the accelerator also reports that error in STATUS.
  */
case class LinkBridge(clockHz: Int, baud: Int = 1000000) extends Component {
  val io = new Bundle {
    val spi = SpiPins()
    val uart_rx = in(Bool())
    val uart_tx = out(Bool())
    val apb = master(Apb3(Apb3Config(addressWidth = 12, dataWidth = 32))).setName("")
  }
  noIoPrefix()

  val spiEnd = SpiFrontEnd()
  spiEnd.io.spi <> io.spi
  val uartEnd = UartFrontEnd(clockHz, baud)
  uartEnd.io.rx := io.uart_rx
  io.uart_tx := uartEnd.io.tx

  val engines = Seq.fill(2)(FrameEngine())
  private val links = Seq(spiEnd.io.link, uartEnd.io.link)
  for (((engine, other), link) <- engines.zip(engines.reverse).zip(links)) {
    engine.io.link <> link
    engine.io.readData := io.apb.PRDATA
    engine.io.close := RegNext(other.io.opens, False)
  }

  val access = StreamArbiterFactory().lowerFirst.transactionLock.on(engines.map(_.io.access))
  access.ready := io.apb.PENABLE && io.apb.PREADY
  io.apb.PSEL(0) := RegNext(access.isStall, False)
  io.apb.PENABLE := RegNext(io.apb.PSEL(0) && !access.ready, False)
  io.apb.PADDR := RegNext(access.address)
  io.apb.PWRITE := RegNext(access.write)
  io.apb.PWDATA := RegNext(access.data)
}
