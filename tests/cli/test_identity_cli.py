"""`sextic ibe` and `sextic ibs`, and the files that they must always be able to read.

The files in fixtures/identity are of version 1, and are never made again. Their keys guard nothing.
"""

import hashlib
import hmac
import io
import json
import random
import shlex
import shutil
import stat
import tracemalloc
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from sextic.cli import main
from sextic.protocols import envelope, ibe

FIXTURES = Path(__file__).parents[1] / "fixtures" / "identity"
TEXT = b"Meet at noon.\n"
CHUNK, SEALED = 65536, 65552
VERIFY = "ibs verify --params blmq-params.json --identity bøb --message 'Meet at noon.'"


@pytest.fixture
def sextic(tmp_path, monkeypatch, capsys):
    """Runs a command line in a copy of the fixtures. One that fails must leave no file behind."""
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, saying=""):
        before = {file: file.stat().st_mtime_ns for file in tmp_path.iterdir()}
        actual = main(shlex.split(line))
        out, err = capsys.readouterr()
        assert actual in (status if isinstance(status, tuple) else [status]), err
        assert saying in err
        if actual:
            assert {file: file.stat().st_mtime_ns for file in tmp_path.iterdir()} == before
        return out

    return run


def encrypted(sextic, data, scheme="bb1"):
    Path("plain").write_bytes(data)
    sextic(f"ibe encrypt --params {scheme}-params.json --identity bøb plain --out sealed")
    return Path("sealed").read_bytes()


def fails(sextic, data, status, saying="", key="bb1-key.json"):
    Path("damaged").write_bytes(data)
    sextic(f"ibe decrypt --key {key} damaged --out opened", status, saying)


def edit(file, **members):
    Path(file).write_text(json.dumps(json.loads(Path(file).read_text()) | members))


def packet_of(file):
    return bytes.fromhex(json.loads(Path(file).read_text())["packet"][2:])


@pytest.mark.parametrize("backend", ["native", "m33", "accel"])
def test_files_of_version_1_still_open(sextic, backend):
    for scheme in ("bb1", "bf"):
        sextic(
            f"ibe decrypt --key {scheme}-key.json {scheme}.sx --out {scheme} --backend {backend}"
        )
        assert Path(scheme).read_bytes() == TEXT
    report = json.loads(sextic(f"{VERIFY} --signature-file blmq.sig --json --backend {backend}"))
    assert report["valid"]
    assert ("cycles" in report) == (backend != "native")


def test_master_keys_of_version_1_still_issue_keys(sextic):
    decomposed = "A\u030ake"
    for scheme in ("bb1", "bf"):
        sextic(f"ibe extract --master {scheme}-master.json --identity {decomposed} --out k{scheme}")
        sextic(f"ibe encrypt --params {scheme}-params.json --identity Åke blmq.sig --out s{scheme}")
        sextic(f"ibe decrypt --key k{scheme} s{scheme} --out o{scheme}")
        assert Path(f"o{scheme}").read_bytes() == Path("blmq.sig").read_bytes()
    sextic("ibs extract --master blmq-master.json --identity bøb --out again")
    assert packet_of("again") == packet_of("blmq-key.json")


@pytest.mark.parametrize("curve", ["bls12_381", "bn254n"])
@pytest.mark.parametrize(("command", "scheme"), [("ibe", "bb1"), ("ibe", "bf"), ("ibs", "blmq")])
def test_from_set_up_to_use(sextic, command, scheme, curve):
    warning = "100-bit" if curve == "bn254n" else ""
    sextic(f"{command} setup --scheme {scheme} --curve {curve} --master m --params p", 0, warning)
    printed = sextic(f"{command} extract --master m --identity eve --out k --json", 0, warning)
    assert packet_of("k").hex()[-32:] not in printed
    secrets = ["m", "k"]
    if command == "ibe":
        sextic("ibe encrypt --params p --identity eve p --out sealed")
        sextic("ibe decrypt --key k sealed --out opened")
        assert Path("opened").read_bytes() == Path("p").read_bytes()
        secrets.append("opened")
    else:
        signature = sextic("ibs sign --key k --message-file p").strip()
        line = f"ibs verify --params p --signature {signature}"
        assert sextic(f"{line} --identity eve --message-file p") == "valid\n"
        assert sextic(f"{line} --identity Eve --message-file p", 1) == "not valid\n"
        assert sextic(f"{line} --identity eve --message-file m", 1) == "not valid\n"
    assert {stat.S_IMODE(Path(file).stat().st_mode) for file in secrets} == {0o600}


@pytest.mark.parametrize("size", [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK])
def test_the_file_is_as_documented(sextic, library, size):
    data = random.Random(size).randbytes(size)
    sealed = encrypted(sextic, data)
    authority = hashlib.sha256(packet_of("bb1-params.json")).digest()[:16]
    start = b"\x89SXIBE\r\n\x1a\n\1\0\3bb1\0\x09bls12_381\0\x10" + authority
    start += b"\0\4" + "bøb".encode() + b"\0\x6c"
    assert sealed.startswith(start)
    header, body = sealed[: len(start) + 108], sealed[len(start) + 108 :]
    recipient = ibe.Bb1Recipient(library("native", "bls12_381"), packet_of("bb1-key.json"))
    extracted = hmac.digest(header, recipient.decapsulate(header[-108:]).value, "sha256")
    cipher = ChaCha20Poly1305(hmac.digest(extracted, b"SEXTIC1-FILE\1", "sha256"))
    pieces = [data[k : k + CHUNK] for k in range(0, max(size, 1), CHUNK)]
    nonces = [(k << 8 | (k + 1 == len(pieces))).to_bytes(12, "big") for k in range(len(pieces))]
    assert body == b"".join(map(cipher.encrypt, nonces, pieces, [None] * len(pieces)))
    sextic("ibe decrypt --key bb1-key.json sealed --out opened")
    assert Path("opened").read_bytes() == data


def test_chunks_cannot_be_cut_moved_or_added(sextic):
    sealed = encrypted(sextic, random.Random(0).randbytes(3 * CHUNK))
    header, body = sealed[: -3 * SEALED], sealed[-3 * SEALED :]
    a, b, c = (body[k * SEALED : (k + 1) * SEALED] for k in range(3))
    for chunks in ([], [a], [a, b], [a, c], [b, a, c], [a, a, b, c], [a, b, c, c], [a, b, c[:-1]]):
        fails(sextic, header + b"".join(chunks), 1, "altered or cut short")
    fails(sextic, sealed + b"\n", 1, "after 131,072 bytes")


@pytest.mark.parametrize("scheme", ["bb1", "bf"])
def test_every_part_of_the_file_is_authenticated(sextic, scheme):
    sealed, key = Path(f"{scheme}.sx").read_bytes(), f"{scheme}-key.json"
    for place in [*range(9, 16), *range(18, 66, 4), *range(66, len(sealed), 15)]:
        flipped = sealed[:place] + bytes([sealed[place] ^ 0x20]) + sealed[place + 1 :]
        fails(sextic, flipped, (1, 2), key=key)
    for length in (0, 5, 10, 11, 40, 100):
        fails(sextic, sealed[:length], 2, key=key)


def test_a_large_file_takes_little_memory(tmp_path):
    header, key = envelope.Header(b"", b"", b"", b"", b""), bytes(32)
    with (tmp_path / "plain").open("w+b") as plain, (tmp_path / "sealed").open("w+b") as sealed:
        plain.truncate(16 << 20)
        tracemalloc.start()
        sealed.writelines(envelope.seal(header, key, plain))
        sealed.seek(0)
        size = sum(map(len, envelope.unseal(envelope.Header.read(sealed), key, sealed)))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert size == 16 << 20
    assert peak < 1 << 20


def test_standard_input(sextic, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path("bf.sx").read_bytes())))
    sextic("ibe decrypt --key bf-key.json - --out opened")
    assert Path("opened").read_bytes() == TEXT
    sextic("ibe decrypt --key - - --out other", 2, "only one")
    sextic("ibs sign --key - --message-file -", 2, "only one")


@pytest.mark.parametrize("scheme", ["bb1", "bf"])
def test_a_wrong_key_is_named(sextic, scheme):
    sealed = Path(f"{scheme}.sx").read_bytes()
    sextic(f"ibe extract --master {scheme}-master.json --identity eve --out eve")
    fails(sextic, sealed, 1, "it is for 'bøb', but eve is the key of 'eve'", "eve")
    for curve, status, saying in (
        ("bls12_381", 1, "another authority"),
        ("bn446", 2, "wrong curve"),
    ):
        sextic(f"ibe setup --scheme {scheme} --curve {curve} --master m{curve} --params p{curve}")
        sextic(f"ibe extract --master m{curve} --identity bøb --out {curve}")
        fails(sextic, sealed, status, saying, curve)


def test_mix_ups_are_named(sextic):
    sealed = Path("bb1.sx").read_bytes()
    fails(sextic, sealed, 2, "wrong scheme", "bf-key.json")
    for key in ("bb1-params.json", "bb1-master.json", "blmq-key.json"):
        fails(sextic, sealed, 2, "swapped", key)
    fails(sextic, TEXT, 2, "not a file that `sextic ibe encrypt` wrote")
    fails(sextic, sealed.replace(b"\r\n", b"\n"), 2, "as text")
    fails(sextic, sealed.decode("cp437").encode("utf-16"), 2, "as text")
    fails(sextic, sealed[:10] + b"\2" + sealed[11:], 2, "version 2")
    sextic("ibe decrypt --key bb1.sx bb1-key.json --out o", 2, "swapped")
    sextic("ibe decrypt --key bb1-key.json absent --out o", 2, "cannot read absent")
    sextic("ibe decrypt --key bb1-key.json bb1.sx --out o --curve bn254n", 2, "wrong curve")
    sextic(f"{VERIFY} --signature-file blmq-key.json", 2, "swapped")
    sextic(f"{VERIFY} --signature {packet_of('blmq-params.json').hex()}", 2, "another kind")
    sextic(f"{VERIFY} --signature {Path('blmq.sig').read_text()[:-3]}", 2, "wrong length")
    for identity in ("''", "' bob'", "'a\rb'", "x" * 1025):
        sextic(
            f"ibe extract --master bf-master.json --identity {identity} --out k", 2, "--identity"
        )


def test_damaged_keys_are_noticed(sextic):
    master, params = packet_of("bf-master.json"), packet_of("bf-params.json")
    edit("bf-master.json", packet=(master[:-1] + bytes([master[-1] ^ 1])).hex())
    sextic("ibe extract --master bf-master.json --identity a --out k", 2, "is damaged")
    edit("bf-params.json", packet=(params[:12] + bytes([params[12] ^ 0x20]) + params[13:]).hex())
    sextic("ibe encrypt --params bf-params.json --identity a bf.sx --out s", 2, "is damaged")
    edit(
        "blmq-params.json", packet=(packet_of("blmq-params.json")[:12] + b"\xc0" + bytes(95)).hex()
    )
    sextic(f"{VERIFY} --signature-file blmq.sig", 2, "identity")


def test_nothing_is_overwritten_or_left_half_made(sextic):
    for line in (
        "ibe setup --master bf-master.json --params new",
        "ibs setup --master new --params bf-params.json",
        "ibe extract --master bf-master.json --identity a --out bf-key.json",
        "ibe encrypt --params bf-params.json --identity a bf.sx --out bf.sx",
        "ibe decrypt --key bf-key.json bf.sx --out bb1.sx",
    ):
        sextic(line, 2, "never overwritten")
    sextic("ibe setup --master same --params ./same", 2, "different files")
    sextic("ibe setup --master absent/m --params p", 2, "cannot write")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_save_them(sextic, encoding):
    edit("bb1-key.json", packet=packet_of("bb1-key.json").hex().upper(), version="1")
    Path("json.sig").write_text(
        sextic("ibs sign --key blmq-key.json --message 'Meet at noon.' --json")
    )
    for name in ("bb1-key.json", "blmq-params.json", "blmq.sig", "json.sig"):
        Path(name).write_bytes(Path(name).read_text().replace("\n", "\r\n").encode(encoding))
    sextic("ibe decrypt --key bb1-key.json bb1.sx --out opened")
    for name in ("blmq.sig", "json.sig"):
        assert sextic(f"{VERIFY} --signature-file {name}") == "valid\n"
