"""Openings of KZG commitments on bls12_381, as EIP-4844 verifies them.

The zero polynomial has infinity as its commitment, and as each of its proofs:

>>> from sextic.backends import open_library
>>> infinity, five = bytes([0xC0]) + bytes(47), (5).to_bytes(32, "big")
>>> verifier = Verifier(open_library("native", "bls12_381"))
>>> bool(verifier.verify(Opening(commitment=infinity, z=five, y=bytes(32), proof=infinity)))
True
>>> bool(verifier.verify(Opening(commitment=infinity, z=five, y=five, proof=infinity)))
False
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sextic.errors import InputError
from sextic.library import Library, Refused
from sextic.library.operands import Data, as_bytes, in_order, instance
from sextic.protocols.verdicts import Verdict, reworded, verdict

__all__ = ["Opening", "Verifier"]

SIZES = {"commitment": 48, "z": 32, "y": 32, "proof": 48}  # the members of an sx_kzg_opening
_POINTS = "commitment", "proof"
_KNOWN_TAU = (
    "the set-up point is the identity, the generator or its opposite, so anyone can forge proofs. "
    "[tau]G2 is the second of a set-up's points in G2"
)


@dataclass(frozen=True)
class Opening:
    """The committed polynomial is y at z. Points are compressed, and scalars big-endian."""

    commitment: Data
    z: Data
    y: Data
    proof: Data


class Verifier:
    """`setup` is the compressed point [tau]G2 of a set-up. The default is Ethereum's."""

    def __init__(self, library: Library, setup: Data | None = None) -> None:
        self._library = instance(library, Library, "the library")
        with reworded("SX_ERR_WRONG_CURVE", "KZG openings are on bls12_381 alone"):
            self._tau = library.make("sx_kzg_ethereum").value
        if setup is not None:
            with _blaming("the set-up point"):
                self._tau = library.g2.decode(setup, "compressed").value

    def verify(self, opening: Opening) -> Verdict:
        """verify_kzg_proof. A malformed point, or a scalar of r or more, is an error instead."""
        return self.verify_batch([opening])

    def verify_batch(self, openings: Sequence[Opening]) -> Verdict:
        """Whether all of them are valid. An empty list is an error."""
        library, listed = self._library, list(in_order(openings, "the openings"))
        places = [f"opening {k + 1}: " if len(listed) > 1 else "" for k in range(len(listed))]
        checked = [*map(_members, listed, places)]
        array = b"".join(data for members in checked for data in members.values())
        result = library.call(
            "sx_kzg_verify_vartime", library.context, self._tau, array, len(listed)
        )
        try:
            with reworded("SX_ERR_DEGENERATE", _KNOWN_TAU):
                return verdict(library, result, "SX_ERR_PROOF")
        except Refused:
            for members, place in zip(checked, places, strict=True):
                self._name_the_fault(members, place)
            raise

    def _name_the_fault(self, members: dict[str, bytes], place: str) -> None:
        for name, data in members.items():
            with _blaming(f"{place}{name}"):
                if name in _POINTS:
                    self._library.g1.decode(data, "compressed")
                    continue
                with reworded("SX_ERR_RANGE", "it is not below the group order r"):
                    self._library.scalars.decode(data)


def _members(opening: Opening, place: str) -> dict[str, bytes]:
    if not isinstance(opening, Opening):
        raise InputError(f"{place}an Opening is needed, not {type(opening).__name__}")
    members = {name: as_bytes(getattr(opening, name), f"{place}{name}") for name in SIZES}
    for name, data in members.items():
        if len(data) != SIZES[name]:
            kind = "a compressed point of G1" if name in _POINTS else "a field element"
            text = f"{place}{name} has {len(data)} bytes, and {kind} has {SIZES[name]}"
            raise Refused(text, "SX_ERR_LENGTH")
    return members


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{name}: {refusal}", refusal.name) from None
