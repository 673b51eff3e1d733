"""Builds sw/firmware/bench/kernels, which sets the NEON kernels' forms beside the scalar ones."""

import argparse
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import get_args

from sextic.errors import exit_status_of
from sextic.machine import Machine
from sextic.reference import CURVES
from sextic.reference.fields import words_for
from sextic.toolchain.cache import cached
from sextic.toolchain.firmware.library import FIRMWARE, Architecture, Variant, linux_program
from sextic.toolchain.paths import BUILD, ROOT

SOURCES = FIRMWARE / "bench" / "kernels"
# In the order of kernels.h.
CONTENDERS = ("scalar", "NEON", "schoolbook", "Comba", "Karatsuba", "interleaved")
FORMS = CONTENDERS[2:]
TASKS = (
    "two products",
    "two sums of 6",
    "Fp product",
    "Fp2 square",
    "Fp2 product",
    "Fp2 sum of 3",
    "pairing",
)


def variant(curves: Iterable[str], sources: Sequence[Path] = ()) -> Variant:
    """The library with those curves and NEON, the forms for their widths, and the tasks."""
    curves = list(curves)
    widths = sorted({words_for(CURVES[name].p) for name in curves})

    start = f'#include "{SOURCES / "kernels.h"}"\n'
    texts = {
        f"forms_{n}.c": f'{start}#define WORDS {n}\n#include "{SOURCES / "forms.h"}"\n'
        for n in widths
    }
    names = [f"bench_width_{n}" for n in widths]
    texts["widths.c"] = (
        f"{start}extern const struct bench_width {', '.join(names)};\n"
        f"const struct bench_width *const bench_widths[] = {{&{', &'.join(names)}}};\n"
    )

    def write(folder: Path) -> None:
        for name, text in texts.items():
            (folder / name).write_text(text)

    folder = cached("firmware/forms", [], list(texts.values()), write)
    return Variant(
        defines=["SX_NEON=1", "SX_WITH_ACCELERATOR=0", *(f"SX_WITH_{c.upper()}=1" for c in curves)],
        sources=[*sorted(folder.glob("*.c")), SOURCES / "tasks.c", *sources],
    )


def contenders(machine: Machine, curve: str, task: str) -> Iterator[str]:
    """Each that has a part in the task. While it is the latest, `bench_run` runs it."""
    for number, name in enumerate(CONTENDERS):
        arguments = machine.symbol(f"sx_{curve}"), TASKS.index(task), number
        if machine.call("bench_prepare", *arguments).value & 0xFF:
            yield name


def board_program(architecture: Architecture) -> Path:
    """A static program that times them all."""
    return linux_program(architecture, variant(CURVES, [SOURCES / "main.c"]))


def main() -> None:
    parser = argparse.ArgumentParser(description="Builds the benchmark for a Cortex-A board.")
    parser.add_argument("architectures", nargs="*", metavar="ARCH")
    known = get_args(Architecture)
    for architecture in parser.parse_args().architectures or known:
        if architecture not in known:
            parser.exit(2, f"there is no ARCH {architecture}; choose from {', '.join(known)}\n")
        program = BUILD / f"sextic-bench-{architecture}"
        shutil.copy(board_program(architecture), program)
        print(f"Copy {program.relative_to(ROOT)} to the board, and run it there.")


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
