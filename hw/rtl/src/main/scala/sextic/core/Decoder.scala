package sextic
package core

import spinal.core._, spinal.lib._

/** Applies the bases, runs BIND, repeats WIPE for each register, and reports faulty instructions.
  *
  * The output has a skid buffer, so the interlocks do not reach back into program memory.
  */
case class Decoder(c: Config) extends Component {
  val io = new Bundle {
    val words = slave(Stream(Fetched()))
    val instructions = master(Stream(Instruction(c)))
    val illegal, outOfRange, badSum = out(Bool())
    val busy, damaged = out(Bool())
  }

  val word = io.words.word
  val op = OpcodeBits()
  op.code := Insn.OP.of(word)

  val bases = Vec(Reg(UInt(Insn.D.width bits)) init 0, 3)
  val binds = op.is(Op.BIND) && !io.words.fromProgram
  when(io.words.valid && binds)(bases := Vec(Seq(Insn.D, Insn.A, Insn.B).map(_.of(word))))

  // The bases outlast an operation, so they count as a memory.
  val basesParity = RegNextWhen(word(0, Insn.OP.shift bits).xorR, io.words.valid && binds, False)
  io.damaged := RegNext(bases.asBits.xorR =/= basesParity, False)

  class Resolved(field: Field, letter: Char) extends Area {
    private val operand = field.of(word).asBits
    val used = op.where(_.registers.contains(letter))
    val base = Vec(U(0, field.width bits) +: bases)(Operand.BASE.of(operand))
    val number = base +^ Operand.OFFSET.of(operand)
    val outOfRange = used && number >= c.registers
  }
  val d = new Resolved(Insn.D, 'd')
  val a = new Resolved(Insn.A, 'a')
  val b = new Resolved(Insn.B, 'b')

  val wipes = op.is(Op.WIPE)
  val nextWiped = Reg(c.register) init (c.registers - 1)
  val wipeEnded = RegInit(False)

  val decoded = Stream(Instruction(c))
  decoded.valid := io.words.valid && !binds && !wipeEnded
  io.words.ready := binds || wipeEnded || decoded.ready && !wipes
  when(decoded.fire && wipes) {
    nextWiped := nextWiped - 1
    wipeEnded := nextWiped === d.number
  }
  when(wipeEnded) {
    nextWiped := c.registers - 1
    wipeEnded := False
  }

  decoded.op := op
  decoded.d := Mux(wipes, nextWiped, d.number.resize(widthOf(nextWiped)))
  decoded.a := a.number.resized
  decoded.b := Mux(b.used, b.number, a.number).resized
  decoded.reads := a.used
  decoded.writes := d.used
  decoded.forAdder := op.where(_.unit == "adder")
  decoded.forMultiplier := op.where(_.unit == "multiplier")
  decoded.testMask := Insn.A.of(word)
  decoded.testValue := Insn.B.of(word)

  val openTerms = Reg(c.termIndex) init 0
  when(io.words.fire)(openTerms := Mux(op.is(Op.MAC), openTerms + 1, U(0)))

  io.illegal := io.words.valid && !binds && !op.where(_.unit != "queue")
  io.outOfRange := io.words.valid && (d.outOfRange || a.outOfRange || b.outOfRange)
  io.badSum := io.words.valid && !io.illegal &&
    Mux(op.is(Op.MAC), openTerms === c.maxTerms - 1, openTerms =/= 0 && !decoded.forMultiplier)

  // A faulty instruction goes on too: the halt clears the pipeline before it can write anything.
  val skid = decoded.s2mPipe()
  io.instructions << skid.m2sPipe()
  io.busy := skid.valid || io.instructions.valid
}
