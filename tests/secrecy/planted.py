"""Operations with the faults of planted.c, and a build that has them."""

from pathlib import Path

from secrecy.operands import CONTEXT
from secrecy.table import OPERATIONS, Operation
from sextic.toolchain.firmware.library import Variant


def _on_scalar(s):
    return s.scalars[:1]


def _on_point(s):
    return [CONTEXT, s.out("g1"), s.public.element("g1"), s.scalars[0]]


FAULTS = {
    name: Operation(f"planted_{name}", arguments, None)
    for name, arguments in {
        "branch": _on_scalar,
        "lookup": _on_scalar,
        "it_block": _on_scalar,
        "divide": _on_scalar,
        "long_multiply": _on_scalar,
        "skipped_addition": _on_point,
        "shallow_burn": _on_point,
        "copy_in_context": lambda s: [CONTEXT, s.scalars[0]],
    }.items()
}
PLANTED = Variant(
    sources=[Path(__file__).with_suffix(".c")], exports=[f.function for f in FAULTS.values()]
)


def marked_public(name):
    """That row with SX_PUBLIC, for which the library wipes nothing."""
    operation = OPERATIONS[name]
    return operation._replace(arguments=lambda s: [*operation.arguments(s)[:-1], s.code("public")])
