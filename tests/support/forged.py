"""Forgeries made from public keys alone, with py_ecc's arithmetic."""

import functools

from py_ecc import optimized_bn128 as bn128
from py_ecc.bls import G2ProofOfPossession as Pop
from py_ecc.bls.g2_primitives import G1_to_pubkey, pubkey_to_G1
from py_ecc.optimized_bls12_381 import G1, add, multiply, neg

from sextic.reference import CURVES
from support.groth16_files import simulated

MESSAGE = b"the victim never signed this"
VICTIM, FORGER = 1234, 99


@functools.cache
def rogue_key():
    """The victim's key and one that cancels it, and a signature that the forger made alone."""
    victim = Pop.SkToPk(VICTIM)
    rogue = G1_to_pubkey(add(multiply(G1, FORGER), neg(pubkey_to_G1(victim))))
    return [victim, rogue], Pop.Sign(FORGER, MESSAGE)


def negated(point, p=CURVES["alt_bn128"].p):
    x, y, z = point
    return [x, [str(p - int(v)) for v in y] if isinstance(y, list) else str(p - int(y)), z]


def forgeable_groth16(copy="delta", of="gamma", opposite=False):
    """A key in which one point is another, zero inputs, and a proof from the key's own points."""
    key, public, proof = simulated("alt_bn128")
    source = key[f"vk_{of}_2"]
    key[f"vk_{copy}_2"] = negated(source) if opposite else source
    # delta cancels that point's pairing, and A and B are the remaining one.
    factors = {"beta": key["vk_alpha_1"], "gamma": key["IC"][0]}
    other = "beta" if of == "gamma" else "gamma"
    c = factors[of] if opposite else negated(factors[of])
    proof |= {"pi_a": factors[other], "pi_b": key[f"vk_{other}_2"], "pi_c": c}
    return [key, ["0"] * len(public), proof]


def void_groth16(case):
    """A key and inputs with IC0 + x1 IC1 + x2 IC2 = 0, and a proof from the key alone."""
    key, _, proof = simulated("alt_bn128")
    infinity, (_, one, two) = ["0", "1", "0"], key["IC"]
    key["IC"], public = {
        "first": ([infinity, one, two], ["0", "0"]),
        "all": ([infinity] * 3, ["5", "7"]),
        "opposite": ([negated(one), one, two], ["1", "0"]),
    }[case]
    beta, delta = (
        [bn128.FQ2([int(v) for v in pair]) for pair in key[f"vk_{name}_2"]]
        for name in ("beta", "delta")
    )
    b = [[str(int(v)) for v in xy.coeffs] for xy in bn128.normalize(bn128.add(beta, delta))]
    proof |= {"pi_a": key["vk_alpha_1"], "pi_b": [*b, ["1", "0"]], "pi_c": key["vk_alpha_1"]}
    return [key, public, proof]
