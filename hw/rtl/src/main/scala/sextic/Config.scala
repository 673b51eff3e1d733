package sextic

import spinal.core._

/** Everything that is fixed at elaboration. The modulus and its length n are set at run time.
  *
  * @param wordBits  width of the adders and of each side of the multiplier's tiles
  * @param maxWords  largest n
  * @param maxTerms  most products in one sum
  * @param programDepth 0 for no program memory, and no sequencer
  * @param limbBits  two bits less than one side of a DSP
  * @param slots     multiplications in flight
  * @param serial    SerialDatapath instead of Datapath
  */
case class Config(
    wordBits: Int,
    maxWords: Int,
    registers: Int = 128,
    maxTerms: Int = 3,
    programDepth: Int = 4096,
    queueDepth: Int = 512,
    inputDepth: Int = 512,
    outputDepth: Int = 512,
    limbBits: Int = 16,
    slots: Int = 4,
    serial: Boolean = false
) {
  require((wordBits % 32 == 0 || wordBits < 32) && isPow2(wordBits)) // below 32: proofs
  require(maxWords >= 2 && maxTerms >= 1 && registers >= 2 && registers <= (1 << Insn.D.width))
  require(programDepth == 0 || isPow2(programDepth))
  require(Seq(queueDepth, inputDepth, outputDepth, slots).forall(isPow2(_)))
  require(programDepth <= (1 << Insn.ADDRESS.width) && slots >= 2)
  require(Seq(queueDepth, inputDepth, outputDepth).max < (1 << Regs.STATUS.QUEUE_FREE.width))

  require(!serial || wordBits == 32)
  require(!serial || registers + Config.scratchRegisters <= (1 << log2Up(registers)))

  val hasProgram = programDepth > 0

  /** Bus words in a datapath word. */
  val beats = wordBits / 32
  val limbs = wordBits / limbBits
  require(limbs >= 2 && isPow2(limbs))

  /** A product leaves the tiles in digits of two limbs. This many make a word. */
  val digits = limbs / 2
  val digitBits = 2 * limbBits

  /** Through Fp2Tile: its operands, differences of limbs, the DSPs, columns, lanes. */
  val tileLatency = 5

  /** From a step to the word of the column that it completes: RAM, tiles, accumulator. */
  val stepLatency = 2 + tileLatency + 2

  /** From the step that completes a word to the first that can use it. A word is written to its
    * buffer at stepLatency and can be read a cycle later, and a step reads it in its third cycle.
    */
  val passLatency = stepLatency - 1

  /** From an adder's read to its write: RAM, operands, sum. */
  val addLatency = 3

  /** Beyond the passes: gather, start, the last step, top word, subtraction. */
  val mulLatency = stepLatency + 4

  def word = Bits(wordBits bits)
  def signedWord = SInt(wordBits + 1 bits)
  def operand = SInt(wordBits + 2 bits)
  def product = Vec(SInt(digitBits + limbBits + log2Up(limbs) + 6 bits), 2 * digits)
  def wordIndex = UInt(log2Up(maxWords) bits)
  def beatIndex = UInt(log2Up(beats).max(1) bits)
  def termIndex = UInt(log2Up(maxTerms).max(1) bits)
  def slotIndex = UInt(log2Up(slots) bits)
  def register = UInt(log2Up(registers) bits)
}

object Config {

  /** What SerialDatapath keeps for itself in the register file. */
  val scratchRegisters = 3

  val profiles = Map(
    "large" -> Config(wordBits = 128, maxWords = 5),
    "medium" -> Config(wordBits = 64, maxWords = 6),
    "small" -> Config(
      wordBits = 32,
      maxWords = 8,
      registers = 128 - scratchRegisters,
      programDepth = 0,
      inputDepth = 4,
      outputDepth = 4,
      serial = true
    ),
    // The narrow profiles also vary every other parameter, so that the benches cover them.
    "narrow64" -> Config(
      wordBits = 64,
      maxWords = 6,
      registers = 64,
      maxTerms = 2,
      programDepth = 1024,
      queueDepth = 32,
      inputDepth = 32,
      outputDepth = 16,
      slots = 2
    ),
    "narrow32" -> Config(
      wordBits = 32,
      maxWords = 8,
      registers = 48,
      maxTerms = 4,
      programDepth = 256,
      queueDepth = 8,
      inputDepth = 16,
      outputDepth = 8
    )
  )
}
