// The kinds of constant in Spec.scala, and the bundles that pass between components.
package sextic

import spinal.core._
import spinal.lib._

case class Field(shift: Int, width: Int) {
  def of(word: Bits): UInt = word(shift, width bits).asUInt
  def isSet(word: Bits): Bool = word(shift)
}

object Field {

  /** A bus word with these fields, and zeros elsewhere. */
  def pack(values: (Field, Data)*): Bits = {
    val word = B(0, 32 bits)
    for ((field, value) <- values) {
      require(widthOf(value) <= field.width)
      word(field.shift, field.width bits) := value.asBits.resized
    }
    word
  }
}

class Register(val offset: Int, val readable: Boolean, val writable: Boolean) {

  /** The bits that belong to a field. */
  var mask = BigInt(0)

  protected def field(shift: Int, width: Int): Field = {
    mask |= ((BigInt(1) << width) - 1) << shift
    Field(shift, width)
  }
}

/** `registers` says which of the fields d, a and b name a register. */
case class Opcode(code: Int, unit: String, registers: String)

case class OpcodeBits() extends Bundle {
  val code = UInt(Insn.OP.width bits)

  def is(ops: Opcode*): Bool = ops.map(code === _.code).orR
  def where(test: Opcode => Boolean): Bool = is(Op.all.filter(test): _*)
}

case class Fetched() extends Bundle {
  val word = Bits(32 bits)
  val fromProgram = Bool()
}

/** A checked instruction with its bases applied. Where there is one source, b repeats a. */
case class Instruction(c: Config) extends Bundle {
  val op = OpcodeBits()
  val d, a, b = c.register
  val reads, writes = Bool()
  val forAdder, forMultiplier = Bool()
  val testMask, testValue = UInt(Insn.A.width bits)
}

case class WordAddress(c: Config) extends Bundle {
  val register = c.register
  val word = c.wordIndex

  def flat: UInt = word @@ register
}

/** One word of both lanes, and the signs of the whole values, a cycle after the address. */
case class ReadPort(c: Config) extends Bundle with IMasterSlave {
  val address = WordAddress(c)

  /** With the address: the word matters, so its parity is checked. */
  val used = Bool()
  val data = Vec(c.word, 2)
  val negative = Bits(2 bits)

  override def asMaster(): Unit = {
    out(address, used)
    in(data, negative)
  }
}

case class WordWrite(c: Config) extends Bundle {
  val address = WordAddress(c)
  val data = Vec(c.word, 2)
}

/** One word of a constant, in the same cycle as its index. */
case class ConstantPort(c: Config) extends Bundle with IMasterSlave {
  val index = c.wordIndex
  val used = Bool()
  val data = c.word

  override def asMaster(): Unit = {
    out(index, used)
    in(data)
  }
}

/** Asks a unit whether an instruction has to wait for the work that it holds. */
case class HazardPort(c: Config) extends Bundle with IMasterSlave {
  val instruction = Instruction(c)
  val conflict = Bool()

  override def asMaster(): Unit = {
    out(instruction)
    in(conflict)
  }

  /** Read after write, or write after write. */
  def uses(destination: UInt): Bool =
    instruction.reads && (instruction.a === destination || instruction.b === destination) ||
      overwrites(destination)

  def overwrites(register: UInt): Bool = instruction.writes && instruction.d === register
}

case class ProgramWrite(c: Config) extends Bundle {
  val address = UInt(log2Up(c.programDepth) bits)
  val word = Bits(32 bits)
}

case class BusRequest() extends Bundle {
  val write = Bool()
  val address = UInt(12 bits)
  val data = Bits(32 bits)
}

/** What every bus front end drives: at most one request in two cycles, answered in the next. */
case class RegisterBus() extends Bundle with IMasterSlave {
  val request = Flow(BusRequest())
  val readData = Bits(32 bits)
  val unmapped = Bool()

  override def asMaster(): Unit = {
    master(request)
    in(readData, unmapped)
  }
}

object BlockRam {

  /** A memory whose users ignore a read that meets a write, so synthesis need add no bypass. */
  def apply[T <: Data](word: HardType[T], depth: Int): Mem[T] =
    Mem(word, depth).addAttribute("no_rw_check")
}
