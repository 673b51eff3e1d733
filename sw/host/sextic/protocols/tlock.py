"""Timelock encryption as drand's tlock has it: a round's beacon opens what was locked to it.

>>> from sextic.backends import open_library
>>> library = open_library("native", "bls12_381")
>>> file = LockedFile(b"".join(encrypt(library, "quicknet", 1000, b"my bid").value))
>>> signature = bytes.fromhex(
...     "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b1957"
...     "6350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39"
... )
>>> b"".join(file.decrypt(library, Beacon(file.round, signature)).value)
b'my bid'
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sextic.errors import DecryptionError, InputError
from sextic.library import Library, Out, Refused
from sextic.library.operands import Data, as_bytes, as_integer, instance, with_size
from sextic.machine import Timed
from sextic.protocols import age, drand, randomness
from sextic.protocols.costs import Meter
from sextic.protocols.drand import Beacon, Chain, OtherChain
from sextic.protocols.hashing import Message, parts
from sextic.protocols.randomness import SYSTEM, Entropy
from sextic.protocols.verdicts import Verdict

__all__ = ["LockedFile", "decrypt_key", "encrypt", "encrypt_key"]

_NO_TIMELOCK = {
    drand.KNOWN["default"]: "each round signs the one before it, so none is known in advance",
    drand.KNOWN["evmnet"]: "Sextic has it only on bls12_381",
}
_HASH_BYTES = 32
_STANZA = re.compile("tlock ([0-9]{1,20}) ([0-9a-fA-F]{64})")


def encrypt_key(
    library: Library, chain: Chain, round: int, key: Data, entropy: Entropy | None = SYSTEM
) -> Timed[bytes]:
    """Locks 16 bytes. The cost leaves out checking the chain's key."""
    struct, number = _timelocking(library, chain), checked_round(round).to_bytes(8, "little")
    if len(key := as_bytes(key, "the key")) != age.KEY_BYTES:
        raise InputError(f"the key has {len(key)} bytes, not {age.KEY_BYTES}")
    meter, out = Meter(), Out(library.call("sx_tlock_size", struct).value)
    source = randomness.source(library, entropy, size=age.KEY_BYTES)
    meter(library.operate("sx_tlock_encrypt", out, out.size, struct, number, key, source))
    return meter.total(out.data)


def decrypt_key(
    library: Library, chain: Chain, beacon: Beacon | Data, ciphertext: Data
) -> Timed[bytes | None]:
    """None if the beacon does not open it. That is no verdict on the beacon: see tlock.h."""
    structs = _timelocking(library, chain), drand.beacon_struct(library, beacon).value
    meter, out = Meter(), Out(age.KEY_BYTES)
    arguments = out, *structs, *with_size(ciphertext, "the ciphertext")
    status = meter(library.call("sx_tlock_decrypt", library.context, *arguments))
    return meter.total(out.data if library.succeeded(status, unless="SX_ERR_DECRYPTION") else None)


def encrypt(
    library: Library,
    chain: Chain,
    round: int,
    plain: Message,
    *,
    armor: bool = False,
    entropy: Entropy = SYSTEM,
) -> Timed[Iterator[bytes]]:
    """An age file, in pieces. It reads `plain` as they are taken, and needs no library then."""
    need_timelock(chain)
    if len(name := hash_of(chain)) != _HASH_BYTES:
        raise InputError(
            f"a file names its chain by a hash of {_HASH_BYTES} bytes, and it has none"
        )
    # The hash leaves the scheme out, and under a wrong one no beacon would ever open the file.
    if (known := _known(name)) and (scheme := drand.scheme_of(known)) != drand.scheme_of(chain):
        raise InputError(f"wrong scheme: the hash is that of {known}, whose scheme is {scheme}")
    key, nonce = (randomness.draw(entropy, size) for size in (age.KEY_BYTES, age.NONCE_BYTES))
    meter = Meter()
    body = meter(encrypt_key(library, chain, round, key, entropy))
    stanza = age.Stanza(["tlock", str(checked_round(round)), name.hex()], body)
    file = age.seal(stanza, key, nonce, parts(plain))
    return meter.total(age.armoured(file) if instance(armor, bool, "armor") else file)


class Lock(NamedTuple):
    round: int
    chain_hash: bytes
    ciphertext: bytes

    def __str__(self) -> str:
        return f"round {self.round} of {name_of(self.chain_hash)}"


class FalseBeacon(DecryptionError):
    def __init__(self, lock: Lock, verdict: Verdict) -> None:
        super().__init__(f"the beacon is not that of {lock}: {verdict.reason}")
        self.verdict = verdict


class LockedFile:
    """An age file, binary or armoured. This reads its header, and `decrypt` the rest, once."""

    def __init__(self, file: Message) -> None:
        self._file = age.File.read(parts(file))
        self._locks = [_lock(s) for s in self._file.stanzas if s.arguments[0] == "tlock"]
        if not self._locks:
            raise InputError('this age file is not timelocked: it has no stanza "tlock"')

    @property
    def round(self) -> int:
        """Whose beacon opens it. Of several, the first that it names."""
        return self._locks[0].round

    @property
    def chain_hash(self) -> bytes:
        return self._locks[0].chain_hash

    def decrypt(
        self, library: Library, beacon: Beacon, chain: Chain | None = None
    ) -> Timed[Iterator[bytes]]:
        """The plain text, in pieces. Use none of it until all has come.

        The beacon is verified first, and the cost leaves that out.
        """
        chain, lock = self._choose(beacon, chain)
        if not (verdict := drand.verify(library, chain, beacon)):
            raise FalseBeacon(lock, verdict)
        meter = Meter()
        try:
            key = meter(decrypt_key(library, chain, beacon, lock.ciphertext))
        except Refused as refusal:
            raise InputError(f'the stanza "tlock" is damaged: {refusal}') from None
        if key is None:
            raise DecryptionError('the stanza "tlock" was altered: its beacon does not open it')
        return meter.total(self._file.unseal(key))

    def _choose(self, beacon: Beacon, chain: Chain | None) -> tuple[Chain, Lock]:
        locks, wanted = self._locks, b"" if chain is None else hash_of(chain)
        if wanted and not (locks := [lock for lock in locks if lock.chain_hash == wanted]):
            raise InputError(
                f"wrong chain: the file is locked to {self._locks[0]}, not to {name_of(wanted)}"
            )
        given = instance(beacon, Beacon, "the beacon").round
        if not (due := [lock for lock in locks if lock.round == given]):
            raise InputError(
                f"wrong round: the file is locked to {locks[0]}, and the beacon is of round {given}"
            )
        for lock in due:
            if found := chain or _known(lock.chain_hash):
                need_timelock(found)
                return found, lock
        raise InputError(f"the file is locked to {due[0]}, which is not built in: give its info")


def chain_for(file: LockedFile, beacon: Beacon, chain: Chain | None) -> Chain:
    """`chain`, or else the known one that the file names, if it is locked to the beacon's round."""
    return file._choose(beacon, chain)[0]


def checked_round(round: int) -> int:
    if not 1 <= (number := as_integer(round, "the round")) < 2**64:
        raise InputError("the round is out of range: it must be from 1 to 2^64 - 1")
    return number


def need_timelock(chain: Chain) -> None:
    if cause := _NO_TIMELOCK.get(scheme := drand.scheme_of(chain)):
        raise InputError(f"there is no timelock with the scheme {scheme}: {cause}. Use quicknet")


def hash_of(chain: Chain) -> bytes:
    drand.scheme_of(chain)  # refuses an unknown name
    if isinstance(chain, OtherChain):
        return as_bytes(chain.hash, "the chain's hash")
    return bytes.fromhex(drand.HASHES[chain])


def name_of(chain_hash: bytes) -> str:
    return f"the chain {_known(chain_hash) or chain_hash.hex()}"


def _known(chain_hash: bytes) -> Chain | None:
    return next((name for name in drand.NAMES if drand.HASHES[name] == chain_hash.hex()), None)


def _timelocking(library: Library, chain: Chain) -> bytes:
    need_timelock(chain)
    return drand.chain_struct(library, chain)


def _lock(stanza: age.Stanza) -> Lock:
    if not (match := _STANZA.fullmatch(" ".join(stanza.arguments))):
        raise InputError('the stanza "tlock" is damaged: it must name a round and a chain\'s hash')
    return Lock(checked_round(int(match[1])), bytes.fromhex(match[2]), stanza.body)
