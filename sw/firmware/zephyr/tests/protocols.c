#include "known_cases.h"
#include "sextic/bls.h"
#include "support.h"

static sx_context ctx;

static void check(const struct known_case *known)
{
    static void *memory[4096 / sizeof(void *)];
    zassert_is_null(known->missing, "%s", known->missing);
    zassert_equal(open_curve(&ctx, known->curve), SX_OK);
    const char *fault =
        known_check(known, &ctx, (struct known_workspace){memory, sizeof memory}, NULL, NULL);
    zassert_is_null(fault, "%s", fault);
}

ZTEST(sextic, test_bls_accepts_a_signature_for_its_message_alone)
{
    check(&known_cases[KNOWN_BLS]);
}

ZTEST(sextic, test_groth16_accepts_a_proof_for_its_inputs_alone)
{
    check(&known_cases[KNOWN_GROTH16]);
}

/* It signs in software if the accelerator is on a link. No call of this build goes deeper. */
ZTEST(sextic, test_an_aggregate_verifies_for_its_messages_alone)
{
    static sx_bls_secret secrets[2];
    static sx_bls_claim claims[2];
    static uint8_t signatures[2][96], total[96];
    zassert_equal(sx_zephyr_init(&ctx, &sx_bls12_381, 0), SX_OK);
    for (size_t i = 0; i < 2; i++) {
        const sx_bls_seed seed = {.material = app_scalars[i], .material_size = 32};
        claims[i] = (sx_bls_claim){&secrets[i].key, i ? "yes" : "no!", 3};
        zassert_equal(sx_bls_derive(&ctx, &secrets[i], SX_BLS_BASIC, &seed), SX_OK);
        zassert_equal(sx_bls_sign(&ctx, signatures[i], 96, &secrets[i], claims[i].message, 3),
                      SX_OK);
    }
    zassert_equal(sx_bls_aggregate(&ctx, total, 96, SX_BLS_BASIC, signatures[0], 2), SX_OK);
    zassert_equal(sx_bls_aggregate_verify(&ctx, claims, 2, total, 96), SX_OK);
    claims[0].message = "no?";
    zassert_equal(sx_bls_aggregate_verify(&ctx, claims, 2, total, 96), SX_ERR_SIGNATURE);
}
