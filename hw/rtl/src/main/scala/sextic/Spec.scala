// Generated from sw/host/sextic/accel by `python -m sextic.generate`. Do not edit.
package sextic

object Identity {
  val id = 0x53585443
  val major = 1
  val minor = 2
  val sumShift = 27
  val ticketStep = 0x9e3779b4L
}

object Regs {
  object ID extends Register(0x00, readable = true, writable = false)
  object VERSION extends Register(0x04, readable = true, writable = false) {
    val MINOR = field(0, 16)
    val MAJOR = field(16, 16)
  }
  object DATAPATH extends Register(0x08, readable = true, writable = false) {
    val WORD_BITS = field(0, 10)
    val MAX_WORDS = field(10, 6)
    val REGISTERS = field(16, 10)
    val MAX_TERMS = field(26, 4)
  }
  object MEMORY extends Register(0x0c, readable = true, writable = false) {
    val PROGRAM = field(0, 8)
    val QUEUE = field(8, 8)
    val INPUT = field(16, 8)
    val OUTPUT = field(24, 8)
  }
  object TIMING extends Register(0x10, readable = true, writable = false) {
    val ADD = field(0, 8)
    val MUL = field(8, 8)
    val PASS = field(16, 8)
  }
  object CONTROL extends Register(0x14, readable = false, writable = true) {
    val RESET = field(0, 1)
    val CHECKED = field(1, 1)
  }
  object STATUS extends Register(0x18, readable = true, writable = false) {
    val BUSY = field(0, 1)
    val ERROR = field(1, 1)
    val QUEUE_FREE = field(2, 10)
    val INPUT_FREE = field(12, 10)
    val OUTPUT_COUNT = field(22, 10)
  }
  object ERRORS extends Register(0x1c, readable = true, writable = true) {
    val ILLEGAL_INSTRUCTION = field(0, 1)
    val REGISTER_RANGE = field(1, 1)
    val PROGRAM_RANGE = field(2, 1)
    val BAD_SUM = field(3, 1)
    val QUEUE_OVERFLOW = field(4, 1)
    val INPUT_OVERFLOW = field(5, 1)
    val OUTPUT_UNDERFLOW = field(6, 1)
    val CONFIG_WHILE_BUSY = field(7, 1)
    val BAD_LENGTH = field(8, 1)
    val UNMAPPED_ACCESS = field(9, 1)
    val INTERRUPTED = field(10, 1)
    val BAD_CHECK = field(11, 1)
    val BAD_PARITY = field(12, 1)
  }
  object IRQ_ENABLE extends Register(0x20, readable = true, writable = true) {
    val DONE = field(0, 1)
    val ERROR = field(1, 1)
  }
  object IRQ_STATUS extends Register(0x24, readable = true, writable = true) {
    val DONE = field(0, 1)
    val ERROR = field(1, 1)
  }
  object TOKEN extends Register(0x28, readable = true, writable = true)
  object CYCLES extends Register(0x2c, readable = true, writable = true)
  object WORDS extends Register(0x30, readable = true, writable = true)
  object MODULUS extends Register(0x34, readable = false, writable = true)
  object INVERSE extends Register(0x38, readable = false, writable = true)
  object PROGRAM_ADDRESS extends Register(0x3c, readable = true, writable = true)
  object PROGRAM_DATA extends Register(0x40, readable = false, writable = true)
  object COMMAND extends Register(0x44, readable = false, writable = true)
  object INPUT extends Register(0x48, readable = false, writable = true)
  object OUTPUT extends Register(0x4c, readable = true, writable = false)
  object CHECK extends Register(0x50, readable = false, writable = true)
  object TICKET extends Register(0x54, readable = true, writable = false)
  val all = Seq[Register](
    ID,
    VERSION,
    DATAPATH,
    MEMORY,
    TIMING,
    CONTROL,
    STATUS,
    ERRORS,
    IRQ_ENABLE,
    IRQ_STATUS,
    TOKEN,
    CYCLES,
    WORDS,
    MODULUS,
    INVERSE,
    PROGRAM_ADDRESS,
    PROGRAM_DATA,
    COMMAND,
    INPUT,
    OUTPUT,
    CHECK,
    TICKET
  )
  val summed = Seq[Register](
    IRQ_ENABLE,
    WORDS,
    MODULUS,
    INVERSE,
    PROGRAM_ADDRESS,
    PROGRAM_DATA,
    COMMAND,
    INPUT,
    OUTPUT
  )
}

object Insn {
  val OP = Field(27, 5)
  val D = Field(18, 9)
  val A = Field(9, 9)
  val B = Field(0, 9)
  val ADDRESS = Field(15, 12)
  val LENGTH = Field(6, 9)
  val COUNT = Field(0, 6)
}

object Operand {
  val BASE = Field(7, 2)
  val OFFSET = Field(0, 7)
}

object Op {
  val MOV = Opcode(1, "adder", "da")
  val ADD = Opcode(2, "adder", "dab")
  val SUB = Opcode(3, "adder", "dab")
  val NEG = Opcode(4, "adder", "da")
  val CONJ = Opcode(5, "adder", "da")
  val MULXI = Opcode(6, "adder", "dab")
  val REAL = Opcode(7, "adder", "da")
  val IMAG = Opcode(8, "adder", "da")
  val SELECT = Opcode(9, "adder", "dab")
  val ISZERO = Opcode(10, "adder", "a")
  val LOAD = Opcode(11, "adder", "d")
  val STORE = Opcode(12, "adder", "a")
  val DIGIT = Opcode(13, "issue", "")
  val TEST = Opcode(14, "issue", "")
  val WIPE = Opcode(15, "adder", "d")
  val MAC = Opcode(16, "multiplier", "ab")
  val MUL = Opcode(17, "multiplier", "dab")
  val SQR = Opcode(18, "multiplier", "da")
  val MULFP = Opcode(19, "multiplier", "dab")
  val BIND = Opcode(24, "queue", "")
  val CALL = Opcode(25, "queue", "")
  val RUN = Opcode(26, "queue", "")
  val all = Seq[Opcode](
    MOV,
    ADD,
    SUB,
    NEG,
    CONJ,
    MULXI,
    REAL,
    IMAG,
    SELECT,
    ISZERO,
    LOAD,
    STORE,
    DIGIT,
    TEST,
    WIPE,
    MAC,
    MUL,
    SQR,
    MULFP,
    BIND,
    CALL,
    RUN
  )
}
