package sextic
package datapath

import spinal.core._, spinal.lib._

/** What the core sees of either datapath. */
abstract class AnyDatapath(c: Config) extends Component {
  val io = new Bundle {
    val lastWord = in(c.wordIndex)
    val instructions = slave(Stream(Instruction(c)))
    val adderModulus, multiplierModulus, inverse = master(ConstantPort(c))
    val input = slave(Stream(Bits(32 bits)))
    val outputRoom = slave(Event)
    val output = master(Flow(Bits(32 bits)))
    val busy, damaged = out(Bool())
  }
}

/** Issues one instruction a cycle, in order, to the adder or the multiplier.
  *
  * It waits until its unit is free and neither reports a conflict. With no forwarding, a result can
  * be read a cycle after its top word is written. DIGIT and TEST need no unit, and act on issue.
  * So an instruction waits if:
  *   - it reads or writes a register whose result is outstanding;
  *   - it is for the adder, and that is busy. LOAD and STORE hold it for a cycle more than they
  *     have bus words, and while they lack data or room. DIGIT waits for an earlier LOAD;
  *   - it is for the multiplier, and a closed sum still waits there. A sum starts at least two
  *     cycles after its last instruction, and the next can issue in that cycle;
  *   - it overwrites the operand of a STORE in progress, or it is for the adder and overwrites an
  *     operand of a sum whose product pass has not ended;
  *   - it is SELECT, TEST or WIPE, less than n + TIMING.ADD cycles after ISZERO.
  *
  * The multiplier has priority at the write port, so each result can delay the adder by n cycles.
  */
case class Datapath(c: Config) extends AnyDatapath(c) {
  val adder = Adder(c)
  adder.io.lastWord := io.lastWord
  adder.io.modulus <> io.adderModulus
  adder.io.outputRoom << io.outputRoom
  io.output << adder.io.output

  val multiplier = Multiplier(c)
  multiplier.io.lastWord := io.lastWord
  multiplier.io.modulus <> io.multiplierModulus
  multiplier.io.inverse <> io.inverse
  adder.io.writeReserved := multiplier.io.reservesWrite

  val registers = RegisterFile(c, readPorts = 4, signedPorts = 2)
  registers.io.lastWord := io.lastWord
  private val readers = Seq(adder.io.a, adder.io.b, multiplier.io.a, multiplier.io.b)
  for ((port, reader) <- registers.io.reads.zip(readers)) port <> reader
  registers.io.write << Mux(multiplier.io.write.valid, multiplier.io.write, adder.io.write)

  val next = io.instructions
  val takesDigit = next.op.is(Op.DIGIT)
  val tests = next.op.is(Op.TEST)
  adder.io.hazard.instruction := next.payload
  multiplier.io.hazard.instruction := next.payload
  val conflict = adder.io.hazard.conflict || multiplier.io.hazard.conflict ||
    next.op.is(Op.SELECT, Op.TEST, Op.WIPE) && adder.io.ownsFlag

  adder.io.issue.valid := next.valid && next.forAdder && !conflict
  adder.io.issue.payload := next.payload
  multiplier.io.issue.valid := next.valid && next.forMultiplier && !conflict
  multiplier.io.issue.payload := next.payload

  val popsDigit = next.valid && takesDigit && !adder.io.ownsInput
  adder.io.input.valid := io.input.valid
  adder.io.input.payload := io.input.payload
  io.input.ready := adder.io.input.ready || popsDigit
  next.ready := !conflict && (tests || popsDigit && io.input.valid ||
    next.forAdder && adder.io.issue.ready || next.forMultiplier && multiplier.io.issue.ready)

  // TEST sees only as many bits of the digit as its mask has.
  val digit = Reg(UInt(Insn.A.width bits)) init 0
  when(popsDigit && io.input.valid)(digit := io.input.payload.asUInt.resized)

  val flag = RegInit(False)
  when(next.valid && tests && !adder.io.ownsFlag) {
    flag := (digit & next.testMask) === next.testValue
  }
  when(next.valid && next.op.is(Op.WIPE) && !adder.io.ownsFlag) {
    flag := False
    digit := 0
  }
  when(adder.io.isZero.valid)(flag := adder.io.isZero.payload)
  adder.io.flag := flag

  io.busy := adder.io.busy || multiplier.io.busy
  io.damaged := registers.io.damaged || multiplier.io.damaged
}
