"""Drives the accelerator through its bus, and holds it against the model."""

import random
from collections import deque

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, Timer

from sextic.accel import isa
from sextic.accel import registers as reg
from sextic.accel.checksum import Checksum
from sextic.accel.isa import Op, call, encode
from sextic.accel.model import Model, Shape

PERIOD_NS = 10
LIMIT = {"timeout_time": 20, "timeout_unit": "ms"}

CHECKED_RESET = reg.CONTROL["RESET"].put() | reg.CONTROL["CHECKED"].put()


class Bench:
    """A minimal APB master that costs nothing while it waits. It works on falling edges.

    Where there is no program memory, it keeps the routines itself and sends each call in full.
    Programs run with the checks on, so that each one would also show a false alarm.
    """

    serial = False  # one instruction at a time

    def __init__(self, dut):
        self.dut, self.checksum = dut, Checksum()
        self.routines = [0] * (isa.LENGTH.mask + 1)

    @property
    def routine_room(self):
        return self.shape.program_depth or len(self.routines)

    @classmethod
    async def start(cls, dut, *settings):
        self = cls(dut)
        Clock(dut.clk, PERIOD_NS, "ns", impl="gpi").start()
        self.connect(*settings)
        await self.hard_reset()
        datapath, memory = await self.fields(reg.DATAPATH), await self.fields(reg.MEMORY)
        self.depth = {name: bits and 1 << bits for name, bits in memory.items()}
        self.shape = Shape(
            **{name.lower(): value for name, value in datapath.items()},
            program_depth=self.depth["PROGRAM"],
        )
        self.lengths = range(2, self.shape.max_words + 1)
        self.serial = not await self.read(reg.TIMING)
        return self

    def connect(self):
        self.dut.PSEL.value = self.dut.PENABLE.value = 0

    async def hard_reset(self):
        self.checksum.reset()
        self.dut.reset.value = 1
        await ClockCycles(self.dut.clk, 3)
        await FallingEdge(self.dut.clk)
        self.dut.reset.value = 0
        await self.idle(1)

    async def idle(self, cycles):
        if cycles:
            await Timer(cycles * PERIOD_NS, "ns")

    async def transfer(self, offset, data=None):
        dut = self.dut
        dut.PADDR.value, dut.PWRITE.value, dut.PWDATA.value = offset, data is not None, data or 0
        dut.PSEL.value = 1
        await self.idle(1)
        dut.PENABLE.value = 1
        value = int(dut.PRDATA.value)
        await self.idle(1)
        dut.PSEL.value = dut.PENABLE.value = 0
        return value

    async def read(self, register):
        word = await self.transfer(register.offset)
        self.checksum.follow(register.offset, None, word)
        return word

    async def write(self, register, *words):
        for word in words:
            await self.transfer(register.offset, word)
            self.checksum.follow(register.offset, word)

    async def fields(self, register):
        word = await self.read(register)
        return {field.name: field.get(word) for field in register.fields}

    async def configure(self, words, modulus):
        self.words, self.modulus = words, modulus
        self.model = model = Model(self.shape, words, modulus)
        await self.write(reg.CONTROL, CHECKED_RESET)
        await self.write(reg.WORDS, words)
        await self.write(reg.MODULUS, *model.bus_words(modulus))
        await self.write(reg.INVERSE, *model.bus_words(model.inverse))

    def largest_modulus(self, words):
        """The largest that allows the longest sum: 2 terms p <= R, and p < R / 4."""
        radix = 1 << words * self.shape.word_bits
        return (radix // max(4, 2 * self.shape.max_terms) - 1) | 1

    def random_modulus(self, words):
        return random.randrange(3, self.largest_modulus(words), 2)

    async def store_routine(self, address, routine):
        (self.model.program or self.routines)[address : address + len(routine)] = routine
        if self.shape.program_depth:
            await self.write(reg.PROGRAM_ADDRESS, address)
            await self.write(reg.PROGRAM_DATA, *routine)

    def as_sent(self, commands):
        words = []
        for word in commands:
            if isa.OP.get(word) == Op.CALL and not self.shape.program_depth:
                routine = self.routines[isa.ADDRESS.get(word) :][: isa.LENGTH.get(word) + 1]
                words += routine * (isa.COUNT.get(word) + 1)
            else:
                words.append(word)
        return words

    async def execute(self, commands, data=(), lazy=()):
        """Feeds and drains the queues until all has retired, and returns the output.

        The streams named in `lazy` are served rarely, and in part, so that the core waits for them.
        """
        pending = {"QUEUE": deque(commands), "INPUT": deque(data)}
        output = []

        def share(stream, count):
            if stream not in lazy:
                return count
            return random.randint(0, min(count, 24)) if random.random() < 0.3 else 0

        while True:
            status = await self.fields(reg.STATUS)
            assert not status["ERROR"], repr(reg.Error(await self.read(reg.ERRORS)))
            if not (status["BUSY"] or status["OUTPUT_COUNT"] or any(pending.values())):
                return output
            moved = share("OUTPUT", status["OUTPUT_COUNT"])
            output += [await self.read(reg.OUTPUT) for _ in range(moved)]
            for name, register in ("INPUT", reg.INPUT), ("QUEUE", reg.COMMAND):
                count = share(name, min(len(pending[name]), status[f"{name}_FREE"]))
                await self.write(register, *(pending[name].popleft() for _ in range(count)))
                moved += count
            if not moved:
                await self.idle(random.randint(10, 40) * (5 if self.serial else 1))

    async def check(self, commands, data=(), lazy=()):
        """Runs both the RTL and the model, and compares the output and every register's bits."""
        commands = self.as_sent(commands)
        self.model.input.extend(data)
        self.model.output.clear()
        self.model.run(commands)
        assert await self.execute(commands, data, lazy) == self.model.output
        for number, expected in self.model.registers.items():
            assert self.peek(number) == expected, f"register {number}, p = {self.modulus:#x}"
        await self.confirm()

    async def confirm(self):
        """With the checks on, the model's checksum must earn the next ticket."""
        if self.checksum.enabled:
            ticket = await self.read(reg.TICKET)
            await self.write(reg.CHECK, self.checksum.claim)
            assert await self.read(reg.TICKET) == (ticket + reg.TICKET_STEP) % 2**32

    def peek(self, number):
        banks = self.dut.accelerator.core.datapath.registers
        stride = 1 << (self.shape.registers - 1).bit_length()

        def lane(bank):
            words = [str(bank[i * stride + number].value) for i in reversed(range(self.words))]
            bits = "".join(bit for i, bit in enumerate("".join(words)) if i % 17)  # less the parity
            return int(bits, 2) - (int(bits[0]) << len(bits))

        return lane(banks.banks_0), lane(banks.banks_1)

    async def place(self, elements):
        """Puts exactly these representatives, from [-p, p), in registers 0 and up.

        LOAD takes its bits as they are, so it can bring in c0 - p < 0 and c1 + p >= 0. MULXI joins
        those, and its corrections take the offsets off again.
        """
        p, scratch = self.modulus, self.shape.registers - 1
        commands, data = [], []
        for d, (c0, c1) in enumerate(elements):
            commands += [encode(Op.LOAD, d), encode(Op.LOAD, scratch)]
            commands += [encode(Op.MULXI, d, d, scratch)]
            data += self.model.bus_words(c0 - p)
            data += self.model.bus_words(c1 + p)
        await self.check(commands, data)
        del self.model.registers[scratch]
        assert [self.model.registers[d] for d in range(len(elements))] == list(elements)

    async def cycles(self, routine, count=1):
        """The busy cycles of one call."""
        await self.store_routine(0, routine)
        await self.write(reg.CYCLES, 0)
        await self.check([call(0, len(routine), count)])
        return await self.read(reg.CYCLES)

    async def period(self, routine, runs=4):
        """The cycles that `runs` more runs of a routine take, in the steady state, per run."""
        return (await self.cycles(routine, 3 * runs) - await self.cycles(routine, 2 * runs)) / runs

    def edge_values(self):
        """The ends of the range, and values whose carries run through whole words."""
        p, bits = self.modulus, self.shape.word_bits
        powers = [1 << bits * i for i in range(1, self.words)] + [1 << p.bit_length() - 1]
        values = {0, 1, -1, p - 1, -p, 1 - p, p // 2}
        values |= {sign * power + step for power in powers for sign in (1, -1) for step in (0, -1)}
        return sorted(value for value in values if -p <= value < p)

    def random_element(self):
        edges, p = self.edge_values(), self.modulus
        return tuple(
            random.choice(edges) if random.random() < 0.5 else random.randrange(-p, p)
            for _ in range(2)
        )
