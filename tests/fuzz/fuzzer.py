"""Builds and runs the targets of tests/fuzz under libFuzzer, AddressSanitizer and UBSan.

The 64-bit kernels are compiled without sanitizers here, and test_sanitizers.py covers them.
"""

import functools
import os
import shlex
import subprocess
from pathlib import Path

from sextic.toolchain.quality import instrumented

TARGETS = sorted(Path(__file__).parent.glob("*.c"))
# Between them, the first two curves have every format.
TWO_CURVES = ("-DSX_WITH_ALT_BN128=1", "-DSX_WITH_BLS12_381=1")
ALL_CURVES = ("-DSX_PORTABLE=1",)
SANITIZED = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-O1"]
GUIDED = [*SANITIZED, "-fsanitize=fuzzer-no-link"]
WRAPPED = ["app_run", "app_points", "app_bench", "app_auto", "known_check"]


def _flags(file, build):
    flags = ["-DSX_WITH_ACCELERATOR=0", "-DSX_WITH_OTHER_FORMATS=1", *build]
    if file.name.startswith("width_"):
        return flags  # unrolled kernels, which take a minute to compile with sanitizers
    # Arithmetic takes one path for all inputs, so tracing it would cost much and guide nothing.
    arithmetic = file.parent.name in ("math", "soft", "hash", "generated")
    return [*flags, *(SANITIZED if arithmetic else GUIDED)]


@functools.cache
def _objects(build):
    files = [*instrumented.sources(), *TARGETS]
    return {file: instrumented.compiled(file, _flags(file, build)) for file in files}


def program(build=TWO_CURVES, replaced=None):
    """`replaced` maps files of sw/firmware to those that take their places."""
    objects = dict(_objects(build))
    for original, file in (replaced or {}).items():
        flags = [*_flags(original, build), "-Wno-error", f"-I{original.parent}"]
        objects[original] = instrumented.compiled(file, flags)
    flags = ["-fsanitize=fuzzer,address,undefined", *(f"-Wl,--wrap={name}" for name in WRAPPED)]
    return instrumented.linked("fuzzer", list(objects.values()), flags)


def fuzz(fuzzer, folder, target, curve, runs, seed=1):
    """The exit status and the log. An input that fails stays in `folder`."""
    corpus = folder / "corpus"
    corpus.mkdir()
    command = [str(fuzzer), f"--target={target}", f"--curve={curve}"]
    # Reloading and the report of slow inputs go by the clock, and would make runs differ.
    options = [f"-runs={runs}", f"-seed={seed}", "-reload=0", "-report_slow_units=3600"]
    options += ["-len_control=0", "-verbosity=0", f"--seeds={corpus}", corpus]
    # Nothing under test allocates. Repeating a failure gives a stack with names.
    sanitizer = "detect_leaks=0:symbolize=0:quarantine_size_mb=1"
    done = subprocess.run(
        [*command, *options],
        cwd=folder,
        env={**os.environ, "ASAN_OPTIONS": sanitizer},
        capture_output=True,
        text=True,
        errors="replace",
    )
    culprit = next(folder.glob("*-*"), f"--seeds={corpus}")
    return done.returncode, f"{done.stderr}To repeat it: {shlex.join(command)} {culprit}"
