"""`sextic bench` with --link and --board."""

import json

import pytest

from sextic.cli import main
from sextic.toolchain import ROOT


@pytest.mark.slow
@pytest.mark.parametrize(("options", "mhz"), [("--link spi", 64), ("--board orangecrab-25f", 48)])
def test_it_times_the_device_that_pair_does(capsys, options, mhz):
    def report(*words):
        assert main([*words, "--json", "--backend", "accel", *options.split()]) == 0
        return json.loads(capsys.readouterr().out)

    row = report("bench", "--op", "pairing")[0]
    paired = report("pair", str(ROOT / "examples" / "pair.json"))
    assert row["cycles"] == pytest.approx(paired["cycles"], rel=0.02)
    assert row["seconds"] == pytest.approx(row["cycles"] / mhz / 1e6)
