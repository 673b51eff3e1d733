package sextic
package datapath

import spinal.core._, spinal.lib._

/** A word in the upper half of T or of q p. */
case class HighWord(c: Config) extends Bundle {
  val ofProduct = Bool()
  val slot = c.slotIndex
  val index = c.wordIndex
  val isTop = Bool()
}

/** Montgomery sums of Fp2 products, in two lanes.
  *
  * {{{
  * T = sum of (a0 b0 - a1 b1) in lane 0, and of (a1 b0 + a0 b1) in lane 1
  * q = T p^-1 mod R, less R if T < 0
  * d = (T - q p) / R = T_high - (q p)_high
  * }}}
  * T and q p have the same sign and the same low half, so |T| < p R gives -p < d < p. With operands
  * in [-p, p), that holds when 2 terms p <= R.
  *
  * Nothing stalls after the scheduler. Columns below n go to a low buffer that later passes read.
  * The others, and the top word a cycle behind them, are kept (T) or subtracted and written (q p).
  */
case class Multiplier(c: Config) extends Component {
  val io = new Bundle {
    val lastWord = in(c.wordIndex)
    val issue = slave(Stream(Instruction(c)))
    val hazard = slave(HazardPort(c))
    val a, b = master(ReadPort(c))
    val modulus, inverse = master(ConstantPort(c))
    val write = master(Flow(WordWrite(c)))

    /** `write` will be valid in addLatency cycles. */
    val reservesWrite = out(Bool())
    val busy, damaged = out(Bool())
  }

  private def delayed[T <: Data](flow: Flow[T], cycles: Int): Flow[T] =
    (0 until cycles).foldLeft(flow)((earlier, _) => earlier.stage())

  val scheduler = PassScheduler(c)
  scheduler.io.lastWord := io.lastWord

  /** The sum being gathered, which then waits here for a slot and the tiles. */
  val waiting = new Area {
    val sum = Reg(Sum(c))
    val d = Reg(c.register)
    val nextTerm = Reg(c.termIndex) init 0
    val closed = RegInit(False)

    io.issue.ready := !closed
    // Whatever is offered is captured, and counts only once it is valid: a shorter enable path.
    when(!closed) {
      for ((term, i) <- sum.terms.zipWithIndex) when(nextTerm === i) {
        term.a := io.issue.a
        term.b := io.issue.b
      }
      sum.lastTerm := nextTerm
      sum.byFp := io.issue.op.is(Op.MULFP)
      d := io.issue.d
    }
    when(io.issue.fire) {
      closed := io.issue.writes
      nextTerm := Mux(io.issue.writes, U(0), nextTerm + 1)
    }
  }

  val slots = Vec(Reg(Flow(c.register)), c.slots)
  slots.foreach(_.valid.init(False))

  scheduler.io.start.valid := waiting.closed && !slots(scheduler.io.nextSlot).valid
  scheduler.io.start.payload := waiting.sum
  when(scheduler.io.start.fire) {
    waiting.closed := False
    slots(scheduler.io.nextSlot).push(waiting.d)
  }

  val step = scheduler.io.step
  val reading = delayed(step, 1)
  val selecting = delayed(reading, 1)
  val accumulating = delayed(selecting, c.tileLatency)
  val finished = delayed(accumulating, 2)

  io.a.address.register := scheduler.io.term.a
  io.a.address.word := step.i
  io.b.address.register := scheduler.io.term.b
  io.b.address.word := step.j
  for (port <- Seq(io.a, io.b)) port.used := step.valid && step.pass === Pass.product
  io.modulus.index := reading.j
  io.inverse.index := reading.j
  io.modulus.used := reading.valid && reading.pass === Pass.reduction
  io.inverse.used := reading.valid && reading.pass === Pass.quotient

  val high = new Area {
    // Known at the step, so that the write port can be reserved in time.
    val early = Flow(HighWord(c))
    val topFollows = RegNext(step.valid && step.endsPass && step.pass =/= Pass.quotient) init False
    early.valid := step.valid && step.endsColumn && step.j =/= 0 || topFollows
    early.isTop := topFollows
    early.ofProduct := Mux(topFollows, reading.pass, step.pass) === Pass.product
    early.slot := Mux(topFollows, reading.slot, step.slot)
    early.index := Mux(topFollows, io.lastWord, step.j - 1)

    val reserving = delayed(early, c.stepLatency + 1 - c.addLatency)
    val fetching = delayed(reserving, c.addLatency - 3)
    val resolving = delayed(fetching, 1)
    val present = delayed(resolving, 1)
    val writing = delayed(present, 1)
  }

  // A block RAM takes half of a cycle, so its words go straight to registers. Unused ones are
  // cleared, since they may never have been written.
  private def operand(word: Bits, isTop: Bool, used: Bool): SInt =
    RegNext(Mux(used, (isTop && word.msb) ## word, B(0)).asSInt)
  private val readsRegisters = RegNext(step.valid && step.pass === Pass.product)
  private val xIsTop = RegNext(step.i === io.lastWord)
  private val yIsTop = RegNext(step.j === io.lastWord)
  private val reduces = RegNext(step.pass === Pass.reduction)

  val tile = Fp2Tile(c)
  tile.io.x := Vec(io.a.data.map(operand(_, xIsTop, readsRegisters)))
  tile.io.y(0) := operand(io.b.data(0), yIsTop, readsRegisters)
  tile.io.y(1) := operand(io.b.data(1), yIsTop, RegNext(step.valid && step.byFp2))
  tile.io.otherY := RegNext(Mux(reduces, io.modulus.data, io.inverse.data)).asUInt.intoSInt
  tile.io.takesOther := RegNext(reading.valid && !readsRegisters)
  val readsQuotient = RegNext(reduces)

  private val parity = Parity(c.wordBits)
  val lanes = for (lane <- 0 until 2) yield new Area {
    val lowWords = Mem(parity.word, 2 * c.slots * c.maxWords)
    val highWords = BlockRam(parity.word, c.slots * c.maxWords)
    val negative = Reg(Bits(c.slots bits))

    val low = lowWords.readAsync(selecting.i @@ selecting.slot @@ readsQuotient)
    val lowSign = RegNext(xIsTop) && readsQuotient && negative(selecting.slot)
    tile.io.otherX(lane) := (lowSign ## parity.strip(low)).asSInt

    val accumulator = Accumulator(c)
    accumulator.io.product := tile.io.products(lane)
    accumulator.io.startsPass := accumulating.startsPass
    accumulator.io.startsColumn := accumulating.startsColumn

    lowWords.write(
      finished.i @@ finished.slot @@ (finished.pass === Pass.quotient),
      parity.add(accumulator.io.column),
      finished.valid && finished.endsColumn && finished.j === 0 && finished.pass =/= Pass.reduction
    )

    accumulator.io.takesTop := high.resolving.isTop
    val highWord = accumulator.io.high
    val keeps = high.present.valid && high.present.ofProduct
    highWords.write(high.present.index @@ high.present.slot, parity.add(highWord), keeps)
    when(keeps)(negative(high.present.slot) := highWord.msb)

    val kept = highWords.readSync(high.fetching.index @@ high.fetching.slot)
    val noBorrow = RegInit(True)
    val difference = CarryChain(RegNext(parity.strip(kept)), ~highWord, noBorrow)
    val subtracts = high.present.valid && !high.present.ofProduct
    when(subtracts)(noBorrow := difference.msb || high.present.isTop)
    io.write.data(lane) := RegNext(difference.resize(c.wordBits))

    val damaged = parity.fails(low, tile.io.takesOther) ||
      parity.fails(kept, high.resolving.valid && !high.resolving.ofProduct)
  }
  io.damaged := lanes.map(_.damaged).orR

  io.reservesWrite := high.reserving.valid && !high.reserving.ofProduct
  io.write.valid := RegNext(high.present.valid && !high.present.ofProduct) init False
  io.write.address.register := RegNext(slots(high.present.slot).payload)
  io.write.address.word := high.writing.index
  when(io.write.valid && high.writing.isTop)(slots(high.writing.slot).valid := False)

  // Product passes run in order and write nothing, so only the adder can overtake a read.
  private def isOverwritten(sum: Sum) =
    sum.anyTerm(term => io.hazard.overwrites(term.a) || io.hazard.overwrites(term.b))
  val overtakesRead = waiting.closed && isOverwritten(waiting.sum) ||
    scheduler.io.reading.valid && isOverwritten(scheduler.io.reading.payload)
  io.hazard.conflict := io.hazard.instruction.forAdder && overtakesRead ||
    waiting.closed && io.hazard.uses(waiting.d) ||
    slots.map(slot => slot.valid && io.hazard.uses(slot.payload)).orR
  io.busy := waiting.closed || slots.map(_.valid).orR
}
