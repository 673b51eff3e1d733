"""`make cortex-a`: the kernels' instructions under QEMU, and their cycles by llvm-mca."""

from contextlib import closing

from sextic.bench import kernels, mca
from sextic.bench.figures import Measured, Rows
from sextic.machine.user import UserMachine
from sextic.toolchain.firmware.library import Architecture
from sextic.toolchain.progress import progress

CURVES = ("bn254n", "bls12_381", "bn446", "bn638")
# For each architecture, a core that runs NEON in order and one that reorders it.
CORES: dict[Architecture, tuple[str, ...]] = {
    "armv7": ("cortex-a9", "cortex-a57"),
    "aarch64": ("cortex-a53", "cortex-a57"),
}


def measure(architecture: Architecture, machine: UserMachine, curve: str, task: str) -> Rows:
    """For each contender, its instructions and its cycles on each core."""
    rows = {}
    for contender in kernels.contenders(machine, curve, task):
        trace = machine.trace("bench_run")
        estimates = {core: mca.cycles(architecture, core, trace) for core in CORES[architecture]}
        key = f"{architecture}, {task}, {contender}, {curve}"
        rows[key] = {"instructions": mca.instructions(trace), **estimates}
    return rows


def study() -> Measured:
    rows: Rows = {}
    for architecture in CORES:
        machine = UserMachine(architecture, kernels.variant(CURVES), traced=True)
        with closing(machine), progress(f"Tracing the kernels on {architecture}"):
            for task in kernels.TASKS:
                for curve in CURVES:
                    rows |= measure(architecture, machine, curve, task)
    return {"cortex_a": rows}
