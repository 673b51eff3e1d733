"""Thumb-2 text, with a pool of free registers and the cheapest way to move words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

REGISTERS = [f"r{k}" for k in range(13)] + ["lr"]
LOW = REGISTERS[:8]  # which 16-bit instructions reach

# What even a small build runs from RAM.
HOT = ("mul", "mac", "reduce", "fp_dot", "fp_mul")

# Word offsets from a modulus pointer, which points at p. sextic.generate.bounds fills the table.
MINUS_INVERSE, RECIPROCAL_DOWN, SHIFT, RECIPROCAL_UP = -4, -3, -2, -1
P, MINUS_P, TWICE_P = 0, 1, 2  # in units of n words


class At(NamedTuple):
    """A word address: `base` register plus `word` words."""

    base: str
    word: int = 0

    def plus(self, words: int) -> "At":
        return At(self.base, self.word + words)

    def __str__(self) -> str:
        return f"[{self.base}, #{4 * self.word}]"


def chunks(length: int, size: int) -> Iterator[range]:
    return (range(start, min(start + size, length)) for start in range(0, length, size))


class Assembler:
    def __init__(self, n: int, looped: bool = False) -> None:
        """`looped` code has loops and subroutines, to stay in a small cache."""
        self.n, self.looped = n, looped
        self._lines: list[str] = []
        self._free: list[str] = []

    def text(self) -> str:
        return "\n".join(self._lines)

    def __call__(self, mnemonic: str, *operands: object) -> None:
        words = (f"#{x}" if isinstance(x, int) else str(x) for x in operands)
        self._lines.append(f"    {mnemonic} {', '.join(words)}")

    def directive(self, text: str) -> None:
        self._lines.append(text)

    def label(self, name: str) -> None:
        self._lines.append(f"{name}:")

    def symbol(self, name: str) -> str:
        return f"sx_{name}_{self.n}"

    @contextmanager
    def function(self, name: str, public: bool) -> Iterator[None]:
        symbol = self.symbol(name)
        self._lines.append("")
        if public:
            self(".global", symbol)
        self("kernel", symbol, str(int(name in HOT)))
        yield
        self(".size", symbol, f". - {symbol}")

    def reserve(self, *busy: str) -> None:
        """Starts afresh, with every other register free."""
        self._free = [r for r in REGISTERS if r not in busy]

    def take(self, count: int, high: bool = False) -> list[str]:
        """Free registers, in the ascending order that LDM needs. `high` spares r0 to r7."""
        if count > len(self._free):
            raise OverflowError("out of registers")
        self._free.sort(key=REGISTERS.index)
        taken = self._free[-count:] if high else self._free[:count]
        self._free = [r for r in self._free if r not in taken]
        return taken

    def release(self, *registers: str) -> None:
        self._free += registers

    def clear(self, register: str) -> None:
        """Either form keeps the carry, which may be pending."""
        self("movs" if register in LOW else "mov", register, 0)

    def zeros(self, count: int, high: bool = False) -> list[str]:
        registers = self.take(count, high)
        for r in registers:
            self.clear(r)
        return registers

    def load_into(self, at: At, registers: Sequence[str]) -> None:
        if at.word == 0 and len(registers) > 2:
            self("ldm", at.base, listing(registers))
            return
        for pair in chunks(len(registers), 2):
            names = registers[pair.start : pair.stop]
            self("ldrd" if len(names) == 2 else "ldr", *names, at.plus(pair.start))

    def load(self, at: At, count: int, high: bool = False) -> list[str]:
        registers = self.take(count, high)
        self.load_into(at, registers)
        return registers

    def _move(self, single: str, multiple: str, pointer: str, registers: Sequence[str]) -> None:
        if len(registers) == 1:
            self(single, registers[0], f"[{pointer}]", 4)
        else:
            self(multiple, f"{pointer}!", listing(registers))

    def stream_into(self, pointer: str, registers: Sequence[str]) -> None:
        """Loads the registers and advances the pointer past their words."""
        self._move("ldr", "ldm", pointer, registers)

    def stream(self, pointer: str, count: int) -> list[str]:
        registers = self.take(count)
        self.stream_into(pointer, registers)
        return registers

    def spill(self, pointer: str, registers: Sequence[str]) -> None:
        """Stores the registers and advances the pointer, with the fewest fetches."""
        self._move("str", "stm", pointer, registers)

    def store(self, at: At, registers: Sequence[str]) -> None:
        """Stores and frees the registers. N single stores are a cycle quicker than one STM."""
        for k, r in enumerate(registers):
            self("str", r, at.plus(k))
        self.release(*registers)

    def point(self, register: str, at: At) -> None:
        if at.word:
            self("add" if at.word > 0 else "sub", register, at.base, 4 * abs(at.word))
        elif register != at.base:
            self("mov", register, at.base)

    def chain(self, op: str, x: Sequence[str], y: Sequence[str], first: bool) -> None:
        """x += y or x -= y through the carry flag, and frees y."""
        carrying = {"add": "adcs", "sub": "sbcs"}[op]
        for k, (a, b) in enumerate(zip(x, y, strict=True)):
            self(f"{op}s" if first and k == 0 else carrying, a, a, b)
        self.release(*y)


def listing(registers: Sequence[str]) -> str:
    return "{" + ", ".join(registers) + "}"
