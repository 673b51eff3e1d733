package sextic
package datapath

import spinal.core._, spinal.lib._

object Pass extends SpinalEnum {

  /** T = the sum of products; q = T p^-1 mod R; q p. */
  val product, quotient, reduction = newElement()
}

/** One cycle of the tiles: word i of x times word j of y, in column i + j. */
case class Step(c: Config) extends Bundle {
  val pass = Pass()
  val slot = c.slotIndex
  val i, j = c.wordIndex

  /** y has two lanes: it is a register, and not one of MULFP. */
  val byFp2 = Bool()
  val startsPass, startsColumn, endsColumn, endsPass = Bool()
}

case class Term(c: Config) extends Bundle {
  val a, b = c.register
}

case class Sum(c: Config) extends Bundle {
  val terms = Vec(Term(c), c.maxTerms)
  val lastTerm = c.termIndex
  val byFp = Bool()

  def anyTerm(test: Term => Bool): Bool =
    test(terms.head) || (1 until c.maxTerms).map(i => lastTerm >= i && test(terms(i))).orR
}

/** Shares the tiles between the passes of the multiplications in flight.
  *
  * A pass scans its columns from the lowest, with i rising in each, and is never interrupted. When
  * it ends, the oldest ready pass follows without a bubble. Passes of one kind run in order, so each
  * kind needs only a count of those ready and the slot of the next.
  *
  * Steps: product terms n^2, quotient n (n + 1) / 2, reduction n^2.
  */
case class PassScheduler(c: Config) extends Component {
  val io = new Bundle {
    val lastWord = in(c.wordIndex)
    val start = slave(Stream(Sum(c)))

    /** The slot that `start` gets. */
    val nextSlot = out(c.slotIndex)
    val step = master(Flow(Step(c)))
    val term = out(Term(c))

    /** The sum whose registers are being read. */
    val reading = master(Flow(Sum(c)))
  }

  val active = RegInit(False)
  val pass = Reg(Pass()) init Pass.product
  val slot = Reg(c.slotIndex)
  val sum = Reg(Sum(c))
  val i, j = Reg(c.wordIndex)
  val term = Reg(c.termIndex) init 0
  val startsPass, startsColumn = Reg(Bool())

  val endsPair = pass =/= Pass.product || term === sum.lastTerm
  val endsColumn = endsPair && (j === 0 || i === io.lastWord)
  val endsPass = endsPair && i === io.lastWord && (pass === Pass.quotient || j === io.lastWord)

  startsPass := False
  startsColumn := endsColumn
  when(active) {
    term := term + 1
    when(endsPair) {
      term := 0
      when(i === io.lastWord) {
        i := j + 1
        j := io.lastWord
      } elsewhen (j === 0) {
        i := 0
        j := i + 1
      } otherwise {
        i := i + 1
        j := j - 1
      }
    }
  }

  val free = !active || endsPass
  require(c.passLatency <= 12) // at n = 3, two terms take 18 steps, and the low columns 6 more

  class Kind(kind: Pass.E, ready: Bool, yields: Bool) extends Area {
    val nextSlot = Reg(c.slotIndex) init 0
    val starts = free && ready && !yields
    when(starts) {
      active := True
      pass := kind
      slot := nextSlot
      nextSlot := nextSlot + 1
    }
  }

  /** A pass needs only the low words of the one before, each passLatency steps after its column.
    *
    * With one term, it needs them at the pace at which they were made, so it may start that long
    * after the other did. More terms make them later, which from n = 3 on the high columns hide. At
    * n = 2, it waits for the end of the second column instead.
    */
  class Backlog(after: Pass.E) extends Area {
    private val runs = active && pass === after
    private val short = io.lastWord === 1
    val coming = Reg(Bits(c.passLatency - 2 bits)) init 0
    coming := (coming ## (runs && !short && startsPass)).resized
    when(runs && short && i === 1 && j === 0 && endsPair)(coming(2) := True)
    val arrives = coming.msb
    val leaves = Bool()
    val count = Reg(UInt(log2Up(c.slots + 1) bits)) init 0
    count := count + arrives.asUInt - leaves.asUInt
    val any = count =/= 0
  }

  when(free) {
    active := False
    i := 0
    j := 0
    startsPass := True
    startsColumn := True
    sum := io.start.payload
  }

  val quotients = new Backlog(after = Pass.product)
  val reductions = new Backlog(after = Pass.quotient)
  val reduction = new Kind(Pass.reduction, reductions.any, yields = False)
  val quotient = new Kind(Pass.quotient, quotients.any, yields = reductions.any)
  val product = new Kind(Pass.product, io.start.valid, yields = reductions.any || quotients.any)
  reductions.leaves := reduction.starts
  quotients.leaves := quotient.starts
  io.start.ready := product.starts
  io.nextSlot := product.nextSlot

  io.step.valid := active
  io.step.pass := pass
  io.step.slot := slot
  io.step.i := i
  io.step.j := j
  io.step.byFp2 := pass === Pass.product && !sum.byFp
  io.step.startsPass := startsPass
  io.step.startsColumn := startsColumn
  io.step.endsColumn := endsColumn
  io.step.endsPass := endsPass
  io.term := (if (c.maxTerms == 1) sum.terms.head else sum.terms(term))
  io.reading.valid := RegNextWhen(
    product.starts,
    free,
    False
  ) // its own register, for the interlocks
  io.reading.payload := sum
}
