package sextic
package link

import spinal.core._, spinal.lib._

/** The pins of an SPI slave. */
case class SpiPins() extends Bundle {
  val sck, cs_n, mosi = in(Bool())
  val miso, miso_enable = out(Bool())
}

/** An SPI slave in mode 0.
  *
  * At 27 MHz the core could not answer an 8 MHz edge in time, so the shift registers run on SCK.
  * Only `selected` and the bit counter's top bit are synchronised. The two bytes that cross each
  * stand still for eight SCK periods, and the core is done with them within five of its own cycles.
  * So a byte that the core hands over on hearing byte k goes out as byte k + 2.
  */
case class SpiFrontEnd() extends Component {
  val io = new Bundle {
    val spi = SpiPins()
    val link = master(ByteLink())
  }

  private def onSck(edge: EdgeKind) =
    ClockDomain(io.spi.sck, io.spi.cs_n, config = ClockDomainConfig(edge, resetKind = ASYNC))

  val outgoing = Reg(Bits(8 bits))

  val rising = new ClockingArea(onSck(RISING)) {
    val selected = RegNext(True) init False
    val bit = Reg(UInt(3 bits)) init 0
    val gathered = Reg(Bits(7 bits))
    val incoming = Reg(Bits(8 bits))
    val shifter = Reg(Bits(8 bits)) init Frame.idle addTag crossClockDomain

    bit := bit + 1
    gathered := (gathered ## io.spi.mosi).resized
    shifter := shifter |<< 1
    when(bit === 7) {
      incoming := gathered ## io.spi.mosi
      shifter := outgoing
    }
  }

  val falling = new ClockingArea(onSck(FALLING)) {
    val miso = RegNext(rising.shifter.msb) init Bool(Frame.idle >= 0x80) addTag crossClockDomain
  }
  io.spi.miso := falling.miso
  io.spi.miso_enable := !io.spi.cs_n

  val selected = BufferCC(rising.selected, False)
  val byteEnds = BufferCC(rising.bit.msb, False).fall(False) && selected

  io.link.abort := !selected
  io.link.received.valid := RegNext(byteEnds) init False
  io.link.received.payload := RegNextWhen(rising.incoming, byteEnds).addTag(crossClockDomain)
  io.link.reply.ready := io.link.received.valid
  when(io.link.reply.ready || !selected)(outgoing := Frame.idle)
  when(io.link.reply.fire)(outgoing := io.link.reply.payload)
}
