package sextic
package core

import sextic.datapath.{Datapath, SerialDatapath}
import spinal.core._, spinal.lib._

/** What the register map sees of the core. */
case class CorePort(c: Config) extends Bundle with IMasterSlave {
  private def count(depth: Int) = UInt(log2Up(depth + 1) bits)

  val lastWord = c.wordIndex
  val programWrite = Flow(ProgramWrite(c))
  val commands, input, output = Stream(Bits(32 bits))
  val adderModulus, multiplierModulus, inverse = ConstantPort(c)
  val queueFree = count(c.queueDepth)
  val inputFree = count(c.inputDepth)
  val outputCount = count(c.outputDepth)
  val busy, illegal, registerOutOfRange, programOutOfRange, badSum, damaged = Bool()

  override def asMaster(): Unit = {
    out(lastWord)
    master(programWrite, commands, input)
    slave(output, adderModulus, multiplierModulus, inverse)
    in(queueFree, inputFree, outputCount)
    in(busy, illegal, registerOutOfRange, programOutOfRange, badSum, damaged)
  }
}

/** Everything that a halt or CONTROL.RESET clears. Its memories keep their contents.
  *
  * {{{
  * commands -> Sequencer -> Decoder -> Datapath -> output
  *                              input ----^
  * }}}
  */
case class Core(c: Config) extends Component {
  val io = slave(CorePort(c))

  private val parity = Parity(32)
  val queue = StreamFifo(parity.word, c.queueDepth)
  val input = StreamFifo(parity.word, c.inputDepth)
  val output = StreamFifo(parity.word, c.outputDepth)
  val sequencer = Option.when(c.hasProgram)(Sequencer(c).setName("sequencer"))
  val decoder = Decoder(c)
  val datapath = if (c.serial) SerialDatapath(c) else Datapath(c)

  queue.io.push << io.commands.map(parity.add)
  sequencer match {
    case Some(sequencer) =>
      sequencer.io.commands << queue.io.pop.map(parity.strip)
      sequencer.io.programWrite << io.programWrite
      decoder.io.words << sequencer.io.words
    case None =>
      decoder.io.words.translateFrom(queue.io.pop) { (fetched, word) =>
        fetched.word := parity.strip(word)
        fetched.fromProgram := False
      }
  }
  datapath.io.instructions << decoder.io.instructions
  datapath.io.lastWord := io.lastWord
  datapath.io.adderModulus <> io.adderModulus
  datapath.io.multiplierModulus <> io.multiplierModulus
  datapath.io.inverse <> io.inverse

  input.io.push << io.input.map(parity.add)
  datapath.io.input << input.io.pop.map(parity.strip)

  // The adder cannot stall once it has read a word, so it books the room beforehand.
  val room = Reg(cloneOf(io.outputCount)) init c.outputDepth
  room := room + output.io.pop.fire.asUInt - datapath.io.outputRoom.fire.asUInt
  datapath.io.outputRoom.valid := room =/= 0
  output.io.push.valid := datapath.io.output.valid
  output.io.push.payload := parity.add(datapath.io.output.payload)
  io.output << output.io.pop.map(parity.strip)

  io.queueFree := queue.io.availability
  io.inputFree := input.io.availability
  io.outputCount := output.io.occupancy
  private val stages = sequencer.map(_.io.busy) ++ Seq(decoder.io.busy, datapath.io.busy)
  io.busy := stages.foldLeft(queue.io.occupancy =/= 0)(_ || _)
  io.illegal := decoder.io.illegal
  io.registerOutOfRange := decoder.io.outOfRange
  io.programOutOfRange := sequencer.fold(False)(_.io.outOfRange)
  io.badSum := decoder.io.badSum

  private val heads = Seq(queue, input, output).map(_.io.pop)
  io.damaged := (heads.map(head => parity.fails(head.payload, head.valid)) ++
    sequencer.map(_.io.damaged) ++ Seq(decoder.io.damaged, datapath.io.damaged)).orR
}
