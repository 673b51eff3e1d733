"""Published vectors for pairings, multiples and encodings: all on native, and some elsewhere."""

from contextlib import closing

import pytest

from sextic.backends import BACKENDS, open_library
from sextic.cli.pair import OTHER_PAIRINGS
from sextic.library import Pair
from support.checks import standards
from support.checks.standards import exact
from support.subjects import MAIN_CURVES, Subject, each_point_group, everywhere, on_curves, refusal
from support.vectors import from_hex, load, outside


@everywhere
def test_curve_vectors(on):
    standards.curve_vectors(on)


@pytest.mark.parametrize(
    ("backend", "curve"),
    [
        *(("native", curve) for curve in MAIN_CURVES),
        *((backend, "bn254n") for backend in BACKENDS[1:]),
        *(pytest.param(backend, "bls12_381", marks=pytest.mark.slow) for backend in BACKENDS[1:]),
    ],
)
def test_tate_and_ate(backend, curve):
    data = load(f"curves/{curve}.json")
    with closing(open_library(backend, curve, variant=OTHER_PAIRINGS)) as library:
        for kind in ("tate", "ate"):
            value = exact(library, from_hex(data["g1"]), from_hex(data["g2"]), kind)
            assert value == from_hex(data[f"{kind}_of_generators"])


@pytest.mark.parametrize(
    "on", [("native", "bn462"), *((b, "bls12_381") for b in BACKENDS)], ids="-".join, indirect=True
)
def test_cfrg(on):
    data = load(f"cfrg-pairing/{on.curve.name}.json")
    given = data["pairing"]["input"]
    p = from_hex([given["x"], given["y"]])
    q = from_hex([given[key] for key in ("x'_0", "x'_1", "y'_0", "y'_1")])
    assert exact(on.library, p, q) == from_hex(data["pairing"]["e"])
    for group, text in data.get("compressed", {}).items():
        assert on.group(group).encode(on.group(group).generator(), "compressed").value.hex() == text


CONSTANTINE = {"bn254n": "BN254_Nogami", "alt_bn128": "BN254_Snarks", "bls12_381": "BLS12_381"}


@on_curves(*CONSTANTINE)
@each_point_group
def test_scalar_multiples(on, group):
    def point(value):
        parts = [value["x"], value["y"]]
        return from_hex(parts if group == "g1" else [v[c] for v in parts for c in ("c0", "c1")])

    name = f"{CONSTANTINE[on.curve.name]}_scalar_mul_{group.upper()}_{on.curve.r.bit_length()}bit"
    g, cases = on.group(group), load(f"scalar-mul/tv_{name}.json")["vectors"]
    assert cases
    for case in on.sample(cases, 1):
        base, k = g(point(case["P"])).value, on.library.scalars(int(case["scalar"], 16))
        table = g.table(base).value
        for result in (
            g.mul(base, k),
            g.multi_mul([(base, k)], vartime=True),
            g.table_mul(table, k),
        ):
            assert g.integers(result.value) == point(case["Q"])


class Precompiles:
    """Ethereum's calls on the library. The last operand takes what is left of the input, so that
    it is always the library that refuses a wrong length."""

    def __init__(self, on: Subject, form):
        self.on, self.form = on, form

    def _operands(self, data, kinds, repeated=False):
        library = self.on.library
        sizes = [32 if kind == "k" else self.on.group(kind).size(self.form) for kind in kinds]
        count = max(1, len(data) // sum(sizes)) if repeated else 1
        operands, start = [], 0
        for index, (kind, size) in enumerate(list(zip(kinds, sizes, strict=True)) * count, start=1):
            piece = data[start:] if index == count * len(kinds) else data[start : start + size]
            start += size
            if kind != "k":
                operands.append(self.on.group(kind).decode(piece, self.form).value)
            else:  # any 256-bit scalar is allowed, so the strict decoder only judges the length
                operands.append(
                    (library.scalars.reduce if len(piece) == 32 else library.scalars.decode)(
                        piece
                    ).value
                )
        return operands

    def add(self, data, degree):
        whole = self.on.group(f"e{degree}")
        total = whole.add(*self._operands(data, [whole.name] * 2))
        return whole.encode(total.value, self.form).value

    def mul(self, data, degree):
        g = self.on.group(f"g{degree}")
        return g.encode(g.mul(*self._operands(data, [g.name, "k"])).value, self.form).value

    def msm(self, data, degree):
        g = self.on.group(f"g{degree}")
        operands = self._operands(data, [g.name, "k"], repeated=True)
        terms = list(zip(operands[::2], operands[1::2], strict=True))
        return g.encode(g.multi_mul(terms, vartime=True).value, self.form).value

    def pairing_check(self, data):
        empty = not data and self.form == "eip197"  # EIP-2537 refuses it
        operands = [] if empty else self._operands(data, ["g1", "g2"], repeated=True)
        pairs = map(Pair, operands[::2], operands[1::2])
        return int(self.on.library.pairing_check(pairs).value).to_bytes(32, "big")


@on_curves("alt_bn128")
@pytest.mark.parametrize("name", ["Add", "ScalarMul", "Pairing"])
def test_eip196_and_197(on, name):
    calls, cases = Precompiles(on, "eip197"), load(f"eip196-197/bn256{name}.json")
    run = {  # EIP-196 pads a short input with zeros, and cuts a long one
        "Add": lambda data: calls.add(data.ljust(128, b"\0")[:128], 1),
        "ScalarMul": lambda data: calls.mul(data.ljust(96, b"\0")[:96], 1),
        "Pairing": calls.pairing_check,
    }[name]
    assert cases
    for case in on.sample(cases):
        assert run(bytes.fromhex(case["Input"])).hex() == case["Expected"], case["Name"]


EIP2537 = ["add_G1", "add_G2", "mul_G1", "mul_G2", "msm_G1", "msm_G2", "pairing_check"]
EIP2537_ERRORS = {
    "invalid input length": "SX_ERR_LENGTH",
    "invalid field element top bytes": "SX_ERR_PADDING",
    "invalid fp.Element encoding": "SX_ERR_RANGE",
    "invalid point: not on curve": "SX_ERR_NOT_ON_CURVE",
    "g1 point is not in the correct subgroup": "SX_ERR_NOT_IN_SUBGROUP",
    "g2 point is not in the correct subgroup": "SX_ERR_NOT_IN_SUBGROUP",
}


def eip2537(on, name, case):
    verb, *degree = name.split("_G")
    data = bytes.fromhex(case["Input"])
    if case.get("ExpectedError") == "invalid input length":
        # Its stray byte may be in front, and a precompile measures before it decodes.
        data = bytes(len(data))
    return getattr(Precompiles(on, "eip2537"), verb)(data, *degree)


@on_curves("bls12_381")
@pytest.mark.parametrize("name", EIP2537)
def test_eip2537(on, name):
    cases = load(f"eip2537/{name.replace('msm', 'mul')}_bls.json")  # a sum of one multiple
    assert cases
    for case in on.sample(cases):
        assert eip2537(on, name, case).hex() == case["Expected"], case["Name"]


@on_curves("bls12_381")
@pytest.mark.parametrize("name", EIP2537)
def test_eip2537_refusals(on, name):
    cases = load(f"eip2537/fail-{name}_bls.json")
    assert cases
    for case in on.sample(cases, 4):
        status = EIP2537_ERRORS[case["ExpectedError"]]
        assert refusal(eip2537, on, name, case) == status, case["Name"]


ETH_ERRORS = {
    "_bytes": "SX_ERR_LENGTH",
    "_modulus": "SX_ERR_RANGE",
    "not_in_curve": "SX_ERR_NOT_ON_CURVE",
    "not_in_G": "SX_ERR_NOT_IN_SUBGROUP",
    "flag": "SX_ERR_FLAGS",
}


@on_curves("bls12_381")
@each_point_group
def test_ethereum_deserialization(on, group):
    g, folder = on.group(group), f"eth-bls/deserialization_{group.upper()}"
    files = sorted(outside(folder).iterdir())
    assert "deserialization_succeeds_correct_point.json" in [file.name for file in files]
    for file in files:
        case = load(f"{folder}/{file.name}")
        (text,) = case["input"].values()
        data = bytes.fromhex(text)
        if case["output"]:
            assert g.encode(g.decode(data, "compressed").value, "compressed").value == data
        elif "false_b_flag" in file.name:  # a finite point with x = 0: of order 3, or none at all
            status = "SX_ERR_NOT_IN_SUBGROUP" if group == "g1" else "SX_ERR_NOT_ON_CURVE"
            assert refusal(g.decode, data, "compressed") == status
        else:
            status = next(status for word, status in ETH_ERRORS.items() if word in file.name)
            assert refusal(g.decode, data, "compressed") == status, file.name
