"""Assembly as text. What repeats is left to the assembler, which keeps the files short."""

from collections.abc import Callable, Iterable, Sequence


def code(*statements: str) -> str:
    """Lines of instructions. Semicolons part those that belong together."""
    return "".join(f"    {statement}\n" for statement in statements)


def function(name: str, body: str, *, public: bool = True, section: str | None = None) -> str:
    """Each has a section of its own, for the linker to drop, unless it joins another's."""
    head = code(f'.section .text.{section or name}, "ax", %progbits', ".balign 4")
    head += code(f"{f'.global {name}; ' * public}.type {name}, %function")
    return f"{head}{name}:\n{body}{code(f'.size {name}, . - {name}')}"


def macro(heading: str, body: str) -> str:
    return f".macro {heading}\n{body}.endm\n"


def repeated(count: int, body: str) -> str:
    return body * count if count < 2 else code(f".rept {count}") + body + code(".endr")


def in_chunks(words: int, size: int, chunk: Callable[[int], str]) -> str:
    """`chunk(k)` handles the next k words."""
    return repeated(words // size, chunk(size)) + (chunk(words % size) if words % size else "")


def for_each(variable: str, values: Iterable[object], body: str) -> str:
    listed = ", ".join(map(str, values))
    return code(f".irp {variable}, {listed}") + body + code(".endr") if listed else ""


def listing(registers: Sequence[str]) -> str:
    return "{" + ", ".join(registers) + "}"
