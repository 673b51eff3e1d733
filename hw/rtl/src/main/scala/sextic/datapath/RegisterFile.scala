package sextic
package datapath

import spinal.core._, spinal.lib._

/** The Fp2 registers: a bank for each lane, at address {word, register}, with one write port.
  * Synthesis copies the banks for each read port.
  *
  * A value is n words of two's complement. Its sign is also kept apart, because the adder needs it
  * with the lowest word. It changes with the top word, so d may equal a or b. Only the
  * first `signedPorts` use it.
  */
case class RegisterFile(c: Config, readPorts: Int, signedPorts: Int) extends Component {
  val io = new Bundle {
    val reads = Vec(slave(ReadPort(c)), readPorts)
    val write = slave(Flow(WordWrite(c)))
    val lastWord = in(c.wordIndex)
    val damaged = out(Bool())
  }

  private val (wordParity, signParity) = (Parity(c.wordBits), Parity(2))
  val banks = Seq.fill(2)(BlockRam(wordParity.word, c.maxWords << log2Up(c.registers)))
  val signs = BlockRam(signParity.word, c.registers)
  // The adder's choice of k must not wait for a block RAM.
  if (signedPorts > 0) signs.addAttribute("ram_style", "distributed")

  for ((bank, lane) <- banks.zipWithIndex)
    bank.write(io.write.address.flat, wordParity.add(io.write.data(lane)), io.write.valid)
  signs.write(
    io.write.address.register,
    signParity.add(Cat(io.write.data.map(_.msb))),
    io.write.valid && io.write.address.word === io.lastWord
  )

  val ports = for ((port, i) <- io.reads.zipWithIndex) yield new Area {
    val used = RegNext(port.used, False)
    val words = banks.map(_.readSync(port.address.flat))
    val sign = signs.readSync(port.address.register)
    port.data := Vec(words.map(wordParity.strip))
    port.negative := signParity.strip(sign)
    val damaged = words.map(wordParity.fails(_, used)).orR ||
      (if (i < signedPorts) signParity.fails(sign, used) else False)
  }
  io.damaged := ports.map(_.damaged).orR
}
