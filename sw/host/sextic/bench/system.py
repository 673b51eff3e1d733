"""`make sim-soc`: the whole system's own count of cycles, read as from a board over its UART."""

import argparse
import json
import os
import select
import sys
from contextlib import closing

from sextic.backends import open_library
from sextic.bench.devices import pair
from sextic.bench.figures import Row
from sextic.bench.record import record
from sextic.device.port import Port
from sextic.errors import DeviceError, exit_status_of
from sextic.machine.system import simulated_system
from sextic.protocols.bls import Bls
from sextic.reference import CURVES
from sextic.reference.sample import sample_points
from sextic.toolchain.boards import board_named
from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.paths import BUILD
from sextic.toolchain.progress import progress

BOARD_NAME = "ulx3s-85f-soc"
_BOOT_SECONDS = 60
_MESSAGE = bytes(range(32))
_LABELS = {"bn254n_pairing_cycles": "bn254n pairing", "bls_verify_cycles": "BLS verification"}


def measure(board: FpgaBoard) -> Row:
    with closing(open_library("native", "bls12_381")) as native:
        keys = Bls(native).derive(bytes(32)).value
        signature = Bls(native).sign(keys.secret, _MESSAGE).value
    with (
        simulated_system(board) as line,
        closing(Port(os.ttyname(line), _BOOT_SECONDS)) as port,
        progress(f"Simulating {board.name}"),
    ):
        # What is sent before the banner would be lost in the reset.
        if not select.select([line], [], [], _BOOT_SECONDS)[0] or not port.firmware:
            raise DeviceError(f"the firmware of {board.name} does not answer")
        return {
            "clock_mhz": port.firmware.clock_hz // 10**6,
            "bn254n_pairing_cycles": _pairing(port),
            "bls_verify_cycles": _verification(port, keys.public, signature),
        }


def _pairing(port: Port) -> int:
    curve = CURVES["bn254n"]
    pairing = pair(port.library("accel", curve.name), curve)
    if pairing.gt != curve.pairing(*sample_points(curve)):
        raise DeviceError("the system's pairing differs from the reference")
    return pairing.cycles["cycles"]


def _verification(port: Port, key: bytes, signature: bytes) -> int:
    """With the decoding of the key and the signature, and the hashing. The second one counts."""
    bls = Bls(port.library("accel", "bls12_381"))
    forged = bls.verify(key, _MESSAGE[::-1], signature)
    genuine = bls.verify(key, _MESSAGE, signature)
    if forged.value or not genuine.value:
        raise DeviceError("the system's verdict on a BLS signature is wrong")
    return genuine.cycles or 0


def _simulate(*, records: bool) -> None:
    row = measure(board_named(BOARD_NAME))
    print(f"{BOARD_NAME} at {row['clock_mhz']} MHz, by its own counter in RTL simulation:")
    for key, label in _LABELS.items():
        print(f"  {label:17}{row[key]:10,} cycles {row[key] / row['clock_mhz'] / 1000:7.2f} ms")
    file = BUILD / BOARD_NAME / "simulation.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(row, indent=2) + "\n")
    print(f"Both answers are right. Wrote {file}")
    if records:
        record({"system": {BOARD_NAME: row}}, whole=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="write them to docs/figures.json")
    return exit_status_of(lambda: _simulate(records=parser.parse_args().record))


if __name__ == "__main__":
    sys.exit(main())
