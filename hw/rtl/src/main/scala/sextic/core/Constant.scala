package sextic
package core

import spinal.core._, spinal.lib._

/** An n-word number that is written as a stream of bus words and read a datapath word at a time.
  *
  * A reset of `readers` also drops the checks of their reads.
  */
case class Constant(c: Config, readPorts: Int, readers: ClockDomain) extends Component {
  val io = new Bundle {
    val lastWord = in(c.wordIndex)
    val rewind = in(Bool())
    val write = slave(Flow(Bits(32 bits)))

    /** `write` is past the top word, and is dropped. */
    val overflows = out(Bool())
    val reads = Vec(slave(ConstantPort(c)), readPorts)
    val damaged = out(Bool())
  }

  val word = Reg(c.wordIndex) init 0
  val beat = Reg(c.beatIndex) init 0
  val full = RegInit(False)
  val writes = io.write.valid && !full
  io.overflows := io.write.valid && full

  when(writes) {
    beat := beat + 1
    when(beat === c.beats - 1) {
      beat := 0
      word := word + 1
      full := word === io.lastWord
    }
  }
  when(RegNext(io.rewind, False)) { // in time, since requests are two cycles apart
    word := 0
    beat := 0
    full := False
  }

  private val parity = Parity(32)
  val slices = Seq.fill(c.beats)(Mem(parity.word, c.maxWords))
  // The slices lie along the datapath, far from the bus, so a write takes another cycle.
  private val (address, stored) = (RegNext(word), parity.add(RegNext(io.write.payload)))
  for ((slice, i) <- slices.zipWithIndex)
    slice.write(address, stored, RegNext(writes && beat === i, False))
  private val failures = for (port <- io.reads) yield {
    val words = slices.map(_.readAsync(port.index))
    port.data := Cat(words.map(parity.strip))
    readers(words.map(parity.fails(_, port.used)).orR)
  }
  io.damaged := failures.orR
}
