"""A set of field kernels, against Python's integers."""

import random
from itertools import product

from sextic.generate.bounds import MAX_FACTOR, MAX_TERMS, SLACK, Estimator
from sextic.reference.fields import words_for


class Kernels:
    """The UMAAL kernels of one modulus. A subclass names another set."""

    pointer_words = 1

    def __init__(self, machine, p, limit=None):
        self.machine, self.p, self.n = machine, p, words_for(p)
        self.radix, self.limit = 2 ** (32 * self.n), limit or int(SLACK * p)
        self.set, self.most = self.n, self.limit  # the kernels' suffix, and their largest result
        self.random = random.Random(p)
        self.first = machine.allocate(1)
        self.table = self.put(Estimator(p).table(), 1)
        self.field = self.put([self.table + 16, 0], self.pointer_words)
        unit = Estimator(p).unit
        edges = [0, 1, p - 1, p, p + 1, self.limit, unit - 1, unit, p // unit * unit]
        edges += [self.limit // unit * unit - 1, 2 ** (32 * (self.n - 1)) - 1, 2**32 - 1]
        self.edges = [edge for edge in edges if 0 <= edge <= self.limit]

    def put(self, values, words=None):
        """Elements are aligned to a word, and no further."""
        data = b"".join(v.to_bytes(4 * (words or self.n), "little") for v in values)
        skew = 0 if words else 4
        address = self.machine.allocate(skew + len(data)) + skew
        self.machine.write(address, data)
        return address

    def get(self, address, count):
        size = 4 * self.n
        return [
            int.from_bytes(self.machine.read(address + k * size, size), "little")
            for k in range(count)
        ]

    def carry_heavy(self):
        """Long runs of ones and of zeros."""
        bits, value = self.limit.bit_length(), -self.random.randrange(2)
        for _ in range(self.random.randrange(6)):
            value ^= -1 << self.random.randrange(bits)
        value %= 2**bits
        return value if value <= self.limit else value - 2 ** (bits - 1)

    def element(self, degree):
        pick = self.random
        kinds = [lambda: pick.choice(self.edges), self.carry_heavy, lambda: pick.randrange(self.p)]
        return [pick.choice(kinds)() for _ in range(degree)]

    def function(self, name):
        return f"sx_{name}_{self.set}"

    def check(self, name, expected, operands, *extra, in_place=0):
        """Operands are lists of elements. `in_place` writes over the first (1) or the last (2)."""
        mark, count = self.machine.allocate(1), len(expected)
        padded = ([*x, 0, 0][:count] for x in [[], *operands])
        out, *pointers = (self.put([*x, 0xA5]) for x in padded)
        result = [out, pointers[0], pointers[-1]][in_place]
        if name.endswith("dot"):
            pointers = [self.put(pointers, self.pointer_words)]
        self.machine.call(self.function(name), self.field, result, *pointers, *extra)
        *got, guard = self.get(result, count + 1)
        self.machine.release(mark)
        assert [x % self.p for x in got] == [x % self.p for x in expected], (name, operands)
        assert max(got) <= self.most and guard == 0xA5, (name, operands)

    def dot(self, factors):
        real = imaginary = 0
        for a, b in zip(factors[::2], factors[1::2], strict=True):
            (a0, a1), (b0, b1) = [*a, 0][:2], [*b, 0][:2]
            real, imaginary = real + a0 * b0 - a1 * b1, imaginary + a0 * b1 + a1 * b0
        return [x * pow(self.radix, -1, self.p) for x in (real, imaginary)][: len(factors[0])]


def sums_of_every_two_edges(k):
    for a, b in product(k.edges, repeat=2):
        for op, sign in (("add", 1), ("sub", -1)):
            k.check(f"fp_{op}", [a + sign * b], [[a], [b]])
            k.check(f"fp_{op}_scaled", [a + sign * MAX_FACTOR * b], [[a], [b]], MAX_FACTOR)


def products_in_fp(k):
    for trial in range(40):
        a, b = k.element(1), k.element(1)
        k.check("fp_mul", k.dot([a, b]), [a, b], in_place=trial % 3)


def products_in_fp2(k):
    extremes = [(list(x[:2]), list(x[2:])) for x in product((0, k.limit), repeat=4)]
    for trial, (a, b) in enumerate(extremes + [(k.element(2), k.element(2)) for _ in range(40)]):
        k.check("fp2_mul", k.dot([a, b]), [a, b], in_place=trial % 3)
        k.check("fp2_sqr", k.dot([a, a]), [a], in_place=trial % 2)
        k.check("fp2_mul_fp", k.dot([a, b[:1]]), [a, b[:1]], in_place=trial % 3)


def sums_of_products(k, name, degree):
    most = 2 * MAX_TERMS // degree
    ones = 2 ** (k.limit.bit_length() - 1) - 1
    corners = [list(x) for x in product((0, ones, k.limit), repeat=degree)]
    extremes = [[x] * 2 * terms for x in corners for terms in range(2, most + 1)]
    mixed = [[k.element(degree) for _ in range(2 * (2 + t % (most - 1)))] for t in range(40)]
    for trial, factors in enumerate(extremes + mixed):
        k.check(name, k.dot(factors), factors, len(factors) // 2, in_place=trial % 3)


def lookup_finds_every_entry(k):
    entries = [k.element(3) for _ in range(16)]
    table, out = k.put([x for entry in entries for x in entry]), k.put([0] * 3)
    for index, entry in enumerate(entries):
        k.machine.call(k.function("lookup"), out, table, 12 * k.n, index, len(entries))
        assert k.get(out, 3) == entry
