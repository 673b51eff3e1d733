"""What the Thumb sets share: sums in Fp, and the start of an accumulation.

`size` words are handled at a time. With 2, all of it is 16-bit code that a Cortex-M0 runs.
"""

from sextic.generate.kernels.rows.text import code, function, in_chunks, listing

PREAMBLE = code(".syntax unified", ".thumb")


def _registers(count: int) -> list[str]:
    return [f"r{4 + k}" for k in range(count)]


def _chain(n: int, size: int, op: str, *, masked: bool = False) -> str:
    """[r1] = [r2] op [r3], through the carry flag. If `masked`, r0 masks [r3]."""

    def chunk(words: int) -> str:
        x, y = _registers(words), _registers(2 * words)[words:]
        return code(
            f"ldm r2!, {listing(x)}; ldm r3!, {listing(y)}",
            *["; ".join(f"ands {b}, {b}, r0" for b in y)] * masked,
            "; ".join(f"{op} {a}, {a}, {b}" for a, b in zip(x, y, strict=True)),
            f"stm r1!, {listing(x)}",
        )

    return code({"adcs": "adds r1, #0", "sbcs": "cmp r1, r1"}[op]) + in_chunks(n, size, chunk)


def sums(n: int, size: int) -> str:
    """a - b adds p back under the mask of its borrow. a + b goes on as (a + b) - p."""
    add, sub, saved = f"sx_fp_add_rows_{n}", f"sx_fp_sub_rows_{n}", f"r4-r{3 + 2 * size}"
    push = code(f"push {{{saved}, lr}}")
    again = code(f"subs r1, #{4 * n}; movs r2, r1; ldr r3, [r0]")  # on the result and p
    report = code("mov r4, sp; ldr r5, [r0, #4]; cmp r4, r5; bhs 2f; str r4, [r0, #4]")
    difference = f"{push}1:\n{report}2:\n{_chain(n, size, 'sbcs')}"
    difference += code("sbcs r4, r4") + again + code("movs r0, r4")
    difference += _chain(n, size, "adcs", masked=True) + code(f"pop {{{saved}, pc}}")
    total = push + _chain(n, size, "adcs") + again + code("b 1b")
    return function(sub, difference) + function(add, total, section=sub)


def start_sum(n: int, size: int) -> str:
    """Copies the 2n words at r1 to r0, or clears them if r1 is null. It keeps r0, r2 and r3."""

    def copy(words: int) -> str:
        return code(f"ldm r1!, {listing(_registers(words))}; stm r0!, {listing(_registers(words))}")

    def store(words: int) -> str:
        return code(f"stm r0!, {listing(_registers(words))}")

    zeros = code("; ".join(f"movs {r}, #0" for r in _registers(4)))
    return (
        code("cmp r1, r0; beq 5f", "cmp r1, #0; beq 3f")
        + in_chunks(2 * n, 2 * size, copy)
        + code("b 4f")
        + f"3:\n{zeros}{in_chunks(2 * n, 4, store)}"
        + f"4:\n{code(f'subs r0, #{8 * n}')}5:\n"
    )
