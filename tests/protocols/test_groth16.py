"""Groth16, mostly through `sextic groth16`."""

import json
import re

import pytest

from sextic.bench import figures
from sextic.bench.operations import OPERATIONS
from sextic.library import Refused
from sextic.protocols.groth16 import Key, Proof, Verifier
from sextic.reference import CURVES
from support.forged import negated
from support.groth16_files import EXAMPLE, FILES, NAMES, arithmetic, example_parts, simulated
from support.vectors import outside

CURVE = CURVES["alt_bn128"]
KEY, PUBLIC, PROOF = range(3)
POINTS = [(KEY, name) for name in ("vk_alpha_1", "vk_beta_2", "vk_gamma_2", "vk_delta_2")]
POINTS += [(PROOF, name) for name in ("pi_a", "pi_b", "pi_c")]


@pytest.fixture
def groth16(tmp_path, sextic):
    """Runs an action on documents, or on files of these bytes. Gives (status, output, errors)."""

    def run(documents, *options, action="verify"):
        files = [tmp_path / name for name in FILES[: len(documents)]]
        for file, document in zip(files, documents, strict=True):
            file.write_bytes(document if type(document) is bytes else json.dumps(document).encode())
        return sextic("groth16", action, *files, *options)

    return run


def outside_files(name):
    files = list(outside(f"groth16/{name}").iterdir())
    roles = ("verification", "vk"), ("public",), ("proof",)
    return [
        json.loads(next(f for f in files if any(word in f.name for word in words)).read_text())
        for words in roles
    ]


OUTSIDE = [f"{c}-{n}" for c in ("bn128", "bls12381") for n in ("garaga", "multiplier2", "poseidon")]


@pytest.mark.parametrize(
    ("name", "backend"),
    [
        *((name, "native") for name in [*OUTSIDE, "bls12381-soroban"]),
        ("bn128-poseidon", "m33"),
        ("bn128-poseidon", "accel"),
        ("bls12381-garaga", "m33"),
        pytest.param("bls12381-garaga", "accel", marks=pytest.mark.slow),
    ],
)
def test_outside_proofs(groth16, name, backend):
    key, public, proof = outside_files(name)
    options = ["--json", "--backend", backend]
    if name in ("bn128-garaga", "bn128-poseidon"):  # their set-ups had no phase 2
        assert groth16([key, public, proof])[0] == 2
        options.append("--allow-forgeable-key")
    status, out, _ = groth16([key, public, proof], *options)
    assert (status, json.loads(out)["valid"]) == (0, True)
    assert ("cycles" in json.loads(out)) == (backend != "native")
    assert ("stored_lines_bytes" in json.loads(out)) == (backend != "native")
    status, out, _ = groth16([key, [int(public[0]) + 1], proof], *options)
    assert (status, json.loads(out)["valid"]) == (1, False)


def test_the_cycles_come_with_the_memory_that_they_count_on(sextic):
    status, out, err = sextic("groth16", "verify", *EXAMPLE, "--backend", "m33")
    size = int(re.search(r"([\d,]+) bytes of stored lines", err)[1].replace(",", ""))
    assert (status, out) == (0, "valid\n")
    assert size == 2 * figures.load()["stored_lines"].rows["alt_bn128"]["bytes"]
    assert "lines" not in sextic("groth16", "verify", *EXAMPLE)[2]


@pytest.mark.slow
def test_py_ecc_accepts_the_example():
    ec, (key, inputs, proof) = arithmetic("alt_bn128"), example_parts()

    def p(point):
        return (*map(ec.FQ, point), ec.FQ.one())

    def e(g1, q):
        return ec.pairing((ec.FQ2(q[:2]), ec.FQ2(q[2:]), ec.FQ2.one()), g1, False)

    statement = ec.Z1
    for x, base in zip([1, *inputs], key.ic, strict=True):
        statement = ec.add(statement, ec.multiply(p(base), x))
    product = e(p(key.alpha), key.beta) * e(statement, key.gamma) * e(p(proof.c), key.delta)
    assert ec.final_exponentiate(product * e(ec.neg(p(proof.a)), proof.b)) == ec.FQ12.one()


@pytest.mark.parametrize(
    "inputs", [[], [0], [CURVE.r - 1, 0, 1], [3**k % CURVE.r for k in range(600)]], ids=len
)
def test_any_number_of_inputs(groth16, inputs):
    key, public, proof = simulated("alt_bn128", inputs)
    assert groth16([key, public, proof]) == (0, "valid\n", "")
    for index in {0, len(public) // 2, len(public) - 1} if public else ():
        changed = [*public[:index], "5", *public[index + 1 :]]
        assert groth16([key, changed, proof]) == (1, "not valid\n", "")


@pytest.mark.parametrize("curve", NAMES)
@pytest.mark.parametrize(("file", "name"), [*POINTS, (KEY, 0), (KEY, 1), (KEY, 2)])
def test_each_point_counts(groth16, curve, file, name):
    documents = simulated(curve)
    holder = documents[KEY]["IC"] if isinstance(name, int) else documents[file]
    label = f"IC[{name}]" if isinstance(name, int) else name
    point, p = holder[name], CURVES[curve].p
    g2 = isinstance(point[0], list)

    def run(value):
        holder[name] = value
        return groth16(documents)

    def refused(value, cause):
        status, out, err = run(value)
        assert (status, out) == (2, "")
        assert all(words in err for words in (FILES[file], label, cause)), err

    assert run(point)[0] == 0
    assert run(negated(point, p))[0] == 1
    refused([point[1], point[0], point[2]], "not on the curve")
    wrapped = [int(point[0][0]) + p, point[0][1]] if g2 else int(point[0]) + p
    refused([wrapped, *point[1:]], "out of range")
    infinity = [[0, 0], [1, 0], [0, 0]] if g2 else [0, 1, 0]
    if file == KEY and isinstance(name, str):
        refused(infinity, "infinity")
    else:
        assert run(infinity)[0] == 1
    if g2:
        x0, x1, y0, y1 = CURVES[curve].first_point(2)
        refused([[x0, x1], [y0, y1], point[2]], "not in the subgroup")
        refused([point[0][::-1], point[1][::-1], point[2]], "swapped")
        refused([part[::-1] for part in point], "swapped")
    elif curve == "bls12_381":
        refused([*CURVES[curve].first_point(1), 1], "not in the subgroup")


@pytest.mark.parametrize("value", [33 + CURVE.r, CURVE.r, 33 - CURVE.r, 33 + CURVE.r * 2**256])
def test_an_input_is_never_reduced(groth16, value):
    key, public, proof = simulated("alt_bn128")
    status, _, err = groth16([key, [value, public[1]], proof])
    assert status == 2
    assert "public.json: public input 1 is out of range" in err


def test_the_files_product_of_alpha_and_beta_is_not_trusted(groth16):
    key, public, proof = outside_files("bn128-multiplier2")
    assert groth16([key | {"vk_alphabeta_12": "nonsense"}, public, proof])[0] == 0
    key["vk_alpha_1"] = negated(key["vk_alpha_1"], CURVE.p)
    assert groth16([key, public, proof])[0] == 1


def test_mix_ups_are_named(groth16):
    key, public, proof = simulated("alt_bn128")
    other = simulated("bls12_381")[PROOF]
    unnamed = [{k: v for k, v in d.items() if k != "curve"} for d in (key, proof, other)]
    for documents, options, words in [
        ([proof, public, key], [], "this is a proof, where a verification key belongs"),
        ([key, proof, public], [], "this is a proof, where a list of public inputs belongs"),
        ([key, public, key], [], "swapped"),
        ([key, public, other], [], "wrong curve"),
        ([key, public, proof], ["--curve", "bn254n"], "wrong curve"),
        ([key, public, unnamed[2]], [], "with --curve bls12_381"),
        ([unnamed[0], public, unnamed[1]], [], "names no curve"),
        ([key | {"protocol": "plonk"}, public, proof], [], "only groth16"),
        ([key | {"curve": "bw6"}, public, proof], [], "must be bn128 or bls12381"),
        ([key | {"nPublic": 3}, public, proof], [], "nPublic is 3"),
        ([key | {"IC": []}, public, proof], [], "IC must be"),
        ([key, public[:1], proof], [], "number of public inputs is 1"),
        ([key, [0] * 65_537, proof], [], "the limit is 65,536"),
        ([key, [1e20, 1], proof], [], "floating-point"),
        ([key, public, proof | {"pi_a": [1, 2, 3]}], [], "z of pi_a must be 1"),
        ([key, public, proof | {"pi_b": [1, 2, 3]}], [], "pi_b must be"),
    ]:
        status, out, err = groth16(documents, *options)
        assert (status, out) == (2, "")
        assert words in err
    assert groth16([unnamed[0], public, unnamed[1]], "--curve", "alt_bn128")[0] == 0


@pytest.mark.parametrize("spell", [int, hex, lambda value: hex(value).upper()])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_save_them(groth16, spell, encoding):
    def respelled(value):
        if isinstance(value, dict):
            return {name: respelled(member) for name, member in value.items()}
        if isinstance(value, list):
            return [respelled(item) for item in value]
        return spell(int(value)) if str(value).isdigit() else value

    texts = (json.dumps(d, indent=2) for d in respelled(simulated("alt_bn128")))
    assert groth16([text.replace("\n", "\r\n").encode(encoding) for text in texts])[0] == 0


def test_the_examples_header_is_what_export_writes(groth16):
    documents = [json.loads(file.read_text()) for file in EXAMPLE]
    header = (EXAMPLE[0].parent / "door.h").read_text()
    assert groth16(documents, "--name", "door", action="export") == (0, header, "")
    assert groth16(documents, "--name", "7 up", action="export")[:2] == (2, "")
    documents[PUBLIC].reverse()
    assert groth16(documents, action="export")[:2] == (1, "")


@pytest.mark.parametrize("backend", ["native", "m33"])
@pytest.mark.parametrize("lines", [True, False])
def test_python_api(library, backend, lines):
    key, inputs, proof = example_parts()
    verifier = Verifier(library(backend, "alt_bn128"), key, lines=lines)
    assert verifier.verify(inputs, proof).value
    rejection = verifier.verify(inputs[::-1], proof)
    assert not rejection and not rejection.value and rejection.status == "SX_ERR_PROOF"
    with pytest.raises(Refused, match="number of public inputs"):
        verifier.verify(inputs[:1], proof)


@pytest.mark.parametrize("name", ["alpha", "beta", "gamma", "delta"])
def test_the_library_refuses_a_degenerate_key(library, name):
    with pytest.raises(Refused, match="identity"):
        Verifier(library("native", "alt_bn128"), Key(**vars(example_parts()[0]) | {name: None}))


def test_a_proof_with_c_at_infinity_is_refused_though_its_equation_holds(library):
    key = example_parts()[0]
    verifier = Verifier(library("native", "alt_bn128"), Key(**vars(key) | {"ic": [None]}))
    assert not verifier.verify([], Proof(key.alpha, key.beta, None)).value


def test_the_bench_times_a_valid_proof(library):
    assert OPERATIONS["groth16_verify"].prepare(library("native", "alt_bn128"), CURVE)().value
