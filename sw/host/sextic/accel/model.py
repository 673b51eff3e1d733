"""A bit-exact model of the instruction set: one instruction at a time, with no timing.

Registers hold the same signed representatives in [-p, p) as the RTL's.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from sextic.accel import isa
from sextic.accel.field import Field
from sextic.accel.isa import Op
from sextic.accel.registers import Error

Element = tuple[int, int]


@dataclass(frozen=True)
class Shape:
    """What DATAPATH and MEMORY report."""

    word_bits: int
    max_words: int
    registers: int
    max_terms: int
    program_depth: int


class Fault(Exception):
    """The accelerator would halt."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.name)
        self.error = error


class Model:
    def __init__(self, shape: Shape, words: int, modulus: int) -> None:
        if not 2 <= words <= shape.max_words:
            raise Fault(Error.BAD_LENGTH)
        self.shape = shape
        self.modulus = modulus
        self.bits = words * shape.word_bits
        self.radix = 1 << self.bits
        if modulus % 2 == 0 or not 0 < 4 * modulus < self.radix:
            raise ValueError("the modulus must be odd and below R / 4")
        self.inverse = pow(modulus, -1, self.radix)
        self.registers: dict[int, Element] = {}
        """Only those that have been written: to read another is a KeyError."""
        self.program = [0] * shape.program_depth
        self.input: deque[int] = deque()
        self.output: list[int] = []
        self.flag = False
        self.digit = 0
        self.bases = (0, 0, 0, 0)
        self._terms: list[tuple[Element, Element]] = []

    def bus_words(self, number: int) -> list[int]:
        return [number >> shift & 0xFFFFFFFF for shift in range(0, self.bits, 32)]

    def run(self, commands: Iterable[int]) -> None:
        """Runs words from the command queue. Their input must be there already."""
        for queued in commands:
            for word in self._expanded(queued, Op.RUN):
                for instruction in self._expanded(word, Op.CALL):
                    self._execute(instruction, from_program=isa.OP.get(word) == Op.CALL)

    def _expanded(self, word: int, op: Op) -> list[int]:
        if isa.OP.get(word) != op or not self.program:
            return [word]
        start = isa.ADDRESS.get(word)
        end = start + isa.LENGTH.get(word) + 1
        if end > len(self.program):
            raise Fault(Error.PROGRAM_RANGE)
        return self.program[start:end] * (isa.COUNT.get(word) + 1)

    def _execute(self, word: int, from_program: bool) -> None:
        code = isa.OP.get(word)
        misplaced = code in (Op.CALL, Op.RUN) or (from_program and code == Op.BIND)
        if code not in isa.FORMS or misplaced:
            raise Fault(Error.ILLEGAL_INSTRUCTION)
        op = Op(code)
        form = isa.FORMS[op]
        fields = {"d": isa.D, "a": isa.A, "b": isa.B}
        numbers = {name: self._register(word, fields[name]) for name in form.registers}
        if self._terms and form.unit != "multiplier":
            raise Fault(Error.BAD_SUM)
        a = self.registers[numbers["a"]] if "a" in numbers else (0, 0)
        b = self.registers[numbers["b"]] if "b" in numbers else a
        if op is Op.WIPE:
            self.registers |= dict.fromkeys(range(numbers["d"], self.shape.registers), (0, 0))
            self.flag, self.digit = False, 0
        elif "d" in numbers:
            self.registers[numbers["d"]] = self._result(op, a, b)
        else:
            self._effect(op, word, a, b)

    def _register(self, word: int, field: Field) -> int:
        operand = field.get(word)
        number = self.bases[isa.BASE.get(operand)] + isa.OFFSET.get(operand)
        if number >= self.shape.registers:
            raise Fault(Error.REGISTER_RANGE)
        return number

    def _result(self, op: Op, a: Element, b: Element) -> Element:
        match op:
            case Op.MOV:
                return a
            case Op.ADD:
                return self._add(a[0], b[0]), self._add(a[1], b[1])
            case Op.SUB:
                return self._subtract(a[0], b[0]), self._subtract(a[1], b[1])
            case Op.NEG:
                return self._subtract(0, a[0]), self._subtract(0, a[1])
            case Op.CONJ:
                return a[0], self._subtract(0, a[1])
            case Op.MULXI:
                return self._subtract(a[0], b[1]), self._add(a[1], b[0])
            case Op.REAL:
                return a[0], 0
            case Op.IMAG:
                return a[1], 0
            case Op.SELECT:
                return a if self.flag else b
            case Op.LOAD:
                number = sum(self.input.popleft() << shift for shift in range(0, self.bits, 32))
                return _signed(number, self.bits), 0
            case _:
                terms, self._terms = [*self._terms, (a, b)], []
                if op is Op.MULFP:
                    terms = [(x, (y[0], 0)) for x, y in terms]
                return (
                    self._reduce(sum(x[0] * y[0] - x[1] * y[1] for x, y in terms)),
                    self._reduce(sum(x[1] * y[0] + x[0] * y[1] for x, y in terms)),
                )

    def _effect(self, op: Op, word: int, a: Element, b: Element) -> None:
        match op:
            case Op.ISZERO:
                self.flag = self._canonical(a[0]) == self._canonical(a[1]) == 0
            case Op.STORE:
                self.output += self.bus_words(self._canonical(a[0]))
            case Op.DIGIT:
                self.digit = self.input.popleft()
            case Op.TEST:
                self.flag = self.digit & isa.A.get(word) == isa.B.get(word)
            case Op.BIND:
                self.bases = (0, isa.D.get(word), isa.A.get(word), isa.B.get(word))
            case Op.MAC:
                if len(self._terms) == self.shape.max_terms - 1:
                    raise Fault(Error.BAD_SUM)
                self._terms.append((a, b))

    def _add(self, x: int, y: int) -> int:
        return self._corrected(x + y, x < 0, y < 0)

    def _subtract(self, x: int, y: int) -> int:
        return self._corrected(x - y, x < 0, y >= 0)

    def _corrected(self, total: int, first_below: bool, second_below: bool) -> int:
        if first_below == second_below:
            total += self.modulus if first_below else -self.modulus
        return _signed(total, self.bits)

    def _canonical(self, x: int) -> int:
        return x + self.modulus if x < 0 else x

    def _reduce(self, total: int) -> int:
        """total / R mod p, in (-p, p) if |total| < p R."""
        total = _signed(total, 2 * self.bits)
        quotient = total * self.inverse % self.radix - (self.radix if total < 0 else 0)
        return _signed((total - quotient * self.modulus) >> self.bits, self.bits)


def _signed(value: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half
