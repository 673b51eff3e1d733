"""Random programs, each run on a bench and held against the model."""

import random

from sextic.accel import isa
from sextic.accel.isa import Op, call, encode, operand

ADDITIONS = [Op.MOV, Op.ADD, Op.SUB, Op.NEG, Op.CONJ, Op.MULXI, Op.REAL, Op.IMAG]
FLAGS = [Op.SELECT, Op.SELECT, Op.ISZERO, Op.TEST]
PRODUCTS = [Op.MUL, Op.SQR, Op.MULFP]
TRANSFERS = [Op.LOAD, Op.STORE, Op.DIGIT]
MAX_BASE = 2


def random_routine(bench, length, window):
    """Its operands fall in `window` + MAX_BASE registers: the fewer, the more hazards."""
    ops = ADDITIONS + FLAGS + PRODUCTS * random.randint(1, 4) + TRANSFERS

    def instruction(op):
        if op is Op.TEST:
            mask = 1 << random.randrange(isa.A.width)
            return encode(op, random.getrandbits(9), mask, random.choice([0, mask]))
        fields = [
            operand(random.randrange(window), random.randrange(4))
            if name in isa.FORMS[op].registers
            else random.getrandbits(9)
            for name in "dab"
        ]
        return encode(op, *fields)

    routine = []
    while len(routine) < length:
        op = random.choice(ops)
        if op in PRODUCTS:
            routine += [instruction(Op.MAC) for _ in range(random.randrange(bench.shape.max_terms))]
        routine.append(instruction(op))
        # Unread results are overwritten before the final comparison, so look at some on the way.
        if op in PRODUCTS and random.random() < 0.2:
            routine.append(encode(Op.STORE, 0, isa.D.get(routine[-1])))
    return routine


def random_input(bench, instructions):
    data = []
    for word in instructions:
        if isa.OP.get(word) == Op.LOAD:
            data += bench.model.bus_words(bench.random_element()[0] % bench.modulus)
        elif isa.OP.get(word) == Op.DIGIT:
            data.append(random.getrandbits(32))
    return data


async def random_program(bench, window, lazy=()):
    """Calls with bases and repeats, mixed with instructions, from a script and from the queue."""
    await bench.place([bench.random_element() for _ in range(window + MAX_BASE)])
    routines = {}
    address = random.randrange(bench.routine_room - 200)
    for length in 1, 8, 40:
        routines[address] = routine = random_routine(bench, length, window)
        await bench.store_routine(address, routine)
        address += len(routine)
    commands, executed = [], []
    for address, routine in random.sample(list(routines.items()) * 2, 6):
        count = random.randint(1, 3)
        direct = random_routine(bench, random.randrange(3), window)
        commands += [encode(Op.BIND, *(random.randint(0, MAX_BASE) for _ in range(3)))]
        commands += [call(address, len(routine), count), *direct]
        executed += routine * count + direct
    if bench.shape.program_depth:  # the same from a script, and then from the queue
        address = bench.routine_room - len(commands)
        await bench.store_routine(address, commands)
        count = random.randint(1, 2)
        commands, executed = (
            [call(address, len(commands), count, Op.RUN), *commands],
            executed * (count + 1),
        )
    await bench.check(commands, random_input(bench, executed), lazy)
