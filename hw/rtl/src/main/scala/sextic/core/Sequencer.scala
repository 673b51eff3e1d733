package sextic
package core

import spinal.core._, spinal.lib._

/** Expands each RUN into the commands of its script, and then each CALL into the words of its
  * routine. Other commands pass through.
  *
  * One word of a routine leaves in every cycle, between repeats and between calls too. A command
  * takes two cycles, as it does on the bus.
  */
case class Sequencer(c: Config) extends Component {
  val io = new Bundle {
    val commands = slave(Stream(Bits(32 bits)))
    val programWrite = slave(Flow(ProgramWrite(c)))
    val words = master(Stream(Fetched()))
    val outOfRange = out(Bool())
    val busy, damaged = out(Bool())
  }

  private val parity = Parity(32)
  val program = BlockRam(parity.word, c.programDepth)
  program.write(io.programWrite.address, parity.add(io.programWrite.word), io.programWrite.valid)

  /** Replaces each command of one opcode by the words that it names, from a read port of its own. */
  class Expansion(op: Opcode, commands: Stream[Bits]) extends Area {
    val command = commands.m2sPipe()
    val expands = RegNextWhen(Insn.OP.of(commands.payload) === op.code, commands.ready)
    val address = Insn.ADDRESS.of(command.payload)
    val lastOffset = Insn.LENGTH.of(command.payload)
    val outOfRange = command.valid && expands && address +^ lastOffset >= c.programDepth

    val offset = Reg(UInt(Insn.LENGTH.width bits)) init 0
    val run = Reg(UInt(Insn.COUNT.width bits)) init 0
    val endsRun = offset === lastOffset
    val endsAll = endsRun && run === Insn.COUNT.of(command.payload)

    val request = Stream(Fetched())
    request.valid := command.valid
    request.word := command.payload
    request.fromProgram := expands
    command.ready := request.ready && (!expands || endsAll)
    when(request.fire && expands) {
      offset := Mux(endsRun, U(0), offset + 1)
      when(endsRun)(run := Mux(endsAll, U(0), run + 1))
    }

    val stored = program.readSync((address + offset).resize(log2Up(c.programDepth)), request.ready)
    val response = request.m2sPipe()
    val fetched = CombInit(response.payload)
    when(response.fromProgram)(fetched.word := parity.strip(stored))
    val words = response.translateWith(fetched)

    val damaged =
      parity.fails(RegNext(stored), RegNext(response.valid && response.fromProgram, False))
    val busy = command.valid || response.valid
  }

  val scripts = new Expansion(Op.RUN, io.commands)
  val commands = scripts.words.map(_.word).halfPipe()
  val routines = new Expansion(Op.CALL, commands)
  io.words << routines.words.m2sPipe()

  io.outOfRange := scripts.outOfRange || routines.outOfRange
  io.damaged := scripts.damaged || routines.damaged
  io.busy := scripts.busy || commands.valid || routines.busy || io.words.valid
}
