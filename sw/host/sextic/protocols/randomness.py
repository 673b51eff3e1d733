"""Hands this machine's randomness to the C library, wherever that runs."""

import secrets
from collections.abc import Callable

from sextic.library import Library
from sextic.library.context import Fields
from sextic.library.operands import as_bytes, wrong_type

Entropy = Callable[[int], bytes]
SYSTEM: Entropy = secrets.token_bytes


def draw(entropy: Entropy, size: int) -> bytes:
    if not callable(entropy):
        raise wrong_type(entropy, "the entropy", "a function")
    return as_bytes(entropy(size), "what the entropy gives")


def source(library: Library, entropy: Entropy | None, *, scalars: int = 0, size: int = 0) -> Fields:
    """An sx_random with enough for `scalars` scalars and `size` more bytes. None has no source."""
    if entropy is None:
        return Fields.of("sx_random", {})
    pool = draw(entropy, scalars * (library.scalar_bytes + 16) + size)
    drawn = Fields.of("sx_random_pool", {"bytes": pool, "size": len(pool)})
    return Fields.of("sx_random", {"fill": library.symbol("sx_random_pool_fill"), "source": drawn})
