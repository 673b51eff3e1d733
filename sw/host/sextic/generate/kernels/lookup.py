"""Reading one entry of a table by reading all of them."""

from sextic.generate.kernels.assembler import Assembler, At, chunks


def lookup(asm: Assembler) -> None:
    """sx_lookup of field.h. Each word is the sum, over the entries, of word times bit."""
    result, table, remaining, choice = (At("sp", k) for k in range(4))
    with asm.function("lookup", public=True):
        asm("mov", "r12", 1)  # choice = 2^index + 2^entries
        asm("lsl", "r3", "r12", "r3")
        asm("push", "{r0-r11, lr}")
        asm("ldr", "r4", At("sp", 13))
        asm("lsl", "r12", "r12", "r4")
        asm("orr", "r3", "r3", "r12")
        asm("str", "r3", choice)
        asm.label("1")
        for words in chunks(asm.n, 8):
            asm.reserve("r2")
            (entry,), (bits,), (bit,) = asm.load(table, 1), asm.load(choice, 1), asm.take(1)
            sums = asm.zeros(len(words))
            asm.label("2")
            asm("and", bit, bits, 1)
            for pair in chunks(len(words), 2):
                loaded = asm.load(At(entry, words.start + pair.start), len(pair))
                for j, word in zip(pair, loaded, strict=True):
                    asm("mla", sums[j], word, bit, sums[j])
                asm.release(*loaded)
            asm("add", entry, entry, "r2")
            asm("lsr", bits, bits, 1)
            asm("cmp", bits, 1)  # only the bit that marks the end is left
            asm("bne", "2b")
            asm("ldr", entry, result)
            asm.store(At(entry, words.start), sums)
        asm("ldrd", "r0", "r1", result)
        asm("ldr", "r3", remaining)
        for pointer in ("r0", "r1"):
            asm.point(pointer, At(pointer, asm.n))
        asm("strd", "r0", "r1", result)
        asm("subs", "r3", "r3", 4 * asm.n)
        asm("str", "r3", remaining)
        asm("bne", "1b")
        asm("mov", "r0", "sp")  # how deep it went
        asm("add", "sp", "sp", 16)
        asm("pop", "{r4-r11, pc}")
