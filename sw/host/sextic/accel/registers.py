"""The register map. The RTL's constants, the C header and the reference page come from here."""

from dataclasses import dataclass
from enum import IntFlag
from typing import Literal

from sextic.accel.field import Field

ID_VALUE = int.from_bytes(b"SXTC", "big")
VERSION_MAJOR = 1
VERSION_MINOR = 2

# With this shift, the checksum's step is linear with period 2^32 - 1: a CRC in two instructions.
SUM_SHIFT = 27
# 2^32 / the golden ratio, down to an odd multiple of 4: many bits change, and never the low two.
TICKET_STEP = 0x9E3779B4


class Error(IntFlag):
    ILLEGAL_INSTRUCTION = 1 << 0
    REGISTER_RANGE = 1 << 1
    PROGRAM_RANGE = 1 << 2
    BAD_SUM = 1 << 3
    QUEUE_OVERFLOW = 1 << 4
    INPUT_OVERFLOW = 1 << 5
    OUTPUT_UNDERFLOW = 1 << 6
    CONFIG_WHILE_BUSY = 1 << 7
    BAD_LENGTH = 1 << 8
    UNMAPPED_ACCESS = 1 << 9
    INTERRUPTED = 1 << 10
    BAD_CHECK = 1 << 11
    BAD_PARITY = 1 << 12


_ERROR_DOCS = {
    Error.ILLEGAL_INSTRUCTION: "An unassigned opcode, BIND or CALL in a routine, RUN in a "
    "routine or a script, or CALL or RUN where there is no program memory",
    Error.REGISTER_RANGE: "An operand's offset plus its base is not a register",
    Error.PROGRAM_RANGE: "A CALL, RUN, PROGRAM_ADDRESS or PROGRAM_DATA goes past program memory",
    Error.BAD_SUM: "A sum has too many terms, or a MAC is not followed by MAC, MUL, SQR or MULFP",
    Error.QUEUE_OVERFLOW: "COMMAND was written while the queue was full",
    Error.INPUT_OVERFLOW: "INPUT was written while full",
    Error.OUTPUT_UNDERFLOW: "OUTPUT was read while empty",
    Error.CONFIG_WHILE_BUSY: "WORDS, MODULUS or INVERSE was written while busy",
    Error.BAD_LENGTH: "WORDS is out of range, or MODULUS or INVERSE got more than one number",
    Error.UNMAPPED_ACCESS: "No register at that address takes that kind of access",
    Error.INTERRUPTED: "The last reset, of either kind, came while busy. This alone halts nothing",
    Error.BAD_CHECK: "CHECK was written with the wrong word, while busy, or with the checks off",
    Error.BAD_PARITY: "With the checks on, a damaged word was read from a memory",
}


@dataclass(frozen=True)
class Register:
    name: str
    offset: int
    access: str
    """One of r, w and rw."""
    doc: str
    fields: tuple[Field, ...] = ()
    while_busy: str = "allowed"
    summed: bool = False
    """Whether the checksum takes what is written to it, or what is read if it is read-only."""
    reset: int | None = None
    """What it reads after power-on, if that is the same on every profile."""
    volatile: bool = False
    """Whether it can change with no write to it."""
    effect: Literal["ones clear", "a write clears", "a read takes"] | None = None

    def __getitem__(self, name: str) -> Field:
        return {field.name: field for field in self.fields}[name]


_REFUSED = "a write is refused: CONFIG_WHILE_BUSY"
_INTERRUPTS = (
    Field("DONE", 0, 1, "BUSY fell because all work retired"),
    Field("ERROR", 1, 1, "An error occurred"),
)

ID = Register("ID", 0x00, "r", f'Always 0x{ID_VALUE:08x}, "SXTC".', reset=ID_VALUE)
VERSION = Register(
    "VERSION",
    0x04,
    "r",
    f"The version of this interface, {VERSION_MAJOR}.{VERSION_MINOR}.",
    (
        Field("MINOR", 0, 16, "Grows with compatible additions"),
        Field("MAJOR", 16, 16, "A driver needs the one that it was written for"),
    ),
    reset=VERSION_MAJOR << 16 | VERSION_MINOR,
)
DATAPATH = Register(
    "DATAPATH",
    0x08,
    "r",
    "The size of the datapath.",
    (
        Field("WORD_BITS", 0, 10, "Bits in a datapath word, a multiple of 32"),
        Field("MAX_WORDS", 10, 6, "The largest value of WORDS"),
        Field("REGISTERS", 16, 10, "Number of Fp2 registers"),
        Field("MAX_TERMS", 26, 4, "Most products in one sum"),
    ),
)
MEMORY = Register(
    "MEMORY",
    0x0C,
    "r",
    "The size of each memory in bus words, as a power of two.",
    (
        Field("PROGRAM", 0, 8, "Program memory, or 0 if there is none"),
        Field("QUEUE", 8, 8, "Command queue"),
        Field("INPUT", 16, 8, "Input queue"),
        Field("OUTPUT", 24, 8, "Output queue"),
    ),
)
TIMING = Register(
    "TIMING",
    0x10,
    "r",
    "Latencies in cycles, from an instruction's issue to that of one which reads its result. "
    "It reads 0 where instructions never overlap.",
    (
        Field("ADD", 0, 8, "An adder instruction takes n + ADD"),
        Field("MUL", 8, 8, "A lone multiplication takes MUL more than its three passes"),
        Field("PASS", 16, 8, "Least time from the start of one of its passes to the next"),
    ),
)
CONTROL = Register(
    "CONTROL",
    0x14,
    "w",
    "Commands that act at once.",
    (
        Field(
            "RESET",
            0,
            1,
            "Abandons all work, empties the three queues, and clears STATUS.ERROR, ERRORS, "
            "IRQ_STATUS, TOKEN, the flag, the digit and the bases. Everything else is kept, "
            "except that the destinations of abandoned instructions are undefined. If there was "
            "work, it then sets ERRORS.INTERRUPTED",
        ),
        Field("CHECKED", 1, 1, "With RESET, turns [the checks](#checks) on. Other resets end them"),
    ),
)
STATUS = Register(
    "STATUS",
    0x18,
    "r",
    "Progress and flow control. Counts are in bus words.",
    (
        Field(
            "BUSY",
            0,
            1,
            "Set from the access after a COMMAND write until every instruction has retired and "
            "every stored word is counted. A MAC retires when it joins the open sum",
        ),
        Field("ERROR", 1, 1, "An error has halted the accelerator. Only a reset clears this"),
        Field("QUEUE_FREE", 2, 10, "Words that COMMAND can take"),
        Field("INPUT_FREE", 12, 10, "Words that INPUT can take"),
        Field("OUTPUT_COUNT", 22, 10, "Words waiting in OUTPUT"),
    ),
    volatile=True,
)
ERRORS = Register(
    "ERRORS",
    0x1C,
    "rw",
    "The causes of errors. Bits are sticky; write 1 to clear one.",
    tuple(Field(str(e.name), e.bit_length() - 1, 1, doc) for e, doc in _ERROR_DOCS.items()),
    reset=0,
    volatile=True,
    effect="ones clear",
)
IRQ_ENABLE = Register(
    "IRQ_ENABLE",
    0x20,
    "rw",
    "The bits of IRQ_STATUS that raise `irq`, a level.",
    _INTERRUPTS,
    summed=True,
    reset=0,
)
IRQ_STATUS = Register(
    "IRQ_STATUS",
    0x24,
    "rw",
    "Events. Bits are sticky; write 1 to clear one.",
    _INTERRUPTS,
    reset=0,
    volatile=True,
    effect="ones clear",
)
TOKEN = Register(
    "TOKEN",
    0x28,
    "rw",
    "Scratch word that either reset clears, so that a driver can detect one.",
    reset=0,
    volatile=True,
)
CYCLES = Register(
    "CYCLES",
    0x2C,
    "rw",
    "Counts busy cycles, modulo 2^32. Any write clears it.",
    reset=0,
    volatile=True,
    effect="a write clears",
)
WORDS = Register(
    "WORDS",
    0x30,
    "rw",
    "The operand length n, from 2 (the reset value) to MAX_WORDS. A write also rewinds MODULUS "
    "and INVERSE.",
    while_busy=_REFUSED,
    summed=True,
    reset=2,
)
MODULUS = Register("MODULUS", 0x34, "w", "Stream: the number p.", while_busy=_REFUSED, summed=True)
INVERSE = Register(
    "INVERSE", 0x38, "w", "Stream: the number p^-1 mod R.", while_busy=_REFUSED, summed=True
)
PROGRAM_ADDRESS = Register(
    "PROGRAM_ADDRESS",
    0x3C,
    "rw",
    "Where the next PROGRAM_DATA word goes, in instructions.",
    summed=True,
    reset=0,
    volatile=True,
)
PROGRAM_DATA = Register(
    "PROGRAM_DATA",
    0x40,
    "w",
    "Stream: stores an instruction and advances PROGRAM_ADDRESS.",
    while_busy="allowed, outside the routines and scripts that are queued or running",
    summed=True,
)
COMMAND = Register(
    "COMMAND", 0x44, "w", "Stream: appends an instruction to the command queue.", summed=True
)
INPUT = Register(
    "INPUT", 0x48, "w", "Stream: data for LOAD and DIGIT, in their order.", summed=True
)
OUTPUT = Register(
    "OUTPUT",
    0x4C,
    "r",
    "Stream: data from STORE. Reads 0 when empty.",
    summed=True,
    volatile=True,
    effect="a read takes",
)
CHECK = Register(
    "CHECK",
    0x50,
    "w",
    "The driver's checksum. The right one advances TICKET, and any other is an error.",
    while_busy="refused: BAD_CHECK",
)
TICKET = Register(
    "TICKET",
    0x54,
    "r",
    "Names the device's state, and its low two bits are 01. It reads 0 after an error, and with "
    "the checks off.",
    reset=0,
    volatile=True,
)

REGISTERS = (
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
    TICKET,
)
