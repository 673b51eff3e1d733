"""G1, G2, GT and their scalars as values with operators, for writing and pricing a protocol.

Scalars have `+`, `-`, `*` and `/`, also with an int, and `**` with a public int. Points have
`P + R`, `P - R`, `-P`, `k * P` and `P / k`. GT has `a * b`, `a / b` and `a ** k`. All have `==`,
`bytes(v)` and `hash(v)`. A scalar equals an int modulo r, but is another key in a dictionary.

A format is one of the C library's in lower case, and "compressed" by default. Decoding refuses the
identity, from which many forgeries are made, unless it is given `allow_identity=True`.

A value serves only the groups that made it, so move it to others with `encode` and `decode`. An
element has no truth value, so that `assert pair(P, Q)` cannot pass by mistake. A secret does not
print its digits, and no value can be pickled. docs/reference/groups.md has an example.
"""

from contextlib import AbstractContextManager
from os import PathLike

from sextic.backends import open_library
from sextic.groups.costs import Cost, measuring
from sextic.groups.home import Home
from sextic.groups.pairings import pair, pair_product, pair_product_is_one
from sextic.groups.sets import PointGroup, ScalarField, TargetGroup
from sextic.groups.values import G1, G2, GT, Element, Scalar
from sextic.library import Library
from sextic.library.operands import Data, as_bytes, instance
from sextic.protocols import hashing, kdf
from sextic.protocols.hashing import Message
from sextic.protocols.randomness import SYSTEM, Entropy

__all__ = [
    "G1",
    "G2",
    "GT",
    "Cost",
    "Groups",
    "PointGroup",
    "Scalar",
    "ScalarField",
    "TargetGroup",
    "open_groups",
    "pair",
    "pair_product",
    "pair_product_is_one",
    "transcript",
]


class Groups:
    """The groups of a library's curve. Closing them closes the library."""

    def __init__(self, library: Library, *, entropy: Entropy = SYSTEM) -> None:
        self._home = Home(instance(library, Library, "the library"))
        self._scalars = ScalarField(self._home, entropy)
        self._g1, self._g2 = PointGroup(self._scalars, G1), PointGroup(self._scalars, G2)
        self._gt = TargetGroup(self._scalars, self._g1, self._g2)

    @property
    def scalars(self) -> ScalarField:
        return self._scalars

    @property
    def g1(self) -> PointGroup[G1]:
        return self._g1

    @property
    def g2(self) -> PointGroup[G2]:
        return self._g2

    @property
    def gt(self) -> TargetGroup:
        return self._gt

    @property
    def curve(self) -> str:
        return self._home.curve

    @property
    def order(self) -> int:
        """r, the prime order of all three groups."""
        return self._home.order

    @property
    def library(self) -> Library:
        """For the classes of sextic.protocols, whose calls `measure` counts too."""
        return self._home.library

    def hash_to_bytes(self, message: Message, size: int, *, tag: Data) -> bytes:
        """expand_message_xmd of RFC 9380."""
        with self._home.computing(secret=True) as library:
            return hashing.to_bytes(library, message, tag, size).value

    def hkdf(self, material: Data, size: int, *, salt: Data = b"", info: Data = b"") -> bytes:
        """HKDF with SHA-256, by RFC 5869."""
        with self._home.computing(secret=True) as library:
            return kdf.hkdf(library, material, size, salt=salt, info=info).value

    def measure(self) -> AbstractContextManager[Cost]:
        """`with groups.measure() as cost:` adds up the C calls of the block. Blocks may nest."""
        return measuring(self.library)

    def close(self) -> None:
        if self.library.context:
            self.library.close()

    def __enter__(self) -> "Groups":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Groups of {self.curve}>"


def open_groups(
    backend: str = "native",
    curve: str = "bls12_381",
    *,
    port: str | PathLike[str] | None = None,
    entropy: Entropy = SYSTEM,
) -> Groups:
    """The groups on a library of their own, with the arguments of `open_library`."""
    return Groups(open_library(backend, curve, port=port), entropy=entropy)


def transcript(*parts: Scalar | G1 | G2 | GT | Data) -> bytes:
    """The parts as one message for a hash, such that no other parts give the same bytes.

    Each follows its length in four big-endian bytes. An element of a group is in the raw format.
    """
    return b"".join(len(data).to_bytes(4, "big") + data for data in map(_part, parts))


def _part(part: Scalar | Element | Data) -> bytes:
    if isinstance(part, Element):
        return part.encode("raw")
    return part.encode() if isinstance(part, Scalar) else as_bytes(part, "each part")
