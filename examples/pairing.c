/* Bilinearity: e([k]P, Q) = e(P, Q)^k, with [k]P encoded and checked on the way. */
#include "example.h"
#include "sextic/sextic.h"

int main(void)
{
    const sx_random random = {system_random, NULL};
    sx_context ctx;
    CHECK(sx_init(&ctx, &sx_bls12_381, NULL, 0));

    sx_scalar k;
    sx_g1 p, kp;
    sx_g2 q;
    CHECK(sx_random_scalar(&ctx, &k, &random));
    CHECK(sx_g1_generator(&ctx, &p));
    CHECK(sx_g2_generator(&ctx, &q));
    CHECK(sx_g1_mul(&ctx, &kp, &p, &k, SX_SECRET));

    uint8_t bytes[48];
    CHECK(sx_g1_encode(&ctx, bytes, sizeof bytes, SX_FORMAT_COMPRESSED, &kp));
    CHECK(sx_g1_decode(&ctx, &kp, SX_FORMAT_COMPRESSED, bytes, sizeof bytes, SX_PUBLIC));

    sx_gt left, right;
    CHECK(sx_pairing(&ctx, &left, &(sx_pair){.p = &kp, .q = &q}, 1, SX_PUBLIC));
    CHECK(sx_pairing(&ctx, &right, &(sx_pair){.p = &p, .q = &q}, 1, SX_PUBLIC));
    CHECK(sx_gt_pow(&ctx, &right, &right, &k, SX_SECRET));
    return sx_gt_equal(&left, &right) && !sx_gt_is_identity(&left) ? EXIT_SUCCESS : EXIT_FAILURE;
}
