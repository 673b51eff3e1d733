"""The nRF9160's SPI in the CPU model, and the commands that use it."""

import json
import re
from contextlib import closing

import pytest

from sextic.cli import main
from sextic.errors import DeviceError
from sextic.machine.model import ModelMachine
from sextic.machine.pins import VerilatedPins
from sextic.machine.spi import SpiMaster
from sextic.toolchain import ROOT
from sextic.toolchain.firmware.library import m33_image

EXAMPLE = str(ROOT / "examples" / "pair.json")


@pytest.fixture
def transfer():
    pins = VerilatedPins()
    master = SpiMaster(pins)
    master.memory = machine = ModelMachine(m33_image("bn254n"), master)
    port, buffer = machine.symbol("port_accelerator"), machine.allocate(512)

    def run(count, out=buffer):
        cycles = machine.call("port_spi_transfer", port, out, buffer, count).cycles
        return cycles, pins.run_until(0)

    with closing(machine):
        yield run


def test_a_transfer_costs_20_us_and_1_us_a_byte(transfer):
    _, began = transfer(1)
    for count in (20, 500):
        cycles, ended = transfer(count)
        assert 0 < cycles / 64 - (20 + count) < 1
        assert (ended - began) / 1e6 == pytest.approx(cycles / 64, abs=0.1), "one time line"
        began = ended


def test_dma_cannot_read_flash(transfer):
    with pytest.raises(DeviceError, match="flash"):
        transfer(4, out=0x100)


def test_a_pairing_takes_at_most_4_5_ms(capsys):
    assert main(["compare", "--link", "spi", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    accel = report["accel"]
    assert (report["agree"], accel["link"], accel["clock_hz"]) == (True, "spi", 64_000_000)
    # The result alone is 384 bytes, at 1 us each.
    assert 0.384 < accel["cycles"] / 64e3 <= 4.5


@pytest.mark.slow
@pytest.mark.parametrize("curve", ["alt_bn128", "bls12_381"])
def test_other_curves(capsys, curve):
    assert main(["compare", "--link", "spi", "--curve", curve]) == 0
    assert re.search(r"pairing, nRF9160 SPI .* simulated", capsys.readouterr().out)


@pytest.mark.slow
def test_pair_with_a_waveform(capsys, tmp_path):
    def gt(*options):
        assert main(["pair", EXAMPLE, "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)["gt"]

    waveform = tmp_path / "spi.fst"
    assert gt("--backend", "accel", "--link", "spi", "--trace", str(waveform)) == gt()
    assert waveform.stat().st_size > 1_000_000


def test_only_the_accelerator_has_a_link(capsys):
    assert main(["pair", EXAMPLE, "--link", "spi"]) == 2
    assert "add --backend accel" in capsys.readouterr().err
