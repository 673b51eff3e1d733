package sextic
package link

import spinal.core._, spinal.lib._
import spinal.lib.com.uart._

/** 8N1. A phase accumulator makes the sampling ticks, since no whole divisor of 27 MHz is close to
  * eight samples of a 1 Mbaud bit.
  */
case class UartFrontEnd(clockHz: Int, baud: Int) extends Component {
  val io = new Bundle {
    val rx = in(Bool())
    val tx = out(Bool())
    val link = master(ByteLink())
  }

  private val generics = UartCtrlGenerics()
  private val sampleHz = baud.toLong * generics.rxSamplePerBit
  require(2 * sampleHz <= clockHz, s"$baud baud needs a clock of at least ${2 * sampleHz} Hz")

  // The step is at least 2^10, so rounding it moves the rate by under 0.05%.
  private val phaseBits = log2Up(clockHz / sampleHz + 1) + 10
  private val step = (sampleHz.toDouble / clockHz * (1L << phaseBits)).round
  val phase = Reg(UInt(phaseBits + 1 bits)) init 0
  phase := phase.resize(phaseBits) +^ U(step, phaseBits bits)

  val receiver = new UartCtrlRx(generics)
  val transmitter = new UartCtrlTx(generics)
  for (frame <- Seq(receiver.io.configFrame, transmitter.io.configFrame)) {
    frame.dataLength := 7
    frame.parity := UartParityType.NONE
    frame.stop := UartStopType.ONE
  }

  receiver.io.samplingTick := phase.msb
  receiver.io.rxd := io.rx
  io.link.received << receiver.io.read.toFlow
  io.link.abort := False

  transmitter.io.samplingTick := phase.msb
  transmitter.io.cts := False
  transmitter.io.break := False
  // The transmitter reads its byte bit by bit, while a verdict may still change.
  transmitter.io.write << io.link.reply.halfPipe()
  io.tx := transmitter.io.txd
}
