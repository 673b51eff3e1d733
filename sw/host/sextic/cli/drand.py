"""`sextic drand`: verifies a beacon that drand's HTTP API returned. It uses no network."""

import argparse
from contextlib import closing
from functools import partial

from sextic.cli.chain_info import read_chain
from sextic.cli.compressed import Compressed
from sextic.cli.documents import hex_bytes, json_object, number, read_json, source_name
from sextic.cli.files import one_standard_input
from sextic.cli.options import Commands, open_backend
from sextic.cli.protocol import add_action, add_protocol, choose_curve, report, verdict
from sextic.cli.results import steady
from sextic.errors import InputError, naming
from sextic.protocols import drand
from sextic.protocols.drand import Beacon, Chain, OtherChain

_CHAINED = drand.KNOWN["default"]


def register(commands: Commands) -> None:
    example = "sextic drand verify examples/beacon.json"
    parser = add_action(
        add_protocol(commands, "drand", "verify drand's random beacons", example),
        "verify",
        "verify a beacon, and print its randomness",
        example,
        _verify,
    )
    parser.add_argument("file", metavar="FILE", help="the beacon's JSON; - is standard input")
    chains = parser.add_mutually_exclusive_group()
    chains.add_argument(
        "--chain",
        choices=drand.KNOWN,
        help="default: the one whose signatures have the beacon's size",
    )
    chains.add_argument("--info", metavar="FILE", help="another chain's /info, which you trust")


def _verify(options: argparse.Namespace) -> int:
    one_standard_input(options.file, options.info)
    curve = choose_curve(options)
    if curve.name != "bls12_381":
        raise InputError(f"wrong curve: these chains are on bls12_381, not {curve.name}")
    with naming(source_name(options.file)):
        beacon = _beacon(json_object(read_json(options.file)))
    chain: Chain = options.chain or ("quicknet" if len(beacon.signature) == 48 else "default")
    if options.info is not None:
        with naming(source_name(options.info)):
            chain = read_chain(json_object(read_json(options.info)))
    scheme = chain.scheme if isinstance(chain, OtherChain) else drand.KNOWN[chain]
    groups = drand.SCHEMES[scheme]
    points = [Compressed("the signature", groups.signatures, beacon.signature)]
    if isinstance(chain, OtherChain):
        points.append(Compressed("the chain's key", groups.keys, chain.public_key))
    for point in points:
        point.check_size(curve, f"Wrong chain? This one's scheme is {scheme}")
    if scheme == _CHAINED and not beacon.previous_signature:
        raise InputError(f'the beacon has no "previous_signature", which {scheme} signs')

    with closing(open_backend(options)) as library:
        if fault := next(filter(None, (key.fault(library, curve) for key in points[1:])), None):
            raise InputError(fault)
        result = steady(options.backend, partial(drand.verify, library, chain, beacon))
        if not result:
            reason = points[0].fault(library, curve) or result.reason
            return verdict(options, False, result.cycles, reason)
    members = {"valid": True} if options.json else {"verdict": "valid"}
    name = options.info if isinstance(chain, OtherChain) else chain
    facts = {"chain": name, "round": beacon.round, "randomness": beacon.randomness}
    report(options, {**members, **facts}, result.cycles)
    return 0


def _beacon(members: dict[str, object]) -> Beacon:
    for key in ("round", "signature"):
        if key not in members:
            swapped = (
                ". It is a chain's info: are files swapped?" if "public_key" in members else ""
            )
            raise InputError(f'the beacon has no key "{key}"{swapped}')
    if not 1 <= (round_number := number(members["round"], '"round"')) < 2**64:
        raise InputError('"round" is out of range: it must be from 1 to 2^64 - 1')
    signature, previous, stated = (
        b"" if members.get(key) is None else hex_bytes(members[key], f'"{key}"')
        for key in ("signature", "previous_signature", "randomness")
    )
    if len(previous) > 96:
        raise InputError(f'"previous_signature" has {len(previous)} bytes, and the limit is 96')
    if len(stated) not in (0, 32):
        raise InputError(f'"randomness" has {len(stated)} bytes, not 32')
    return Beacon(round_number, signature, previous, stated)
