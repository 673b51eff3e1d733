"""`sextic profile`."""


def test_the_functions_account_for_the_whole_call(sextic_json, library):
    m33 = library("m33")
    pairing = m33.pairing([(m33.g1.generator(), m33.g2.generator())])
    report = sextic_json("profile")
    assert report["cycles"] == pairing.cycles
    assert report["functions"][0]["name"] == "sx_mac_8"


def test_the_multiplier_works_for_just_the_passes_of_its_products(sextic_json):
    report = sextic_json("profile", "--backend", "accel", "--op", "gt_mul")
    # At two words, a reduction is 3 + 4 steps. Nine sums have 3 terms of 4 steps each, and the
    # eighteen conversions into and out of Montgomery form have one of 4.
    assert report["multiplier_cycles"] == 9 * (12 + 7) + 18 * (4 + 7)
    assert abs(sum(report["issue_stage"].values()) - report["cycles"]) < 1000


def test_the_text_names_the_stalls(sextic):
    status, out, _ = sextic("profile", "--backend", "accel", "--op", "gt_mul")
    assert status == 0 and "waits for a product" in out
