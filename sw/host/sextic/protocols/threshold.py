"""Threshold BLS: any t of n shares of a key make an ordinary BLS signature.

Each function takes the suite and the tag from a Bls. Share i is f(i), where the key is f(0). The
commitments are the public keys of f's coefficients, so the first is the group's key.

>>> from sextic.backends import open_library
>>> bls = Bls(open_library("native", "bls12_381"))
>>> pair = bls.generate().value
>>> dealing = split(bls, pair.secret, 2, 3).value
>>> partials = [sign(bls, pair.public, share, b"hello").value for share in dealing.shares[1:]]
>>> result = combine(bls, pair.public, b"hello", partials, 2, dealing.commitments)
>>> bool(bls.verify(pair.public, b"hello", result.signature))
True
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sextic.errors import InputError
from sextic.library import Out, Refused
from sextic.library.context import Argument, converted
from sextic.library.groups import scratch_of
from sextic.library.operands import Data, as_bytes, as_integer, in_order, instance, with_size
from sextic.machine import Timed
from sextic.protocols import randomness
from sextic.protocols.bls import Bls, Key
from sextic.protocols.bls_structs import checked, compressed, loaded, pair_in, public_in, tagged
from sextic.protocols.costs import Meter
from sextic.protocols.randomness import SYSTEM, Entropy
from sextic.protocols.verdicts import Verdict, judge, reworded

__all__ = [
    "Combination",
    "Dealing",
    "Partial",
    "Share",
    "combine",
    "combine_unverified",
    "share_key",
    "sign",
    "split",
    "verify_partial",
    "verify_share",
]

MAX_SHARES = 1024
_MAX_SEARCHED = 64  # the search for a wrong partial takes a time in the cube of the threshold
_UNNAMED = (
    "the combined signature does not verify, so a partial is wrong or not of this group, or the "
    "threshold is too low. The dealer's commitments would show which"
)


@dataclass(frozen=True)
class Share:
    index: int
    secret: bytes = field(repr=False)
    public: bytes


@dataclass(frozen=True)
class Dealing:
    commitments: list[bytes]
    shares: list[Share]


@dataclass(frozen=True)
class Partial:
    index: int
    signature: bytes
    public: bytes | None = None  # its share's key, as its sender states it


@dataclass(frozen=True)
class Combination:
    """True only with a signature that verifies. `wrong` has the cause for each index left out."""

    signature: bytes | None
    wrong: dict[int, str]
    reason: str | None
    cycles: int | None  # of the interpolation
    check_cycles: int | None  # of all the rest

    def __bool__(self) -> bool:
        return self.signature is not None


def split(
    bls: Bls, secret: Data, threshold: int, count: int, entropy: Entropy | None = SYSTEM
) -> Timed[Dealing]:
    """The shares have the indices 1 to `count`."""
    library, count = instance(bls, Bls, "the suite").library, as_integer(count, "the count")
    threshold = checked_threshold(threshold, count)
    whole, sizes = loaded(bls, secret), [library.sizeof(f"sx_bls_{t}") for t in ("secret", "key")]
    shares, keys = Out(count * sizes[0]), Out(threshold * sizes[1])
    random = randomness.source(library, entropy, scalars=threshold - 1)
    cost = library.operate("sx_threshold_split", shares, count, keys, threshold, whole, random)
    pairs = [pair_in(bls, struct) for struct in _items(shares, count)]
    dealing = Dealing(
        [public_in(bls, struct) for struct in _items(keys, threshold)],
        [Share(index, pair.secret, pair.public) for index, pair in enumerate(pairs, start=1)],
    )
    return converted(cost, lambda _: dealing)


def share_key(bls: Bls, commitments: Sequence[Key], index: int) -> Timed[bytes]:
    """The public key of the share with that index."""
    meter = Meter()
    made = _share_key(_direct(bls), meter, _commitments(bls, meter, commitments), index)
    return meter.total(public_in(bls, made))


def verify_share(bls: Bls, commitments: Sequence[Key], index: int, secret: Data) -> Verdict:
    """Whether the share is the one that the dealer committed to."""
    library, share = instance(bls, Bls, "the suite").library, loaded(bls, secret)
    index = _index(index)

    def steps(meter: Meter) -> Timed[None]:
        arguments = share, index, *_commitments(bls, meter, commitments)
        with reworded("SX_ERR_MISMATCH", f"the share is not the commitments' share {index}"):
            return library.operate("sx_threshold_share_verify_vartime", *arguments)

    return judge(library, lambda meter: converted(steps(meter), lambda _: 0))


def sign(bls: Bls, group_key: Key, share: Share, message: Data) -> Timed[Partial]:
    """The cost leaves out loading the share and the group's key, which firmware does once."""
    secret = loaded(instance(bls, Bls, "the suite"), instance(share, Share, "the share").secret)
    out, index = Out(bls.signature_size), _index(share.index)
    with tagged(bls, _key(bls, Meter(), group_key)) as group:
        arguments = secret, group, *with_size(message, "the message")
        cost = bls.library.operate("sx_threshold_sign", out, out.size, *arguments)
    return converted(cost, lambda _: Partial(index, out.data, public_in(bls, secret)))


def verify_partial(
    bls: Bls, group_key: Key, share_key: Key, message: Data, partial: Partial
) -> Verdict:
    """Take `share_key` from the commitments, and not from the partial's sender."""
    text = as_bytes(message, "the message")
    _check_indices([partial], 1)

    def steps(meter: Meter) -> Timed[int]:
        structs = _decoded(bls, meter, partial), _key(bls, meter, share_key)
        return _verify_partial(bls, *structs, _key(bls, meter, group_key), text)

    return judge(_direct(bls).library, steps)


def combine_unverified(bls: Bls, partials: Sequence[Partial], threshold: int) -> Timed[bytes]:
    """From the first `threshold` partials, right or wrong. The cost leaves out decoding them."""
    listed = list(in_order(partials, "the partials"))
    threshold = _check_indices(listed, threshold)
    return _interpolate(bls, [_decoded(_direct(bls), Meter(), p) for p in listed[:threshold]])


def combine(
    bls: Bls,
    group_key: Key,
    message: Data,
    partials: Sequence[Partial],
    threshold: int,
    commitments: Sequence[Key] | None = None,
) -> Combination:
    """Checks each partial, combines `threshold` of those that hold, and verifies the result.

    Without commitments, a partial is checked against the key that it states, if it states one.
    """
    listed, text = list(in_order(partials, "the partials")), as_bytes(message, "the message")
    threshold, checks = _check_indices(listed, threshold), Meter()
    group = checked(_direct(bls), checks, group_key)
    committed = None if commitments is None else _commitments(bls, checks, commitments)
    if committed and (public_in(bls, committed[0]), committed[1]) != (group.encoded, threshold):
        raise InputError(f"there must be {threshold} commitments, and the first is the group's key")

    good: dict[int, bytes] = {}
    wrong: dict[int, str] = {}
    for partial in listed:
        try:
            good[partial.index] = _admitted(bls, checks, partial, group.struct, text, committed)
        except Refused as refusal:
            wrong[partial.index] = str(refusal)

    if len(good) >= threshold:
        for chosen in _subsets(list(good), threshold):
            made = _interpolate(bls, [good[index] for index in chosen])
            if checks(bls.verify(group, text, made.value)):
                if not committed:
                    wrong |= _strangers(bls, checks, good, chosen, made.value)
                return Combination(made.value, wrong, None, made.cycles, checks.total(None).cycles)
            checks(made)
    causes = [f"the partial signature of index {k} is wrong: {cause}" for k, cause in wrong.items()]
    reason = "; ".join(causes + [_UNNAMED] * (len(good) >= threshold))
    return Combination(None, wrong, reason, None, checks.total(None).cycles)


def checked_threshold(threshold: int, count: int, noun: str = "shares") -> int:
    if count > MAX_SHARES:
        raise InputError(f"too many {noun}: the limit is {MAX_SHARES:,}")
    if (threshold := as_integer(threshold, "the threshold")) < 1:
        raise Refused("the threshold must be at least 1", "SX_ERR_THRESHOLD")
    if count < threshold:
        cause = f"too few {noun}: the threshold is {threshold}, and their count is {count}"
        raise Refused(cause, "SX_ERR_THRESHOLD")
    return threshold


def _admitted(
    bls: Bls,
    meter: Meter,
    partial: Partial,
    group: bytes,
    message: bytes,
    commitments: tuple[bytes, int] | None,
) -> bytes:
    """The struct of a partial that passes whatever check there is for it. Raises Refused."""
    struct = _decoded(bls, meter, partial)
    if commitments:
        key = _share_key(bls, meter, commitments, partial.index)
    elif partial.public is not None:
        key = _key(bls, meter, partial.public)
    else:
        return struct
    bls.library.succeeded(meter(_verify_partial(bls, struct, key, group, message)))
    return struct


def _subsets(indices: list[int], threshold: int) -> Iterable[list[int]]:
    """The first ones, and then with a spare in the place of each: so one stranger is found."""
    first, spare = indices[:threshold], indices[threshold : threshold + 1]
    yield first
    if spare and threshold <= _MAX_SEARCHED:
        yield from ([*first[:k], *spare, *first[k + 1 :]] for k in range(threshold))


def _strangers(
    bls: Bls, meter: Meter, partials: dict[int, bytes], chosen: list[int], signature: bytes
) -> dict[int, str]:
    """A right partial gives the same signature in the place of another."""
    if len(chosen) > _MAX_SEARCHED:
        return {}
    rest = [partials[index] for index in chosen[1:]]
    return {
        index: "it is not from the group's share of that index"
        for index, struct in partials.items()
        if index not in chosen and meter(_interpolate(bls, [struct, *rest])) != signature
    }


def _direct(bls: Bls) -> Bls:
    if not instance(bls, Bls, "the suite").library.has_memory:
        raise InputError("a board's firmware does not offer threshold BLS. Run this without --port")
    return bls


def _index(index: int) -> int:
    if (index := as_integer(index, "a share's index")) == 0:
        cause = "a share's index is 0, which is the key's own place: indices start at 1"
        raise Refused(cause, "SX_ERR_SHARE_INDEX")
    if not 0 < index < 2**32:
        raise Refused("a share's index must be from 1 to 2^32 - 1", "SX_ERR_SHARE_INDEX")
    return index


def _check_indices(partials: Sequence[Partial], threshold: int) -> int:
    """The library would refuse the same, but cannot say which index."""
    seen = set()
    for partial in partials:
        if (index := _index(instance(partial, Partial, "a partial").index)) in seen:
            raise Refused(
                f"the index {index} is repeated: a share counts once", "SX_ERR_SHARE_INDEX"
            )
        seen.add(index)
    return checked_threshold(threshold, len(partials), "partial signatures")


def _items(array: Out, count: int) -> list[bytes]:
    size = array.size // count
    return [array.data[k : k + size] for k in range(0, array.size, size)]


def _key(bls: Bls, meter: Meter, key: Key) -> bytes:
    return checked(bls, meter, key).struct


def _commitments(bls: Bls, meter: Meter, keys: Sequence[Key]) -> tuple[bytes, int]:
    listed = list(in_order(keys, "the commitments"))
    if not 1 <= len(listed) <= MAX_SHARES:
        raise InputError(f"there must be 1 to {MAX_SHARES:,} commitments")
    return b"".join(_key(bls, meter, key) for key in listed), len(listed)


def _share_key(bls: Bls, meter: Meter, commitments: tuple[bytes, int], index: int) -> bytes:
    return meter(bls.library.make("sx_threshold_share_key_vartime", _index(index), *commitments))


def _decoded(bls: Bls, meter: Meter, partial: Partial) -> bytes:
    signature = compressed(bls, meter, partial.signature)
    arguments = bls.suite, _index(partial.index), signature, len(signature)
    return meter(bls.library.make("sx_threshold_partial_decode", *arguments))


def _verify_partial(
    bls: Bls, partial: bytes, key: bytes, group: bytes, message: bytes
) -> Timed[int]:
    with tagged(bls, group) as struct:
        arguments = partial, key, struct, message, len(message)
        return bls.library.call("sx_threshold_partial_verify", bls.library.context, *arguments)


def _interpolate(bls: Bls, partials: Sequence[bytes]) -> Timed[bytes]:
    out, count = Out(bls.signature_size), len(partials)
    arguments: tuple[Argument, ...] = b"".join(partials), count, count, scratch_of()
    function = "sx_threshold_combine_unverified_vartime"
    return converted(bls.library.operate(function, out, out.size, *arguments), lambda _: out.data)
