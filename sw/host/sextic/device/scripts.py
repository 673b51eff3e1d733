"""Turns a call into the requests that make it, by the signatures of app/functions.h.

The firmware takes no memory from outside. A value here is therefore a script: the requests that
leave it on the firmware's stack, a line each. Joined scripts make an array, as joined structs do.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle

from sextic.api import api
from sextic.library.context import Argument, Fields

_BYTES_PER_LINE = 64
_NUMBERS = ("count", "option", "secrecy")
_PLAIN_BYTES = ("bytes", "digest", "random")
_ROWS = {"pairs": "sx_pair", "claims": "sx_bls_claim", "entries": "sx_ps_entry"}

Parameters = Sequence[tuple[str, Argument]]  # each word of a signature, with its argument


def of_call(function: str, parameters: Parameters) -> bytes:
    numbers = dict(parameters)
    request = " ".join(["call", function, *(str(numbers.get(name, 0)) for name in _NUMBERS)])
    operands = (_of_bytes(data) if plain else data for plain, data in _operands(parameters))
    return b"".join(operands) + f"{request}\n".encode()


def plain_size(parameters: Parameters) -> int:
    """The bytes of messages, tags and encodings that the firmware must hold at once."""
    return sum(len(data) for plain, data in _operands(parameters) if plain)


def _operands(parameters: Parameters) -> Iterator[tuple[bool, bytes]]:
    """Each, and whether it is plain bytes. An integer stands for one that is already there."""
    for word, argument in parameters:
        if isinstance(argument, Fields) and word == "random":
            yield True, _pool(argument)
        elif isinstance(argument, Fields) and word != "scratch":
            members = list(zip(cycle(api().types[_ROWS[word]].members), argument.members))
            for declared, member in members:
                if isinstance(member, bytes):
                    yield declared.base not in api().types, member
            if word == "pairs":
                yield True, bytes(bool(member) for m, member in members if m.name == "divide")
        elif isinstance(argument, bytes):
            yield word.removeprefix("&") in _PLAIN_BYTES, argument


def _pool(random: Fields) -> bytes:
    source = random.members[1]
    pool = source.members[0] if isinstance(source, Fields) else None
    return pool if isinstance(pool, bytes) else b""


def _of_bytes(data: bytes) -> bytes:
    starts = range(0, max(1, len(data)), _BYTES_PER_LINE)
    lines = (f"{'more' if k else 'bytes'} {data[k : k + _BYTES_PER_LINE].hex()}" for k in starts)
    return "".join(f"{line.rstrip()}\n" for line in lines).encode()
