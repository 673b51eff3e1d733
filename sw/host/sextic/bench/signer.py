"""Where the bench makes the keys and signatures that its verifiers are timed on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sextic.backends import open_library
from sextic.library import Library
from sextic.reference import Curve


@contextmanager
def signer_for(library: Library, curve: Curve) -> Iterator[Library]:
    """The library itself, or this machine's if secrets may not go there."""
    if library.takes_secrets:
        yield library
    else:
        with closing(open_library("native", curve.name)) as native:
            yield native
