"""The holder of the master key in an identity-based scheme. All keys are packets."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from sextic.library import Library
from sextic.library.operands import Data, one_of, with_size
from sextic.machine import Timed
from sextic.protocols.packets import produce, sized
from sextic.protocols.randomness import SYSTEM, Entropy, source

__all__ = ["Authority"]

Scheme = Literal["bb1", "bf", "blmq"]


@dataclass(frozen=True)
class Authority:
    library: Library
    scheme: Scheme
    master: bytes = field(repr=False)

    def __post_init__(self) -> None:
        one_of(self.scheme, get_args(Scheme), "the scheme")

    @classmethod
    def generate(
        cls, library: Library, scheme: Scheme, entropy: Entropy | None = SYSTEM
    ) -> "Authority":
        one_of(scheme, get_args(Scheme), "the scheme")
        random = source(library, entropy, scalars=3 if scheme == "bb1" else 1)
        return cls(library, scheme, produce(library, f"sx_{scheme}_master_generate", random).value)

    def parameters(self) -> Timed[bytes]:
        """What senders and verifiers need."""
        master = sized(self.library, self.master)
        return produce(self.library, f"sx_{self.scheme}_params_derive", *master)

    def extract(self, identity: Data, entropy: Entropy | None = SYSTEM) -> Timed[bytes]:
        """The private key of an identity. Only BB1's is random."""
        library, function = self.library, f"sx_{self.scheme}_extract"
        random = [source(library, entropy, scalars=1)] if self.scheme == "bb1" else []
        master = sized(library, self.master)
        return produce(library, function, *master, *with_size(identity, "the identity"), *random)
