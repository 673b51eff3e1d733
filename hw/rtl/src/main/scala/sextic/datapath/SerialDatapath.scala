package sextic
package datapath

import spinal.core._, spinal.lib._

/** The datapath for an FPGA with few RAMs: one instruction at a time, on one read port.
  *
  * It has no adder. Each instruction is a scan of column sums on two DSP blocks, with the formulas and
  * the results of Adder and Multiplier. T and q are kept in three registers past the last.
  *
  * One port feeds both operands, as an Fp2 product takes two steps: the first reads a, which is
  * held for both, and the second reads b, which arrives just in time for the first.
  *
  * Stages: read, hold, select, multiply, accumulate, write. Only the first ever waits.
  */
case class SerialDatapath(c: Config) extends AnyDatapath(c) {
  import Role._
  import SerialPass._

  private val Seq(tLow, tHigh, q) =
    (0 until Config.scratchRegisters).map(k => U(c.registers + k, log2Up(c.registers) bits))

  // The instruction stays here until it has retired, so every stage may decode it.
  val next = io.instructions
  private val op = next.op

  val terms = Vec(Reg(Term(c)), c.maxTerms)
  val openTerms = Reg(c.termIndex) init 0
  for ((term, k) <- terms.zipWithIndex) when(openTerms === k) {
    term.a := next.a
    term.b := next.b
  }
  when(next.fire)(openTerms := Mux(op.is(Op.MAC), openTerms + 1, U(0)))

  val scheduler = SerialScheduler(c)
  scheduler.io.lastWord := io.lastWord
  scheduler.io.lastTerm := openTerms
  scheduler.io.work.valid := next.valid && (next.forAdder || next.forMultiplier && next.writes)
  scheduler.io.work.payload := Mux(next.forAdder, signs, product)

  // A word of LOAD or STORE waits here. The one before has taken its input by then.
  private val offered = scheduler.io.step
  val transfers = offered.pass === sum && offered.role === correction
  offered.ready :=
    !(transfers && (op.is(Op.LOAD) && !io.input.valid || op.is(Op.STORE) && !io.outputRoom.valid))
  io.outputRoom.ready := offered.valid && transfers && op.is(Op.STORE)

  val reading = offered.toFlowFire
  private val stages = Seq.iterate(reading, 6)(_.stage()).tail
  val selecting = stages(1)
  val accumulating = stages(3)
  val writing = stages.last
  scheduler.io.drained := !stages.map(_.valid).orR

  val registers = RegisterFile(c, readPorts = 1, signedPorts = 0)
  registers.io.lastWord := io.lastWord
  private val port = registers.io.reads.head
  port.address.register := reading.role.mux(
    head -> Mux(next.forAdder, next.a, Mux(reading.upper, tHigh, tLow)),
    straight -> terms(reading.term).a,
    cross -> terms(reading.term).b,
    byConstant -> Mux(reading.pass === quotient, tLow, q),
    default -> next.b
  )
  port.address.word := reading.role.mux(
    (straight, byConstant) -> reading.i,
    cross -> reading.j,
    default -> Mux(reading.pass === signs, io.lastWord, reading.word)
  )
  port.used := reading.valid && reading.role.mux(
    head -> Mux(next.forAdder, next.reads, reading.pass === reduction),
    second -> next.reads,
    correction -> False,
    default -> True
  )
  io.damaged := registers.io.damaged
  val held = RegNextWhen(port.data, stages.head.role =/= cross)

  val flag = RegInit(False)
  private val role = selecting.role
  val multipliesRegisters = role === straight || role === cross
  val loads = selecting.pass === sum && role === correction && op.is(Op.LOAD)

  io.adderModulus.index := 0
  io.multiplierModulus.index := selecting.j
  io.inverse.index := selecting.j
  io.adderModulus.used := False
  io.multiplierModulus.used := selecting.valid &&
    (role === correction && next.reads || role === byConstant && selecting.pass === reduction)
  io.inverse.used := selecting.valid && role === byConstant && selecting.pass === quotient
  val constant = Mux(selecting.pass === quotient, io.inverse.data, io.multiplierModulus.data)
  val b = Mux(role === cross, RegNext(port.data(1)), port.data(0))
  val y = Reg(SInt(c.wordBits + 1 bits))
  y := (False ## Mux(loads, io.input.payload, constant)).asSInt
  when(multipliesRegisters)(y := ((selecting.j === io.lastWord && b.msb) ## b).asSInt)
  when(role === head || role === second)(y := 1)

  val lanes = for (lane <- 0 until 2) yield new Area {
    import Op._
    private def decode(both: Opcode*)(lane0: Opcode*)(lane1: Opcode*) =
      op.is(both ++ (if (lane == 0) lane0 else lane1): _*)

    val takesA = decode(MOV, ADD, SUB, MULXI, ISZERO)(CONJ, REAL, STORE)() || op.is(SELECT) && flag
    val takesB = decode(ADD, SUB, NEG, MULXI)(IMAG)(CONJ) || op.is(SELECT) && !flag
    val subtracts = decode(SUB, NEG)(MULXI)(CONJ)
    val reduces = decode(ADD, SUB, NEG, MULXI)()(CONJ)

    val swaps = role === cross || role === second && op.is(MULXI, IMAG)
    val word = Mux(swaps, held(1 - lane), held(lane))

    val aBelow, bBelow, tBelow = Reg(Bool())
    when(selecting.valid && selecting.pass === signs) {
      when(role === head)(aBelow := takesA && word.msb)
      when(role === second)(bBelow := word.msb ^ subtracts)
    }
    val addsP = aBelow && (op.is(ISZERO, STORE) || reduces && bBelow)
    val subtractsP = reduces && !aBelow && !bBelow

    val takesWord = selecting.valid && role.mux(
      head -> (takesA || selecting.pass === reduction),
      second -> takesB,
      correction -> False,
      cross -> !op.is(MULFP),
      default -> True
    )
    val takesOne =
      selecting.valid && role === correction && (addsP || subtractsP || loads && Bool(lane == 0))
    val negates = selecting.valid && role.mux(
      second -> subtracts,
      correction -> subtractsP,
      cross -> Bool(lane == 0),
      byConstant -> (selecting.pass === reduction),
      default -> False
    )
    val below = multipliesRegisters && word.msb ||
      role === byConstant && selecting.pass === reduction && tBelow

    val x = RegNext(((selecting.i === io.lastWord && below) ## word).asSInt)
    when(!takesWord)(x := takesOne.asUInt.intoSInt.resized)

    val accumulator = SerialAccumulator(c)
    accumulator.io.product := RegNext(x * y)
    accumulator.io.negate := Delay(negates, 2)
    accumulator.io.startsColumn := accumulating.valid && accumulating.role === head
    accumulator.io.startsPass :=
      accumulator.io.startsColumn && accumulating.word === 0 && !accumulating.upper

    registers.io.write.data(lane) := accumulator.io.column
    when(writing.valid && writing.pass === product)(tBelow := accumulator.io.column.msb)
  }

  private val write = registers.io.write
  val completes = writing.valid && writing.endsColumn
  val sums = completes && writing.pass === sum
  write.valid := completes && writing.pass.mux(
    signs -> False,
    sum -> next.writes,
    reduction -> writing.upper,
    default -> True
  )
  write.address.word := writing.word
  write.address.register := writing.pass.mux(
    product -> Mux(writing.upper, tHigh, tLow),
    quotient -> q,
    default -> next.d
  )
  io.output.valid := sums && op.is(Op.STORE)
  io.output.payload := write.data(0)
  when(sums && op.is(Op.ISZERO))(flag := (writing.word === 0 || flag) && write.data.asBits === 0)

  val popsDigit = next.valid && op.is(Op.DIGIT) && io.input.valid
  val digit = RegNextWhen(io.input.payload.asUInt.resize(Insn.A.width), popsDigit) init 0
  io.input.ready := popsDigit || selecting.valid && loads
  when(next.valid && op.is(Op.TEST))(flag := (digit & next.testMask) === next.testValue)
  when(next.valid && op.is(Op.WIPE)) {
    flag := False
    digit := 0
  }

  next.ready := scheduler.io.work.ready || popsDigit || op.is(Op.MAC, Op.TEST)
  io.busy := next.valid
}
