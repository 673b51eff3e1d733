"""`sextic bench` with --link and --board."""

import pytest

from sextic.toolchain import ROOT


@pytest.mark.slow
@pytest.mark.parametrize(("options", "mhz"), [("--link spi", 64), ("--board orangecrab-25f", 48)])
def test_it_times_the_device_that_pair_does(sextic_json, options, mhz):
    device = ["--backend", "accel", *options.split()]
    row = sextic_json("bench", "--op", "pairing", *device)[0]
    paired = sextic_json("pair", ROOT / "examples" / "pair.json", *device)
    assert row["cycles"] == pytest.approx(paired["cycles"], rel=0.02)
    assert row["seconds"] == pytest.approx(row["cycles"] / mhz / 1e6)
