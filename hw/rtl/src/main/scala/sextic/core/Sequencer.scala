package sextic
package core

import spinal.core._, spinal.lib._

/** Expands each CALL into the words of its routine, and passes other commands through.
  *
  * One word leaves in every cycle, between repeats and between calls too.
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

  val command = io.commands.m2sPipe()
  val calls = Insn.OP.of(command.payload) === Op.CALL.code
  val address = Insn.ADDRESS.of(command.payload)
  val lastOffset = Insn.LENGTH.of(command.payload)
  io.outOfRange := command.valid && calls && address +^ lastOffset >= c.programDepth

  val offset = Reg(UInt(Insn.LENGTH.width bits)) init 0
  val run = Reg(UInt(Insn.COUNT.width bits)) init 0
  val endsRun = offset === lastOffset
  val endsCall = endsRun && run === Insn.COUNT.of(command.payload)

  val request = Stream(Fetched())
  request.valid := command.valid
  request.word := command.payload
  request.fromProgram := calls
  command.ready := request.ready && (!calls || endsCall)
  when(request.fire && calls) {
    offset := Mux(endsRun, U(0), offset + 1)
    when(endsRun)(run := Mux(endsCall, U(0), run + 1))
  }

  val stored = program.readSync((address + offset).resize(log2Up(c.programDepth)), request.ready)
  val response = request.m2sPipe()
  val fetched = CombInit(response.payload)
  when(response.fromProgram)(fetched.word := parity.strip(stored))
  io.damaged := parity.fails(stored, response.valid && response.fromProgram)

  io.words << response.translateWith(fetched).m2sPipe()
  io.busy := command.valid || response.valid || io.words.valid
}
