"""The bench's rows for Groth16, the identity-based schemes, key agreement and aggregates.

Keys are loaded beforehand. Each row includes its hashing, and the validation of what it receives.
"""

import random
from collections.abc import Callable
from functools import partial

from sextic.bench.signer import signer_for
from sextic.library import Library
from sextic.machine import Timed
from sextic.protocols import agreement, groth16, ibe, ibs, ps
from sextic.protocols.authority import Authority, Scheme
from sextic.protocols.randomness import Entropy
from sextic.reference import Curve, Point

_Call = Callable[[], Timed[object]]
_IDENTITY, _MESSAGE = b"bob@example.com", bytes(range(32))


def _entropy(seed: int = 0) -> Entropy:
    """The same on every run. No key of the bench protects anything."""
    return random.Random(seed).randbytes


def _keys(library: Library, scheme: Scheme) -> tuple[bytes, bytes]:
    authority = Authority.generate(library, scheme, _entropy())
    return authority.parameters().value, authority.extract(_IDENTITY, _entropy(1)).value


def _groth16(library: Library, curve: Curve, lines: bool = True) -> _Call:
    """Whoever knows a key's logarithms can make a valid proof without a circuit."""
    draw = random.Random(0)
    alpha, beta, gamma, delta, ic0, ic1, x, a, b = (draw.randrange(1, curve.r) for _ in range(9))
    c = (a * b - alpha * beta - (ic0 + x * ic1) * gamma) * pow(delta, -1, curve.r) % curve.r

    def p(k: int) -> Point:
        return curve.g1_mul(k, curve.g1)

    def q(k: int) -> Point:
        return curve.g2_mul(k, curve.g2)

    key = groth16.Key(p(alpha), q(beta), q(gamma), q(delta), [p(ic0), p(ic1)])
    return partial(
        groth16.Verifier(library, key, lines=lines).verify, [x], groth16.Proof(p(a), q(b), p(c))
    )


def _kem(sending: bool, library: Library, _: Curve) -> _Call:
    parameters, key = _keys(library, "bb1")
    send = partial(ibe.Bb1Sender(library, parameters).encapsulate, _IDENTITY, _entropy(2))
    if sending:
        return send
    return partial(ibe.Bb1Recipient(library, key).decapsulate, send().value.capsule)


def _bf(sending: bool, library: Library, _: Curve) -> _Call:
    parameters, key = _keys(library, "bf")
    send = partial(ibe.BfSender(library, parameters).encrypt, _IDENTITY, _MESSAGE, _entropy(2))
    return send if sending else partial(ibe.BfRecipient(library, key).decrypt, send().value)


def _blmq_sign(library: Library, _: Curve) -> _Call:
    signer = ibs.Signer(library, _keys(library, "blmq")[1])
    return partial(signer.sign_digest, _MESSAGE, _entropy(2))


def _blmq_verify(library: Library, curve: Curve) -> _Call:
    with signer_for(library, curve) as signer:
        parameters, key = _keys(signer, "blmq")
        signature = ibs.Signer(signer, key).sign_digest(_MESSAGE, _entropy(2)).value
    return partial(ibs.Verifier(library, parameters).verify_digest, _IDENTITY, _MESSAGE, signature)


def _share(party: type[agreement.Ecdh | agreement.Joux], library: Library, _: Curve) -> _Call:
    return lambda: party(library, _entropy()).share


def _agree(
    party: type[agreement.Ecdh | agreement.Joux], peers: int, library: Library, _: Curve
) -> _Call:
    own, *others = (party(library, _entropy(seed)) for seed in range(peers + 1))
    return partial(own.finish, *(other.share.value for other in others))


def _second_signer(library: Library) -> tuple[bytes, list[bytes], Callable[[], Timed[bytes]]]:
    """The parameters, both public keys, and the call that adds the second signature."""
    entropy = _entropy()
    parameters = ps.generate_parameters(library, entropy).value
    aggregator = ps.Aggregator(library, parameters)
    secrets = [ps.generate_secret(library, entropy).value for _ in range(2)]
    keys = [ps.public_key(library, secret, entropy).value for secret in secrets]
    entries = [(ps.Key(library, key), _MESSAGE) for key in keys]
    first = aggregator.sign(entries[:1], secrets[0], entropy=entropy).value
    return parameters, keys, partial(aggregator.sign, entries, secrets[1], first, entropy)


def _ps_sign(library: Library, _: Curve) -> _Call:
    return _second_signer(library)[2]


def _ps_verify(library: Library, curve: Curve) -> _Call:
    with signer_for(library, curve) as signer:
        parameters, keys, sign = _second_signer(signer)
        aggregate = sign().value
    entries = [(ps.Key(library, key), _MESSAGE) for key in keys]
    return partial(ps.Aggregator(library, parameters).verify, entries, aggregate)


ROWS: tuple[tuple[str, str, Callable[[Library, Curve], _Call]], ...] = (
    ("groth16_verify", "Groth16 verify, one input", _groth16),
    ("kem_encapsulate", "BB1 KEM encapsulate", partial(_kem, True)),
    ("kem_decapsulate", "BB1 KEM decapsulate", partial(_kem, False)),
    ("bf_encrypt", "Boneh-Franklin encrypt", partial(_bf, True)),
    ("bf_decrypt", "Boneh-Franklin decrypt", partial(_bf, False)),
    ("blmq_sign", "BLMQ sign", _blmq_sign),
    ("blmq_verify", "BLMQ verify", _blmq_verify),
    ("ecdh_start", "ECDH, make a share", partial(_share, agreement.Ecdh)),
    ("ecdh_finish", "ECDH, derive the key", partial(_agree, agreement.Ecdh, 1)),
    ("joux_start", "Joux, make a share", partial(_share, agreement.Joux)),
    ("joux_finish", "Joux, derive the key", partial(_agree, agreement.Joux, 2)),
    ("ps_sign", "PS aggregate, second signer", _ps_sign),
    ("ps_verify", "PS aggregate, verify two", _ps_verify),
)
# Rows as they are timed where there is no room for stored lines.
WITHOUT_LINES = {"groth16_verify": partial(_groth16, lines=False)}
