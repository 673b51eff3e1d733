"""Beacons of drand's chains on bls12_381."""

import hashlib
import json
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sextic.library import Library, Out
from sextic.library.groups import GroupName
from sextic.library.operands import Data, as_bytes, as_integer, one_of, with_size
from sextic.machine import Timed
from sextic.protocols.costs import Meter
from sextic.protocols.verdicts import Verdict, judge

__all__ = ["Beacon", "OtherChain", "verify"]


class Scheme(NamedTuple):
    enumerator: str
    keys: GroupName
    signatures: GroupName


SCHEMES = {
    "pedersen-bls-chained": Scheme("SX_DRAND_CHAINED", "g1", "g2"),
    "pedersen-bls-unchained": Scheme("SX_DRAND_UNCHAINED", "g1", "g2"),
    "bls-unchained-g1-rfc9380": Scheme("SX_DRAND_UNCHAINED_G1", "g2", "g1"),
}
KNOWN = {"default": "pedersen-bls-chained", "quicknet": "bls-unchained-g1-rfc9380"}


@dataclass(frozen=True)
class OtherChain:
    scheme: str
    public_key: bytes

    def __post_init__(self) -> None:
        one_of(self.scheme, SCHEMES, "the scheme")


Chain = Literal["default", "quicknet"] | OtherChain


@dataclass(frozen=True)
class Beacon:
    round: int
    signature: bytes
    previous_signature: bytes = b""
    stated_randomness: bytes = b""  # checked if it is given

    @property
    def randomness(self) -> bytes:
        """To be used only once the beacon has verified."""
        return hashlib.sha256(as_bytes(self.signature, "the signature")).digest()

    def json(self) -> bytes:
        """As drand's HTTP API has it."""
        members = {
            "round": as_integer(self.round, "the round"),
            "randomness": as_bytes(self.stated_randomness, "the randomness").hex(),
            "signature": as_bytes(self.signature, "the signature").hex(),
            "previous_signature": as_bytes(self.previous_signature, "the previous signature").hex(),
        }
        return json.dumps(members, separators=(",", ":")).encode()


def verify(library: Library, chain: Chain, beacon: Beacon | Data) -> Verdict:
    """A beacon may also be the API's reply. The cost leaves out checking the chain's key."""
    if isinstance(chain, OtherChain):
        scheme, key = (
            library.constant(SCHEMES[chain.scheme].enumerator),
            with_size(chain.public_key, "the key"),
        )
        struct = library.make("sx_drand_chain_decode", scheme, *key)
    else:
        struct = library.make(f"sx_drand_{one_of(chain, KNOWN, 'the chain')}")
    text = beacon.json() if isinstance(beacon, Beacon) else as_bytes(beacon, "the beacon")

    def steps(meter: Meter) -> Timed[int]:
        parsed = Out(library.sizeof("sx_drand_beacon"))
        library.succeeded(meter(library.call("sx_drand_parse", parsed, text, len(text))))
        randomness = Out(library.constant("SX_SHA256_BYTES"))
        return library.call(
            "sx_drand_verify", library.context, randomness, struct.value, parsed.data
        )

    return judge(library, steps)
