"""The instruction set. The RTL's constants, the C header and the reference page come from here."""

from dataclasses import dataclass
from enum import IntEnum

from sextic.accel.field import Field

OP = Field("OP", 27, 5, "opcode")
D = Field("D", 18, 9, "destination")
A = Field("A", 9, 9, "first source")
B = Field("B", 0, 9, "second source")
ADDRESS = Field("ADDRESS", 15, 12, "CALL, RUN: address of the routine or script")
LENGTH = Field("LENGTH", 6, 9, "CALL, RUN: number of instructions, less one")
COUNT = Field("COUNT", 0, 6, "CALL, RUN: number of runs, less one")
INSTRUCTION_FIELDS = (OP, D, A, B, ADDRESS, LENGTH, COUNT)

BASE = Field("BASE", 7, 2, "which base to add; base 0 is always 0")
OFFSET = Field("OFFSET", 0, 7, "register number, relative to that base")
OPERAND_FIELDS = (BASE, OFFSET)


class Op(IntEnum):
    MOV = 1
    ADD = 2
    SUB = 3
    NEG = 4
    CONJ = 5
    MULXI = 6
    REAL = 7
    IMAG = 8
    SELECT = 9
    ISZERO = 10
    LOAD = 11
    STORE = 12
    DIGIT = 13
    TEST = 14
    WIPE = 15
    MAC = 16
    MUL = 17
    SQR = 18
    MULFP = 19
    BIND = 24
    CALL = 25
    RUN = 26


@dataclass(frozen=True)
class Form:
    unit: str
    registers: str
    """Which of the fields d, a and b name a register."""
    doc: str


FORMS = {
    Op.MOV: Form("adder", "da", "d = a"),
    Op.ADD: Form("adder", "dab", "d = a + b"),
    Op.SUB: Form("adder", "dab", "d = a - b"),
    Op.NEG: Form("adder", "da", "d = -a"),
    Op.CONJ: Form("adder", "da", "d = (a0, -a1)"),
    Op.MULXI: Form(
        "adder", "dab", "d = a + i b. With a = k b, this multiplies b by the non-residue k + i"
    ),
    Op.REAL: Form("adder", "da", "d = (a0, 0)"),
    Op.IMAG: Form("adder", "da", "d = (a1, 0)"),
    Op.SELECT: Form("adder", "dab", "d = flag ? a : b. Both are always read"),
    Op.ISZERO: Form("adder", "a", "flag = (a == 0 in Fp2)"),
    Op.LOAD: Form(
        "adder", "d", "d = (the next number in INPUT, 0). It must be in [0, p). Waits for the data"
    ),
    Op.STORE: Form("adder", "a", "Appends a0, in [0, p), to OUTPUT. Waits for room"),
    Op.DIGIT: Form("issue", "", "digit = the next bus word in INPUT. Waits for it"),
    Op.TEST: Form("issue", "", "flag = (digit & A) == B, with the raw fields A and B"),
    Op.WIPE: Form("adder", "d", "Zeroes d and every register after it, the flag and the digit"),
    Op.MAC: Form("multiplier", "ab", "Adds the term a b to the sum that comes next"),
    Op.MUL: Form("multiplier", "dab", "d = (open terms + a b) / R"),
    Op.SQR: Form("multiplier", "da", "d = (open terms + a a) / R"),
    Op.MULFP: Form(
        "multiplier", "dab", "d = (open terms + a b) / R, where every term takes only b0 of its b"
    ),
    Op.BIND: Form("queue", "", "Sets bases 1, 2 and 3 to the raw fields D, A and B"),
    Op.CALL: Form("queue", "", "Runs LENGTH + 1 instructions from ADDRESS, COUNT + 1 times"),
    Op.RUN: Form("queue", "", "The same for a script, whose words act as if they were queued"),
}


def operand(offset: int, base: int = 0) -> int:
    return BASE.put(base) | OFFSET.put(offset)


def encode(op: Op, d: int = 0, a: int = 0, b: int = 0) -> int:
    return OP.put(op) | D.put(d) | A.put(a) | B.put(b)


def call(address: int, length: int, count: int = 1, op: Op = Op.CALL) -> int:
    return OP.put(op) | ADDRESS.put(address) | LENGTH.put(length - 1) | COUNT.put(count - 1)
