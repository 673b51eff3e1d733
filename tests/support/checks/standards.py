"""The outside vectors of a curve."""

from support.vectors import from_hex, load


def exact(library, p, q, kind=None):
    loop = library.miller_loop([(library.g1(p).value, library.g2(q).value)], kind)
    return library.gt.integers(library.final_exponentiation(loop.value, exact=True).value)


def curve_vectors(on):
    data, library = load(f"curves/{on.curve.name}.json"), on.library
    for group in ("g1", "g2"):
        assert on.group(group).integers(on.group(group).generator()) == from_hex(data[group])
    for case in on.sample(data["cases"], 1):
        p, q, gt = (from_hex(case[key]) for key in ("g1", "g2", "gt"))
        for g, key, point in ((library.g1, "a", p), (library.g2, "b", q)):
            assert (
                g.integers(g.mul(g.generator(), library.scalars(int(case[key], 16))).value) == point
            )
        assert exact(library, p, q) == from_hex(case["gt_exact"])
        value = library.pairing([(library.g1(p).value, library.g2(q).value)]).value
        assert library.gt.equal(value, library.gt(gt).value)
