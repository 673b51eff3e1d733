"""`sextic compare` and `sextic bench`."""

import json
import re

import pytest

from sextic.bench.operations import OPERATIONS
from sextic.library.groups import Gt
from sextic.toolchain import ROOT
from sextic.toolchain.boards import default_board
from support.vectors import ONE

MHZ = default_board().clock_mhz
EXAMPLE = ROOT / "examples" / "pair.json"


def test_compare(sextic):
    status, out, _ = sextic("compare", "--json")
    report = json.loads(out)
    assert (status, report["curve"], report["agree"]) == (0, "bn254n", True)
    software, accelerated = report["m33"]["cycles"], report["accel"]["cycles"]
    speed_up = (software / 64) / (accelerated / MHZ)
    table = sextic("compare")[1]
    for row in [
        "thesis +25,917,000 +404.95 .* published",
        f"pairing, software +{software:,} +{software / 64e3:.2f} +1.0x +modelled",
        f"accelerated +{accelerated:,} +{accelerated / MHZ / 1e3:.2f} +{speed_up:.1f}x +simulated",
        f"pairing, nRF9160 SPI +{report['accel_spi']['cycles']:,} .* simulated",
        f"validation, software +{report['m33']['validation_cycles']:,} ",
        f"set-up, accelerated +{report['accel']['setup_cycles']:,} ",
    ]:
        assert re.search(row, table)


def test_compare_notices_a_wrong_result(sextic, monkeypatch):
    monkeypatch.setattr(Gt, "integers", lambda *_: ONE)
    status, out, err = sextic("compare", "--link", "mmio", "--json")
    assert (status, json.loads(out)["agree"]) == (1, False)
    assert "accelerated result differs from the reference" in err


@pytest.mark.parametrize(
    "backend", ["native", "m33", pytest.param("accel", marks=pytest.mark.slow)]
)
def test_bench_times_every_operation(sextic, backend):
    status, out, err = sextic("bench", "--json", "--backend", backend)
    assert status == 0, err
    rows = {row["op"]: row for row in json.loads(out)}
    set_up = {"native": [], "m33": ["setup"], "accel": ["setup", "first_use"]}[backend]
    general = [name for name, op in OPERATIONS.items() if "bn254n" in op.curves]
    assert list(rows) == [*general, *set_up]
    figure = {"native": "measured", "m33": "modelled", "accel": "simulated"}[backend]
    for row in rows.values():
        assert (row["curve"], row["backend"], row["figure"]) == ("bn254n", backend, figure)
        assert ("cycles" in row) == (backend != "native")
    if backend == "native":
        return
    cycles = [rows[op]["cycles"] for op in ("fp_add", "fp_mul", "fp_inv", "g1_mul", "product_of_2")]
    assert 0 < cycles[0] < cycles[1] < cycles[2] < cycles[3] < cycles[4]
    paired = json.loads(sextic("pair", EXAMPLE, "--json", "--backend", backend)[1])
    assert rows["pairing"]["cycles"] == pytest.approx(paired["cycles"], rel=0.001)
    if backend == "accel":
        assert rows["first_use"]["cycles"] >= rows["g1_mul"]["first_use_cycles"] > 0


def test_the_bench_table(sextic):
    rows = json.loads(sextic("bench", "--op", "g1_mul", "--json")[1])
    software, accelerated = (row for row in rows if row["op"] == "g1_mul")
    cells = [f"{row['cycles']:,} +{1000 * row['seconds']:.4f}" for row in (software, accelerated)]
    speed_up = (software["cycles"] / 64) / (accelerated["cycles"] / MHZ)
    table, cold = sextic("bench", "--op", "g1_mul")[1], f"{1000 * accelerated['cold_seconds']:.4f}"
    assert re.search(
        f"G1 multiply +8,086,000 +{cells[0]} +{cells[1]} +{cold} +{speed_up:.1f}x", table
    )
    assert all(word in table for word in ("published", "modelled", "simulated", "first use"))
    other = sextic("bench", "--op", "g1_add", "--backend", "m33", "--curve", "bls12_381")[1]
    assert "G1 add" in other and "thesis" not in other and "speed-up" not in other
