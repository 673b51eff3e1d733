"""The views of the README and docs/studies/performance.md."""

from sextic.backends import cpu_hz
from sextic.bench.figures import Figures
from sextic.bench.operations import OPERATIONS
from sextic.bench.render.views import View, exact, mhz, milliseconds, rounded, tabled
from sextic.layout import Table

_THESIS = "Pesonen's thesis"
_PAIRING = "bn254n pairing"


def label(key: str) -> str:
    curve, op = key.split()
    return f"{curve} {OPERATIONS[op].label}"


def peers(figures: Figures, key: str) -> dict[str, int]:
    """The cycles of others' software for that curve and operation."""
    thesis = figures["thesis"].rows.get(key)
    found = {_THESIS: thesis["cycles"]} if thesis else {}
    for name in "modelled_peers", "published_peers":
        found |= figures[name].rows.get(key, {})
    return found


def _headline(figures: Figures) -> Table:
    def row(what: str, name: str, key: str, clock_hz: int, column: str = "cycles") -> list[str]:
        cycles = figures[name].rows[key][column]
        time = milliseconds(cycles, clock_hz, int(cycles < clock_hz / 100))
        count = f"{cycles:,}" if name == "thesis" else rounded(cycles)
        return [what.format(mhz(clock_hz)), count, f"{time} ms", figures[name].kind]

    cpu, fpga = cpu_hz("m33"), cpu_hz("accel")
    ((system, whole),) = figures["system"].rows.items()
    peer, theirs = min(figures["modelled_peers"].rows[_PAIRING].items(), key=lambda item: item[1])
    return [
        ["one BN254 pairing (`bn254n`)", "cycles", "time", "figure"],
        row("Pesonen's 2020 thesis, nRF9160 at {}", "thesis", _PAIRING, cpu),
        [
            f"{peer}, the fastest of the other libraries",
            rounded(theirs),
            f"{milliseconds(theirs, cpu, 0)} ms",
            figures["modelled_peers"].kind,
        ],
        row("Sextic in software, Cortex-M33 at {}", "software", _PAIRING, cpu),
        row(
            "with the accelerator on the nRF9160's 8 MHz SPI",
            "devices",
            "ulx3s-85f spi bn254n",
            cpu,
        ),
        row("with the accelerator memory-mapped, at {}", "accelerated", _PAIRING, fpga),
        row(
            "on one FPGA with a VexRiscv, at {}",
            "system",
            system,
            whole["clock_mhz"] * 10**6,
            "bn254n_pairing_cycles",
        ),
    ]


def _verification(figures: Figures) -> Table:
    row, devices = figures["verifier"].rows["bls12_381"], figures["devices"].rows
    cpu, fpga = cpu_hz("m33"), cpu_hz("accel")
    linked = devices["ulx3s-85f spi bls12_381"]["verify_cycles"]
    mapped = figures["accelerated"].rows["bls12_381 bls_verify"]["cycles"]
    memory = [f"{row[n] / 1024:.1f} KB" for n in ("flash", "ram")]
    time = f"{milliseconds(row['cycles'], cpu, 0)} ms"

    def accelerated(place: str, cycles: int, clock_hz: int) -> list[str]:
        time = f"{milliseconds(cycles, clock_hz)} ms"
        return [f"with the accelerator on its {place}", time, "", "", "simulated"]

    return [
        ["verifying one BLS signature (`bls12_381`)", "time", "flash", "RAM", "figure"],
        [f"in software, on a Cortex-M33 at {mhz(cpu)}", time, *memory, "modelled"],
        accelerated("SPI", linked, cpu),
        accelerated(f"bus, at {mhz(fpga)}", mapped, fpga),
    ]


def _costs(cycles: int, stack: int, accelerated: int) -> list[str]:
    software = [f"{cycles:,}", milliseconds(cycles, cpu_hz("m33")), f"{stack:,}"]
    return [*software, f"{accelerated:,}", milliseconds(accelerated, cpu_hz("accel"), 2)]


def operations(figures: Figures) -> Table:
    table = [["operation", "software", "ms", "stack", "accelerated", "ms", "best peer in software"]]
    for key, row in figures["software"].rows.items():
        fast = figures["accelerated"].rows[key]["cycles"]
        others = (item for item in peers(figures, key).items() if item[0] != _THESIS)
        peer = min(others, key=lambda item: item[1], default=None)
        best = f"{peer[1] / 1e6:.1f}M, {peer[0]}" if peer else ""
        table.append([label(key), *_costs(row["cycles"], row["stack"], fast), best])
    return table


def memory(figures: Figures) -> Table:
    table = [["bn254n, pairing only", "software", "flash", "RAM", "of it stack"]]
    for build, row in figures["pairing_only"].rows.items():
        table.append([build, *exact(row["cycles"], row["flash"], row["ram"], row["stack"])])
    return table


def _fpga_designs(figures: Figures) -> Table:
    table = [["design", "device", "curve", "cycles", "time"]]
    for design, row in figures["fpga_designs"].rows.items():
        cycles = f"{'about ' * row['approximate']}{row['cycles']:,}"
        device = f"{row['device']}, {row['mhz']} MHz"
        table.append([design, device, row["curve"], cycles, f"{row['ms']} ms"])
    return table


def _stored_lines(figures: Figures) -> Table:
    rows = figures["stored_lines"].rows.items()
    return [
        ["curves built", "bytes of an `sx_g2_lines`"],
        *([k, *exact(r["bytes"])] for k, r in rows),
    ]


VIEWS: dict[str, View] = {
    "headline": tabled(_headline),
    "verification": tabled(_verification),
    "operations": tabled(operations),
    "memory": tabled(memory),
    "stored lines": tabled(_stored_lines),
    "fpga designs": tabled(_fpga_designs, left=3),
}
