"""`sextic pair` and `sextic mul`, and the files that they read."""

import functools
import json
import re

import pytest

from sextic.backends import BACKENDS
from sextic.reference import CURVES
from sextic.toolchain import ROOT
from support.subjects import GROUPS, multiple
from support.vectors import ONE, from_hex, reference_case

CURVE = CURVES["bn254n"]
EXAMPLE = ROOT / "examples" / "pair.json"
P, Q = CURVE.g1, CURVE.g2


def document(p=P, q=Q, spell=hex):
    return {"g1": p and [spell(v) for v in p], "g2": q and [spell(v) for v in q]}


def with_x(x):
    return {**document(), "g1": [x, 1]}


def term(group, log, scalar):
    element = multiple(CURVE, group, log)
    return {"scalar": scalar, group: element and [hex(v) for v in element]}


@pytest.fixture
def on_file(sextic, tmp_path):
    """Runs a command with --json on a file of these bytes, this text or this document."""

    def run(command, contents, *options):
        if not isinstance(contents, bytes | str):
            contents = json.dumps(contents)
        file = tmp_path / "input.json"
        file.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return sextic(command, file, "--json", *options)

    return run


@pytest.fixture
def pair(on_file):
    return functools.partial(on_file, "pair")


@pytest.fixture
def mul(on_file):
    return functools.partial(on_file, "mul")


def element_of(outcome, group):
    status, out, err = outcome
    assert status == 0, err
    values = json.loads(out)[group]
    return values and from_hex(values)


def gt_of(outcome):
    return element_of(outcome, "gt")


@pytest.fixture(scope="module")
def expected():
    return CURVE.pairing(P, Q)


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_example(sextic, backend):
    points = json.loads(EXAMPLE.read_text())
    outcome = sextic("pair", EXAMPLE, "--json", "--backend", backend)
    assert gt_of(outcome) == CURVE.pairing(from_hex(points["g1"]), from_hex(points["g2"]))
    report = json.loads(outcome[1])
    assert ("cycles" in report) == (backend != "native")
    text = sextic("pair", EXAMPLE, "--backend", backend)[1]
    assert re.findall(r"0x\w+", text) == report["gt"]
    assert backend == "native" or f"{report['cycles']:,} cycles ({report['figure']})" in text


def test_products_and_infinity(pair, expected):
    assert gt_of(pair([document(), document(None), document()])) == CURVE.gt_mul(expected, expected)
    for contents in (document(None), document(P, None), []):
        assert gt_of(pair(contents)) == ONE


def test_another_curve(pair):
    p, q, gt = reference_case("bls12_381")
    assert gt_of(pair(document(p, q), "--curve", "BLS12-381")) == gt


TEXT = json.dumps(document(), indent=2)
SAVED = {
    **{codec: TEXT.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
    "crlf": TEXT.replace("\n", "\r\n"),
    "upper case": document(spell=lambda v: hex(v).upper()),
    "padded": document(spell=lambda v: f" 0x{v:0128x} "),
    "integers": document(spell=int),
    "decimal strings": document(spell=str),
    "extra keys": {**document(), "weight": 1.5, "tags": [None, True]},
    "long extra number": TEXT.replace("{", '{"n": ' + "9" * 5000 + ","),
    "latin-1 note": TEXT.replace("{", '{"note": "caf\xe9",').encode("latin-1"),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(pair, expected, name):
    assert gt_of(pair(SAVED[name])) == expected


BAD = {
    "x = p": (with_x(CURVE.p), "g1 is out of range: x is not below"),
    "negative": (with_x(-1), "g1 is out of range: x is negative"),
    "negative hex": (with_x("-0x1"), "x is negative"),
    "too wide": (with_x(P[0] + 2**256), "g1 is out of range"),
    "absurdly wide": (TEXT.replace('"0x1"', "9" * 5000), "y in g1 is out of range"),
    "g2 range": (document(P, (*Q[:3], Q[3] + CURVE.p)), "g2 is out of range: y1"),
    "off the curve": (with_x(5), "g1 is not on the curve bn254n\n"),
    "zeros": (document((0, 0)), "not on the curve bn254n. Write null"),
    "g2 zeros": (document(P, (0, 0, 0, 0)), "g2 is not on the curve"),
    "swapped": (document(P, (Q[1], Q[0], Q[3], Q[2])), "halves of each coordinate were swapped"),
    "other curve": (document((1, 2)), "with --curve alt_bn128"),
    "subgroup": (document(P, CURVE.first_point(2)), "g2 is on the curve, but not in the subgroup"),
    "beside infinity": (document(None, CURVE.first_point(2)), "not in the subgroup"),
    "second pair": ([document(), with_x(5)], "g1 of pair 2 is not on the curve"),
    "float": (with_x(1.0), "x in g1 must be an integer .* floating-point"),
    "nan": (with_x(float("nan")), "x in g1 must be an integer"),
    "boolean": (with_x(True), "not true"),
    "null": (with_x(None), "not null"),
    "bare hex": (with_x("1f"), "hexadecimal needs 0x"),
    "padded digits": (with_x("0010"), "x in g1 is ambiguous"),
    "separators": (with_x("1_000"), "not a number"),
    "other digits": (with_x("\u0661"), "not a number"),
    "no digits": (with_x("0x"), "not a number"),
    "short": (document(P, Q[:2]), r"g2 must be \[x0, x1, y0, y1\].* a list of 2"),
    "missing key": ({"g1": None}, 'no key "g2"'),
    "not an object": ([document(), 7], "pair 2 must be {.* not 7"),
    "duplicate": ('{"g1": null, "g2": null, "g1": null}', 'duplicate key "g1"'),
    "truncated": (TEXT[:-9], "malformed JSON at line"),
    "unquoted hex": ('{"g1": [0x1, 0x2]}', "needs quotes"),
    "trailing comma": ('{"g1": null, "g2": null, }', "trailing comma"),
    "comment": (f"// points\n{TEXT}", "line 1, column 1: JSON has no comments"),
    "fence": (f"```json\n{TEXT}\n```", "Markdown fence"),
    "binary": (bytes(range(256)), "malformed JSON"),
    "empty": ("", "empty"),
    "nested": ("[" * 200_000, "malformed JSON"),
    "huge": (b" " * (17 << 20), "too large"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input(pair, name):
    contents, message = BAD[name]
    status, out, err = pair(contents)
    assert (status, out) == (2, "")
    assert re.search(f"sextic: .*input.json: .*{message}", err)


@pytest.mark.parametrize("backend", ["m33", "accel"])
@pytest.mark.parametrize("name", ["x = p", "off the curve", "subgroup"])
def test_bad_points_on_the_emulated_backends(pair, backend, name):
    status, _, err = pair(BAD[name][0], "--backend", backend)
    assert status == 2
    assert BAD[name][1] in err


@pytest.mark.parametrize("suffix", ["fst", pytest.param("vcd", marks=pytest.mark.slow)])
def test_trace(pair, tmp_path, suffix):
    waveform = tmp_path / f"pairing.{suffix}"
    traced = pair(document(), "--backend", "accel", "--trace", waveform)
    assert traced[:2] == pair(document(), "--backend", "accel")[:2]
    with waveform.open("rb") as stream:
        assert {"fst": b"\0", "vcd": b"$"}[suffix] == stream.read(1)
    assert waveform.stat().st_size > 1_000_000
    waveform.unlink()


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["fst", "vcd"])
def test_a_trace_on_a_full_disk_is_an_error(pair, tmp_path, suffix):
    (waveform := tmp_path / f"full.{suffix}").symlink_to("/dev/full")
    status, out, err = pair(document(), "--backend", "accel", "--trace", waveform)
    assert (status, out) == (3, "")
    assert f"cannot write {waveform}" in err


@pytest.mark.parametrize("backend", BACKENDS)
def test_pair_exact(pair, backend):
    outcome = pair(document(), "--exact", "--backend", backend)
    assert gt_of(outcome) == multiple(CURVE, "gt", pow(CURVE.fast_power, -1, CURVE.r))
    if backend != "native":
        fast = json.loads(pair(document(), "--backend", backend)[1])["cycles"]
        assert 1.1 * fast < json.loads(outcome[1])["cycles"] < 3 * fast


@pytest.mark.parametrize("kind", ["tate", "ate"])
def test_pair_of_another_kind(pair, expected, kind):
    exact = gt_of(pair(document(), "--kind", kind, "--exact"))
    assert exact != ONE and CURVE.gt_pow(CURVE.r, exact) == ONE
    p, q = multiple(CURVE, "g1", 5), multiple(CURVE, "g2", 7)
    product = [document(p, q), document(None), document(P, None), *[document()] * 3]
    assert gt_of(pair(product, "--kind", kind)) == CURVE.gt_pow(38 * CURVE.fast_power, exact)
    assert gt_of(pair(document(), "--kind", kind)) != expected


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_mul_example(sextic, backend):
    file = ROOT / "examples" / "mul.json"
    terms = json.loads(file.read_text())
    total = CURVE.g1_add(*(CURVE.g1_mul(int(t["scalar"], 16), from_hex(t["g1"])) for t in terms))
    outcome = sextic("mul", file, "--json", "--backend", backend)
    assert element_of(outcome, "g1") == total
    report, text = json.loads(outcome[1]), sextic("mul", file, "--backend", backend)[1]
    assert re.findall(r"0x\w+", text) == report["g1"]
    assert ("cycles" in report) == (backend != "native")


@pytest.mark.parametrize("group", GROUPS)
def test_mul_reduces_its_scalars(mul, group):
    r = CURVE.r
    for k in (0, 1, r - 1, r, r + 5, -3, 2**600 + 1):
        for spelling in (k, hex(k), str(k)):
            assert element_of(mul(term(group, 3, spelling)), group) == multiple(CURVE, group, 3 * k)
    terms = [term(group, 2, 10), term(group, 0, 9), term(group, 3, -1)]
    assert element_of(mul(terms), group) == multiple(CURVE, group, 17)


@pytest.mark.parametrize("backend", ["m33", "accel"])
def test_mul_takes_constant_time_and_matches_bench(sextic, mul, backend):
    outcomes = [mul(term("g2", 3, k), "--backend", backend) for k in (0, CURVE.r // 3)]
    row = json.loads(sextic("bench", "--json", "--op", "g2_mul", "--backend", backend)[1])[0]
    assert [json.loads(out)["cycles"] for _, out, _ in outcomes] == [row["cycles"]] * 2


def test_mul_prints_infinity(sextic, tmp_path):
    (tmp_path / "zero.json").write_text(json.dumps(term("g1", 1, 0)))
    assert sextic("mul", tmp_path / "zero.json")[:2] == (0, "the point at infinity\n")


G1_TERM = {"scalar": 2, "g1": list(P)}
BAD_TERMS = {
    "mixed": ([G1_TERM, {"scalar": 1, "g2": None}], "g2 of term 2 cannot be added to g1 of term 1"),
    "two groups": ({**G1_TERM, "g2": None}, 'one of the keys .* has "g1" and "g2"'),
    "no group": ({"scalar": 1}, "one of the keys .* has none"),
    "no scalar": ([G1_TERM, {"g1": None}], 'term 2 has no key "scalar"'),
    "float": ({**G1_TERM, "scalar": 1e30}, "the scalar must be an integer"),
    "bare hex": ([{**G1_TERM, "scalar": "ff"}], "scalar of term 1 .* needs 0x"),
    "no terms": ([], "the list is empty"),
    "not an object": ([G1_TERM, 3], "term 2 must be {"),
    "off the curve": ({"scalar": 0, "g1": [5, 1]}, "g1 is not on the curve"),
    "subgroup": ({"scalar": 1, "g2": CURVE.first_point(2)}, "not in the subgroup"),
    "null gt": ({"scalar": 1, "gt": None}, "gt must be a list of 12 coefficients, not null"),
    "zero gt": ({"scalar": 1, "gt": [0] * 12}, "gt is not in GT"),
    "gt range": ({"scalar": 1, "gt": [*ONE[:11], CURVE.p]}, r"out of range: w\^5 c1 is not below"),
}


@pytest.mark.parametrize("name", BAD_TERMS)
def test_bad_input_to_mul(mul, name):
    contents, message = BAD_TERMS[name]
    status, out, err = mul(contents)
    assert (status, out) == (2, "")
    assert re.search(f"sextic: .*input.json: .*{message}", err)
