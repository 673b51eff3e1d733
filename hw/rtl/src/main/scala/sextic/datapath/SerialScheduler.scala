package sextic
package datapath

import spinal.core._, spinal.lib._

/** An adder instruction takes `signs` and `sum`, and a multiplication the three after them. */
object SerialPass extends SpinalEnum {
  val idle, signs, sum, product, quotient, reduction, done = newElement()
}

/** What a step adds to its column. Each column starts with `head`, which is never negated.
  *
  * {{{
  * signs, sum   head: a      second: +-b   correction: k p, or the input
  * product      head: 0      straight: (a0, a1) b0   cross: (-a1, a0) b1, for each pair and term
  * quotient     head: 0      byConstant: T p^-1, for each pair
  * reduction    head: T      byConstant: -q p, for each pair
  * }}}
  */
object Role extends SpinalEnum {
  val head, second, correction, straight, cross, byConstant = newElement()
}

/** One cycle of the tiles, in column `word`, or n + `word` if `upper`. A pair is words i and j. */
case class SerialStep(c: Config) extends Bundle {
  val pass = SerialPass()
  val role = Role()
  val upper = Bool()
  val word, i, j = c.wordIndex
  val term = c.termIndex
  val endsColumn = Bool()
}

/** Walks one instruction through its passes. A pass starts when the one before has been written.
  *
  * Steps: signs 3, sum 3 n, product 2 n + 2 terms n^2, quotient n + n (n + 1) / 2, reduction
  * 2 n + n^2.
  */
case class SerialScheduler(c: Config) extends Component {
  import Role._
  import SerialPass._

  val io = new Bundle {
    val lastWord = in(c.wordIndex)
    val lastTerm = in(c.termIndex)

    /** The first pass of an instruction, which is taken when the last has ended. */
    val work = slave(Stream(SerialPass()))
    val step = master(Stream(SerialStep(c)))

    /** No step is on its way to the registers. */
    val drained = in(Bool())
  }

  val pass = RegInit(idle)
  val role = RegInit(head)
  val upper, waits = RegInit(False)
  val word = Reg(c.wordIndex) init 0
  val term = Reg(c.termIndex) init 0
  val i, j = Reg(c.wordIndex)

  val isTop = word === io.lastWord
  val endsPair = role === byConstant || role === cross && term === io.lastTerm
  val endsColumn = role === correction || role === head && upper && isTop ||
    endsPair && (j === 0 || i === io.lastWord)
  val endsPass = pass === signs || isTop && (upper || pass === sum || pass === quotient)

  waits.clearWhen(io.drained)
  when(pass === idle && io.work.valid)(pass := io.work.payload)
  io.work.ready := pass === done && io.drained
  when(io.work.ready)(pass := idle)

  when(io.step.fire) {
    switch(role) {
      is(head) {
        role := Mux(pass === signs || pass === sum, second, byConstant)
        when(pass === product)(role := straight)
        i := Mux(upper, word + 1, U(0))
        j := Mux(upper, io.lastWord, word)
      }
      is(second)(role := correction)
      is(straight)(role := cross)
      is(cross) {
        role := straight
        term := term + 1
      }
    }
    when(endsPair) {
      term := 0
      i := i + 1
      j := j - 1
    }
    when(endsColumn) {
      role := head
      word := Mux(isTop || endsPass, U(0), word + 1)
      upper := (upper || isTop) && !endsPass
      when(endsPass) {
        pass := pass.mux(
          signs -> sum(),
          product -> quotient(),
          quotient -> reduction(),
          default -> done()
        )
        // The signs are used in the stage that finds them, so the sum can follow at once.
        waits := pass =/= signs
      }
    }
  }

  io.step.valid := pass =/= idle && pass =/= done && !waits
  io.step.pass := pass
  io.step.role := role
  io.step.upper := upper
  io.step.word := word
  io.step.i := i
  io.step.j := j
  io.step.term := term
  io.step.endsColumn := endsColumn
}
