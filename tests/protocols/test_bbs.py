"""BBS against tests/support/bbs_model.py, on every backend."""

import random
from contextlib import ExitStack, closing
from functools import cache, partial

import pytest

from sextic.backends import open_library
from sextic.bench import bbs as bench
from sextic.bench import headline
from sextic.errors import InputError
from sextic.library import AcceleratorFailed, Fields, Out, StatusError
from sextic.protocols import randomness
from sextic.protocols.bbs import Bbs
from sextic.reference import CURVES
from support import bbs_model as model
from support.subjects import on_curves, refusal

CURVE, SECRET = CURVES["bls12_381"], 2**250 + 12345
KEY, SECRET_KEY = model.public_key(SECRET), model.scalars(SECRET)
HEADER, CHALLENGE = b"fleet-7", b"nonce"
MESSAGES = (b"serial=1093", b"model=T2", b"", bytes(range(200)))
HEADERS = {"header": HEADER, "presentation_header": CHALLENGE}
INFINITY, STORED = b"\xc0" + bytes(47), 32


def entropy(size):
    return random.Random(1).randbytes(size)


@cache
def signature(messages=MESSAGES):
    return model.sign(SECRET, HEADER, messages)


@cache
def proof(indexes=(1, 3), messages=MESSAGES):
    return model.prove(KEY, signature(messages), HEADER, CHALLENGE, messages, indexes, entropy)


def replaced(data, start, new):
    return data[:start] + new + data[start + len(new) :]


@pytest.fixture
def bbs(library):
    return Bbs(library("native", "bls12_381"))


@pytest.fixture(params=[0, 4, 5], ids=["plain", "prepared", "prepared for others"])
def key(request, bbs):
    with bbs.prepared(KEY, header=HEADER, count=request.param) as prepared:
        yield prepared if request.param else KEY


def check_proof(bbs, key, data, indexes=(1, 3), messages=None, **headers):
    shown = [MESSAGES[i] for i in indexes] if messages is None else messages
    return bbs.verify_proof(key, indexes, shown, data, **HEADERS | headers)


def round_trip(bbs, messages, indexes):
    signed, shown = signature(messages), [messages[i] for i in indexes]
    assert bbs.sign(SECRET_KEY, messages, header=HEADER).value == signed
    assert bbs.verify(KEY, messages, signed, header=HEADER)
    credential = bbs.credential(KEY, messages, signed, header=HEADER).value
    made = bbs.prove(credential, indexes, presentation_header=CHALLENGE, entropy=entropy).value
    assert made == proof(indexes, messages)
    with bbs.prepared(KEY, header=HEADER, count=len(messages)) as key:
        assert check_proof(bbs, key, made, indexes, shown)


@on_curves("bls12_381")
def test_it_agrees_with_the_model(on):
    round_trip(Bbs(on.library), MESSAGES, (1, 3))


@pytest.mark.parametrize(
    ("count", "indexes"),
    [(0, ()), (1, (0,)), (4, ()), (9, (0, 8)), (STORED + 3, (*range(3, STORED), STORED + 1))],
    ids=["none", "all shown", "all hidden", "several batches", "past the stored generators"],
)
def test_other_counts(bbs, count, indexes):
    round_trip(bbs, tuple(b"m%d" % k for k in range(count)), indexes)


def test_keys(bbs):
    material = bytes(range(40))
    for more in [], [b"info"], [bytes(300), b"tag"]:
        pair, secret = bbs.derive(material, *more).value, model.keygen(material, *more)
        assert (pair.secret, pair.public) == (model.scalars(secret), model.public_key(secret))
    assert bbs.generate(entropy).value == bbs.derive(entropy(32)).value
    assert bbs.key_pair(SECRET_KEY).value.public == KEY
    for bad in [bytes(31)], [material, bytes(65536)], [material, b"", bytes(256)]:
        assert refusal(bbs.derive, *bad) == "SX_ERR_LENGTH"
    assert refusal(bbs.derive, material, b"", b"") == "SX_ERR_TAG"
    assert refusal(bbs.key_pair, bytes(32)) == "SX_ERR_DEGENERATE"
    assert refusal(bbs.key_pair, CURVE.r.to_bytes(32, "big")) == "SX_ERR_RANGE"


def test_two_proofs_share_nothing(bbs):
    credential = bbs.credential(KEY, MESSAGES, signature(), header=HEADER).value
    both = [bbs.prove(credential, [1, 3], presentation_header=CHALLENGE).value for _ in range(2)]
    assert all(check_proof(bbs, KEY, made) for made in both)
    pieces = [data[k : k + 16] for data in [*both, signature()] for k in range(0, len(data), 16)]
    assert len(set(pieces)) == len(pieces)


# ---- What does not verify ----


def test_a_signature_covers_everything(bbs, key):
    assert bbs.verify(key, MESSAGES, signature(), header=HEADER)
    b, _, _ = model.commitment(KEY, HEADER, MESSAGES)
    for messages, data, header in [
        (MESSAGES, signature(), b""),
        (MESSAGES[::-1], signature(), HEADER),
        (MESSAGES[:-1], signature(), HEADER),
        ((*MESSAGES, b""), signature(), HEADER),
        (MESSAGES, model.sign(SECRET + 1, HEADER, MESSAGES), HEADER),
        (MESSAGES, model.points(b) + model.scalars(1), HEADER),  # B - [e] A is the identity
    ]:
        assert bbs.verify(key, messages, data, header=header).status == "SX_ERR_SIGNATURE"
        load = partial(bbs.credential, header=header)
        assert refusal(load, key, messages, data) == "SX_ERR_SIGNATURE"


def test_a_proof_covers_everything(bbs, key):
    good = proof()
    assert check_proof(bbs, key, good)
    verdicts = [
        check_proof(bbs, key, good, header=b""),
        check_proof(bbs, key, good, presentation_header=b"other"),
        check_proof(bbs, key, good, messages=[b"model=T3", MESSAGES[3]]),
        check_proof(bbs, key, good, (0, 3), [MESSAGES[1], MESSAGES[3]]),
        check_proof(bbs, key, good + good[-32:]),
        check_proof(bbs, model.public_key(SECRET + 1), good),
        *(check_proof(bbs, key, replaced(good, k, signature()[:48])) for k in (0, 48, 96)),
        *(check_proof(bbs, key, replaced(good, k, model.scalars(5))) for k in range(144, 336, 32)),
    ]
    assert {verdict.status for verdict in verdicts} == {"SX_ERR_PROOF"}


@cache
def forged_proof():
    false = model.points(model.generator(1)) + model.scalars(7)
    return model.prove(KEY, false, HEADER, CHALLENGE, MESSAGES, (1, 3), entropy)


def test_a_proof_of_a_false_signature_fails_by_its_pairing_alone(bbs, key):
    assert check_proof(bbs, key, forged_proof()).status == "SX_ERR_PROOF"


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["m33", "accel"])
def test_the_same_on_a_device(library, backend):
    bbs = Bbs(library(backend, "bls12_381"))
    with bbs.prepared(KEY) as prepared:
        assert not any(check_proof(bbs, key, forged_proof()) for key in (KEY, prepared))


def test_forbidden_points_and_scalars(bbs):
    x, _ = CURVE.first_point(1)
    outside = (x | 1 << 383).to_bytes(48, "big")
    bad_points = {INFINITY: "SX_ERR_DEGENERATE", outside: "SX_ERR_NOT_IN_SUBGROUP"}
    bad_scalars = {bytes(32): "SX_ERR_DEGENERATE", CURVE.r.to_bytes(32, "big"): "SX_ERR_RANGE"}
    load = partial(bbs.credential, KEY, MESSAGES, header=HEADER)
    for faults, in_signature, in_proof in [
        (bad_points, 0, range(0, 144, 48)),
        (bad_scalars, 48, range(144, len(proof()), 32)),
    ]:
        for bad, status in faults.items():
            data = replaced(signature(), in_signature, bad)
            assert bbs.verify(KEY, MESSAGES, data).status == refusal(load, data) == status
            for start in in_proof:
                assert check_proof(bbs, KEY, replaced(proof(), start, bad)).status == status
    assert check_proof(bbs, INFINITY + bytes(48), proof()).status == "SX_ERR_DEGENERATE"


def test_tables_of_another_key_are_not_used(bbs):
    library, other = bbs.library, model.public_key(SECRET + 1)
    ours, theirs = (library.make("sx_bbs_key_decode", k, 96).value for k in (KEY, other))
    with library.held(ours) as first, library.room("sx_bbs_tables") as tables:
        for key in first, theirs:
            library.operate("sx_bbs_key_prepare", key, tables, HEADER, len(HEADER), 4)
        shown = content(MESSAGES[1::2]), presentation([1, 3]), proof(), len(proof())
        assert (
            library.call("sx_bbs_verify_proof_vartime", library.context, first, *shown).value == 0
        )


# ---- Refusals, by the C library itself ----


def array(messages):
    return Fields([part for message in messages for part in (message, len(message))])


def content(messages):
    return Fields([HEADER, len(HEADER), array(messages), len(messages)])


def presentation(indexes):
    return Fields([CHALLENGE, len(CHALLENGE), Fields(indexes), len(indexes)])


def c_prove(bbs, indexes, messages=MESSAGES, size=None, source=None):
    """The name of the status, and what became of an output that was all ones."""
    library = bbs.library
    struct = bbs.credential(KEY, MESSAGES, signature(), header=HEADER).value.struct
    size = size or 272 + 32 * (len(messages) - len(indexes))
    source = randomness.source(library, entropy, scalars=9) if source is None else source
    arguments = size, struct, array(messages), len(messages), presentation(indexes), source
    with library.held(b"\xff" * size) as out:
        with pytest.raises(StatusError) as caught:
            library.operate("sx_bbs_prove", out, *arguments)
        return caught.value.name, set(library.machine.read(out, size))


def c_verify(bbs, indexes, messages, data):
    key = bbs.library.make("sx_bbs_key_decode", KEY, len(KEY)).value
    arguments = key, content(messages), presentation(indexes), data, len(data)
    return refusal(bbs.library.operate, "sx_bbs_verify_proof_vartime", *arguments)


@pytest.mark.parametrize(
    ("indexes", "cause"),
    [([3, 1], "order"), ([1, 1], "repeated"), ([1, 4], "range"), ([1, 2**32 + 3], "range")],
)
def test_bad_indexes(bbs, indexes, cause):
    assert c_prove(bbs, indexes) == ("SX_ERR_DISCLOSURE", {0xFF})
    assert c_verify(bbs, indexes, MESSAGES[:2], proof()) == "SX_ERR_DISCLOSURE"
    with pytest.raises(InputError, match=f"index {indexes[1]} .*{cause}"):
        check_proof(bbs, KEY, proof(), indexes, MESSAGES[:2])


def test_bad_sizes_and_counts(bbs):
    for data in proof()[:-1], proof()[:240], proof() + bytes(32 * 4093):
        assert c_verify(bbs, [1, 3], MESSAGES[:2], data) == "SX_ERR_LENGTH"
        assert refusal(check_proof, bbs, KEY, data) == "SX_ERR_LENGTH"
    assert c_verify(bbs, [1, 3], MESSAGES[:1], proof()) == "SX_ERR_MISMATCH"
    assert c_prove(bbs, [1], size=400) == ("SX_ERR_LENGTH", {0xFF})
    assert c_prove(bbs, [1], [b""] * 4097) == ("SX_ERR_LENGTH", {0xFF})
    assert refusal(bbs.verify, KEY, MESSAGES, signature()[1:]) == "SX_ERR_LENGTH"
    assert refusal(bbs.verify, KEY[1:], MESSAGES, signature()) == "SX_ERR_LENGTH"


def test_a_credential_proves_only_its_own_messages(bbs):
    moved = (MESSAGES[0], MESSAGES[1][:-1], MESSAGES[1][-1:], MESSAGES[3])
    for messages in moved, MESSAGES[:3], (*MESSAGES, b""):
        assert c_prove(bbs, [1], messages) == ("SX_ERR_MISMATCH", {0xFF})


def test_there_is_no_proof_without_a_working_source(bbs):
    source = partial(randomness.source, bbs.library)
    for broken in (
        0,
        source(None),
        source(bytes, scalars=9),
        source(lambda size: entropy(48) * (size // 48), scalars=9),
    ):
        assert c_prove(bbs, [1], source=broken) == ("SX_ERR_NO_RANDOM", {0xFF})
    # It runs out after the output has held two masks.
    assert c_prove(bbs, [1], source=source(entropy, scalars=7)) == ("SX_ERR_NO_RANDOM", {0})


def test_null_pointers(bbs):
    library = bbs.library
    secret = library.make("sx_bbs_secret_decode", SECRET_KEY, 32).value
    held = bbs.credential(KEY, MESSAGES, signature(), header=HEADER).value.struct
    key, signed = secret[: library.sizeof("sx_bbs_key")], [content(MESSAGES), signature(), 80]
    shown = [content(MESSAGES[1::2]), presentation([1, 3]), proof(), len(proof())]
    proving = [Out(336), 336, held, array(MESSAGES), 4, presentation([1, 3])]
    for name, arguments, rest in [
        ("key_prepare", [key, Out(library.sizeof("sx_bbs_tables")), HEADER, 7, 4], []),
        ("sign", [Out(80), 80, secret, content(MESSAGES)], []),
        ("verify_vartime", [key, *signed], []),
        ("credential_load", [Out(len(held)), key, *signed], []),
        ("prove", proving, [randomness.source(library, entropy, scalars=7)]),
        ("verify_proof_vartime", [key, *shown], []),
    ]:
        call = partial(library.operate, f"sx_bbs_{name}")
        call(*arguments, *rest)
        for k in (k for k, argument in enumerate(arguments) if not isinstance(argument, int)):
            status = refusal(call, *arguments[:k], 0, *arguments[k + 1 :], *rest)
            assert status == "SX_ERR_ARGUMENT", (name, k)
    for hollow in Fields([0, 1, 0, 0]), Fields([0, 0, 0, 1]), Fields([0, 0, Fields([0, 1]), 1]):
        status = refusal(library.operate, "sx_bbs_sign", Out(80), 80, secret, hollow)
        assert status == "SX_ERR_ARGUMENT"


def test_another_curve(library):
    other = library("native", "bn254n")
    assert refusal(other.make, "sx_bbs_secret_decode", SECRET_KEY, 32) == "SX_ERR_WRONG_CURVE"
    with pytest.raises(InputError, match="bls12_381"):
        Bbs(other)


def test_python_takes_text_and_refuses_other_types(bbs):
    assert bbs.sign(SECRET_KEY, ["é"], header="h") == bbs.sign(
        bytearray(SECRET_KEY), (memoryview("é".encode()),), header=b"h"
    )
    credential = bbs.credential(KEY, MESSAGES, signature(), header=HEADER).value
    assert "1093" not in repr(credential)
    for call in (
        partial(bbs.sign, SECRET_KEY, b"one message"),
        partial(bbs.sign, SECRET_KEY, [5]),
        partial(bbs.prove, credential, {1}, presentation_header=b""),
        partial(bbs.prove, credential, [1.0], presentation_header=b""),
        partial(bbs.prove, signature(), [1], presentation_header=b""),
    ):
        with pytest.raises(InputError, match="must be"):
            call()


def test_a_key_still_verifies_once_its_tables_have_gone(bbs):
    with bbs.prepared(KEY) as key:
        pass
    assert key.struct is None and check_proof(bbs, key, proof())


# ---- Costs ----


def test_the_budgets(library):
    """With 4 messages. The verifier's key is prepared, and the proof's points are validated."""
    rows = {name: prepare for name, _, prepare in bench.ROWS}
    m33 = library("m33", "bls12_381")
    proving, verifying = (rows[name](m33, CURVE)() for name in ("bbs_prove", "bbs_verify_proof"))
    assert proving.cycles <= 18_000_000 and proving.stack_bytes < 12_000
    assert verifying.value is True and verifying.cycles <= 25_000_000


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["m33", "accel"])
def test_a_holder_needs_under_12_kb_from_a_cold_start_and_hardened(backend):
    messages, shown = (b"m",) * (STORED + 1), tuple(range(STORED - 4))
    with closing(open_library(backend, "bls12_381")) as library, ExitStack() as memory:
        bbs, pool = Bbs(library), random.Random(2).randbytes(12_000)
        source = Fields([library.symbol("sx_random_pool_fill"), Fields([pool, len(pool)])])
        hardening = library._pass(source, memory)
        library.operate("sx_harden", hardening)
        load = bbs.credential(KEY, messages, signature(messages), header=HEADER)
        library.restart()
        library.operate("sx_harden", hardening)
        made = bbs.prove(load.value, shown, presentation_header=CHALLENGE, entropy=entropy)
    assert made.value == proof(shown, messages)
    assert max(load.stack_bytes, made.stack_bytes) < 12_000


@pytest.mark.slow
def test_over_a_link_only_the_verifier_uses_the_accelerator():
    with closing(open_library("accel", "bls12_381", link="spi")) as library:
        bbs = Bbs(library)
        assert check_proof(bbs, KEY, proof())
        with pytest.raises(AcceleratorFailed, match="secret"):
            bbs.credential(KEY, MESSAGES, signature(), header=HEADER)


@pytest.mark.slow
def test_the_figures(on_record):
    measured = headline.measure(headline.Subject("bls12_381", row[0]) for row in bench.ROWS)
    software, accelerated = {}, {}
    for key, row in measured["software"].items():
        name = key.removeprefix("bls12_381 ")
        software[name], accelerated[name] = row, {"cycles": measured["accelerated"][key]["cycles"]}
    on_record({"bbs": software, "bbs_accel": accelerated})
