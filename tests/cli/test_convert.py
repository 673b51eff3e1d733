"""The formats of arkworks and mcl, in the library and through `sextic convert`."""

import pytest

from sextic.reference import CURVES
from support.checks.encodings import encoded, join
from support.other_formats import arkworks, little_endian, mcl
from support.subjects import each_point_group, multiple, natively, refusal
from support.vectors import from_hex, load

ENCODERS = {"arkworks": arkworks, "arkworks-uncompressed": arkworks, "mcl": mcl}
BN = CURVES["alt_bn128"]


def formats(curve):
    if curve.name in ("alt_bn128", "bls12_381"):
        return list(ENCODERS)
    return ["mcl"] if curve.degree == 2 else []


@pytest.fixture
def convert(sextic_json):
    def run(data, curve, group, source, target, backend="native"):
        options = "--curve", curve, "--group", group, "--from", source, "--to", target
        printed = sextic_json("convert", data.hex(), *options, "--backend", backend)
        assert ("cycles" in printed) == (backend != "native")
        return bytes.fromhex(printed["hex"].removeprefix("0x"))

    return run


@natively
@each_point_group
def test_points(on, group):
    g = on.group(group)
    for form in set(ENCODERS) - set(formats(on.curve)):
        assert g.size(form) == on.library.gt.size(form) == 0
        assert refusal(g.decode, bytes(64), form) == "SX_ERR_FORMAT"
    for form in formats(on.curve):
        for point in (multiple(on.curve, group, log) for log in (0, 1, -1, 2, -2, 3, 5)):
            data = ENCODERS[form](on.curve, group, point, form)
            assert g.encode(g(point).value, form).value == data
            assert g.integers(g.decode(data, form).value) == point
        assert refusal(g.decode, data[:-1], form) == "SX_ERR_LENGTH"


@natively
def test_gt(on):
    gt = on.library.gt
    for form in formats(on.curve):
        value = multiple(on.curve, "gt", 1)
        data = little_endian(on.curve, value)
        assert gt.encode(gt(value).value, form).value == data
        assert gt.integers(gt.decode(data, form).value) == value
        assert refusal(gt.decode, bytes([data[0] ^ 1]) + data[1:], form) == "SX_ERR_NOT_IN_SUBGROUP"
        assert refusal(gt.decode, data[:-1] + b"\x80", form) == "SX_ERR_RANGE"


@each_point_group
@pytest.mark.parametrize("form", ENCODERS)
def test_flags_that_no_point_has_are_bad_input(sextic, group, form):
    valid = [ENCODERS[form](BN, group, multiple(BN, group, k), form) for k in (0, 1, -1)]
    for data in valid:
        for flags in (0x00, 0x40, 0x80, 0xC0):
            changed = data[:-1] + bytes([data[-1] & 0x3F | flags])
            options = "--curve", "bn128", "--group", group, "--from", form, "--to", form
            status, out, err = sextic("convert", changed.hex(), *options)
            if changed in valid:
                assert (status, out) == (0, f"0x{changed.hex()}\n")
            else:
                is_x_zero = data is valid[0] and not flags & 0x40
                assert (status, out) == (2, "") and (is_x_zero or "flag bits" in err)


@pytest.mark.parametrize("form", ENCODERS)
def test_every_check_still_applies(library, form):
    g2 = library("native", BN.name).g2
    outside, too_large = BN.first_point(2), (BN.p, *BN.g2[1:])
    for point, cause in (outside, "SX_ERR_NOT_IN_SUBGROUP"), (too_large, "SX_ERR_RANGE"):
        assert refusal(g2.decode, ENCODERS[form](BN, "g2", point, form), form) == cause


def test_the_same_bytes_are_other_points_by_other_names(convert):
    points = (multiple(BN, "g1", k) for k in range(1, 40))
    point = next(p for p in points if mcl(BN, "g1", p) != arkworks(BN, "g1", p))
    data, (x, y) = mcl(BN, "g1", point), point
    assert convert(data, BN.name, "g1", "mcl", "raw") == join((x, y), 32)
    assert convert(data, BN.name, "g1", "arkworks", "raw") == join((x, BN.p - y), 32)


@pytest.mark.parametrize("backend", ["m33", "accel"])
def test_on_the_models(convert, backend):
    point, value = multiple(BN, "g2", 3), multiple(BN, "gt", 1)
    data = mcl(BN, "g2", point)
    assert convert(data, BN.name, "g2", "mcl", "arkworks", backend) == arkworks(BN, "g2", point)
    assert convert(little_endian(BN, value), BN.name, "gt", "mcl", "raw", backend) == join(
        value, 32
    )


def test_mistakes_are_named(sextic, tmp_path):
    data, options = mcl(BN, "g1", BN.g1).hex(), ["--group", "g1", "--to", "eip197"]
    for words, cause in [
        ([data, "--from", "arkworks"], "G1 of bn254n has no format arkworks: it is for alt_bn128"),
        ([data[2:], "--from", "mcl", "--curve", "bn128"], "has 31 bytes"),
        (["xy", "--from", "mcl"], "not hexadecimal"),
        ([data, "--curve", "bn128"], "--from"),
    ]:
        status, out, err = sextic("convert", *words, *options)
        assert (status, out) == (2, "") and cause in err
    (file := tmp_path / "point").write_text(f"0X{data[:20]}\r\n{data[20:]}\r\n", "utf-16")
    printed = sextic("convert", f"@{file}", "--from", "MCL", "--curve", "BN128", *options)
    assert printed == (0, f"0x{encoded(BN, 'g1', BN.g1, 'eip197').hex()}\n", "")


def both_ways(convert, text, curve, group, form, values, backend):
    data, raw = bytes.fromhex(text), join(from_hex(values), CURVES[curve].field_bytes)
    assert convert(data, curve, group, form, "raw", backend) == raw
    assert convert(raw, curve, group, "raw", form, backend) == data


BACKENDS = ["native", *(pytest.param(name, marks=pytest.mark.slow) for name in ("m33", "accel"))]


@pytest.mark.parametrize("backend", BACKENDS)
def test_outside_arkworks_points(convert, backend):
    expected = load("users/arkworks-points/expect.json")[BN.name]
    cases = list(zip(load("users/arkworks-points/alt_bn128.json"), expected, strict=True))
    for given, point in cases if backend == "native" else cases[-1:]:
        for name, text in given.items():
            form = "arkworks-uncompressed" if name.endswith("uncompressed") else "arkworks"
            both_ways(convert, text, BN.name, name[:2], form, point[name[:2]], backend)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("curve", ["bn254n", "alt_bn128", "bls12_381"])
def test_outside_mcl_points(convert, curve, backend):
    expected = load("users/mcl-points/expect.json")[curve]
    cases = list(zip(load(f"users/mcl-points/{curve}.json"), expected, strict=True))
    for given, point in cases if backend == "native" else cases[:1]:
        for group, text in given.items():
            both_ways(convert, text, curve, group, "mcl", point[group], backend)
    both_ways(convert, expected[0]["gt_serialized"], curve, "gt", "mcl", expected[0]["gt"], backend)
