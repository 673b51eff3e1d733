package sextic
package datapath

import spinal.core._, spinal.lib._

/** One word of an adder instruction, or one bus word of it for LOAD and STORE. */
case class AdderStep(c: Config) extends Bundle {
  val d = c.register
  val word = c.wordIndex
  val beat = c.beatIndex
  val endsWord, endsInstruction = Bool()
  val writes, stores, tests = Bool()
}

/** Every instruction but the products, as x +- y + k p in one pass of n cycles.
  *
  * Values lie in [-p, p). When x and +-y lie on the same side of zero, k is -1 or 1 and moves the
  * sum back into that range, so the stored signs choose k before the first word is added. STORE and
  * ISZERO take k = 1 for a negative x, which gives the value in [0, p).
  *
  * Stages: read (the first word in the cycle of issue), select, add, write. Only the
  * first ever waits: for the write port, for input, or for room in the output.
  */
case class Adder(c: Config) extends Component {
  val io = new Bundle {
    val lastWord = in(c.wordIndex)
    val issue = slave(Stream(Instruction(c)))
    val hazard = slave(HazardPort(c))
    val a, b = master(ReadPort(c))
    val modulus = master(ConstantPort(c))
    val write = master(Flow(WordWrite(c)))

    /** The write port is taken in addLatency cycles. */
    val writeReserved = in(Bool())
    val flag = in(Bool())
    val isZero = master(Flow(Bool()))
    val input = slave(Stream(Bits(32 bits)))

    /** Each transfer books room for one word of `output`. */
    val outputRoom = slave(Event)
    val output = master(Flow(Bits(32 bits)))

    /** An ISZERO has yet to set the flag; a LOAD has yet to take its input. */
    val ownsFlag, ownsInput = out(Bool())
    val busy = out(Bool())
  }

  val read = new Area {
    val holding = RegInit(False)
    val held = RegNextWhen(io.issue.payload, !holding)
    val heldFlag = RegNextWhen(io.flag, !holding)
    val current = Mux(holding, held, io.issue.payload)
    val flag = Mux(holding, heldFlag, io.flag)
    val op = current.op
    val heldWord = Reg(c.wordIndex)
    val word = Mux(holding, heldWord, U(0))
    val beat = Reg(c.beatIndex) init 0
    val loads = op.is(Op.LOAD)
    val heldLoads = RegNextWhen(io.issue.op.is(Op.LOAD), !holding)
    val heldStores = RegNextWhen(io.issue.op.is(Op.STORE), !holding)
    // The interlocks' own copy, since the placer takes the other away to the memories.
    val stored = RegNextWhen(io.issue.a, !holding && io.issue.op.is(Op.STORE))

    val step = Flow(AdderStep(c))
    step.d := current.d
    step.word := word
    step.beat := beat
    step.writes := current.writes
    step.stores := op.is(Op.STORE)
    step.tests := op.is(Op.ISZERO)
    step.endsWord := !(loads || step.stores) || beat === c.beats - 1
    step.endsInstruction := step.endsWord && word === io.lastWord

    // LOAD and STORE start a cycle after issue, which keeps the interlocks away from the queues.
    val portFree = !(current.writes && step.endsWord && io.writeReserved)
    io.input.ready := holding && heldLoads && !(beat === c.beats - 1 && io.writeReserved)
    io.outputRoom.ready := holding && heldStores
    val transfers = io.input.fire || io.outputRoom.fire
    val advances = transfers || !loads && !step.stores && portFree
    step.valid := advances && (holding || io.issue.valid)

    // The issue comes late in the cycle, so the counters go ahead as if there were one.
    io.issue.ready := !holding
    holding.setWhen(io.issue.valid)
    holding.clearWhen(holding && advances && step.endsInstruction)
    heldWord := Mux(advances && step.endsWord, word + 1, word)
    when(transfers)(beat := Mux(step.endsWord, U(0), beat + 1))

    io.a.address.register := current.a
    io.b.address.register := current.b
    io.a.address.word := word
    io.b.address.word := word
    io.a.used := step.valid && current.reads
    io.b.used := step.valid && current.reads

    val loaded = Reg(c.word)
    when(io.input.fire)(loaded := (io.input.payload ## loaded).dropLow(32))
  }

  val selecting = read.step.stage()
  val adding = selecting.stage()
  val writing = adding.stage()

  io.modulus.index := selecting.word
  io.modulus.used := selecting.valid && RegNext(read.current.reads)
  val startsSum = RegNext(read.word === 0)

  val lanes = for (lane <- 0 until 2) yield new Area {
    import Op._
    private def decode(both: Opcode*)(lane0: Opcode*)(lane1: Opcode*) =
      read.op.is(both ++ (if (lane == 0) lane0 else lane1): _*)
    private val selects = read.op.is(SELECT)

    val takesA = RegNext(
      decode(MOV, ADD, SUB, MULXI, ISZERO)(CONJ, REAL, STORE)() || selects && read.flag
    )
    val takesB = RegNext(decode(ADD, SUB, NEG)()(CONJ) || selects && !read.flag)
    val takesOtherB = RegNext(decode(MULXI)(IMAG)())
    val subtracts = RegNext(decode(SUB, NEG)(MULXI)(CONJ))
    val reduces = RegNext(decode(ADD, SUB, NEG, MULXI)()(CONJ))
    val normalises = RegNext(decode(ISZERO, STORE)()())

    private def gated(value: Bits, enable: Bool) = value.andMask(enable)
    val input = if (lane == 0) gated(read.loaded, RegNext(read.loads)) else B(0, c.wordBits bits)
    val x = RegNext(gated(io.a.data(lane), takesA) | input)
    val b = gated(io.b.data(lane), takesB) | gated(io.b.data(1 - lane), takesOtherB)
    val y = RegNext(Mux(subtracts, ~b, b))

    val xBelow = takesA && io.a.negative(lane)
    val yBelow = Mux(takesOtherB, io.b.negative(1 - lane), io.b.negative(lane)) ^ subtracts
    val addsP = xBelow && (normalises || reduces && yBelow)
    val subtractsP = reduces && !xBelow && !yBelow
    val z = RegNext(gated(io.modulus.data, addsP) | gated(~io.modulus.data, subtractsP))

    // Carry-save, then carry-propagate. Each of their carries starts as the 1 of one negation.
    val savedCarry, carry = Reg(Bool())
    val majority = x & y | x & z | y & z
    val total = CarryChain(x ^ y ^ z, (majority ## savedCarry).resize(c.wordBits), carry)
    when(adding.valid && adding.endsWord) {
      savedCarry := majority.msb
      carry := total.msb
    }
    when(selecting.valid && startsSum) {
      savedCarry := subtracts
      carry := subtractsP
    }
    val result = RegNext(total.resize(c.wordBits))
    io.write.data(lane) := result
  }

  io.write.valid := RegNext(adding.valid && adding.writes && adding.endsWord, False)
  io.write.address.register := writing.d
  io.write.address.word := writing.word

  io.output.valid := writing.valid && writing.stores
  io.output.payload := lanes(0).result.subdivideIn(32 bits)(writing.beat.resize(log2Up(c.beats)))

  val zeroBelow = Reg(Bool())
  io.isZero.valid := writing.valid && writing.tests && writing.endsInstruction
  io.isZero.payload := (writing.word === 0 || zeroBelow) && io.write.data.asBits === 0
  when(writing.valid)(zeroBelow := io.isZero.payload)

  // A later product cannot overtake a read, except that of a STORE which waits for room.
  private val stages = Seq(selecting, adding, writing)
  io.hazard.conflict := io.outputRoom.ready && io.hazard.overwrites(read.stored) ||
    read.holding && read.held.writes && io.hazard.uses(read.held.d) ||
    stages.map(step => step.valid && step.writes && io.hazard.uses(step.d)).orR
  io.ownsFlag := read.holding && read.held.op.is(Op.ISZERO) ||
    stages.map(step => step.valid && step.tests).orR
  io.ownsInput := read.holding && read.heldLoads
  io.busy := read.holding || stages.map(_.valid).orR
}
