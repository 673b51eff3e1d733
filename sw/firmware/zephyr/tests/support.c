#include "support.h"

#include <string.h>

#include "sextic/sha256.h"

K_THREAD_STACK_DEFINE(second_stack, CONFIG_SEXTIC_STACK_SIZE);

sx_status open_curve(sx_context *ctx, const sx_curve *curve)
{
    return sx_zephyr_init(ctx, curve, sx_zephyr_device() ? SX_REQUIRE_ACCELERATOR : 0);
}

bool gives_known_answer(const struct app_curve *known, struct operands *x, sx_secrecy secrecy)
{
    const size_t size = sx_gt_size(known->curve, SX_FORMAT_RAW);
    const sx_pair pair = {.p = &x->p, .q = &x->q};
    sx_context *ctx = &x->ctx;
    return !open_curve(ctx, known->curve) &&
           !sx_scalar_reduce(ctx, &x->a, app_scalars[0], sizeof app_scalars[0]) &&
           !sx_scalar_reduce(ctx, &x->b, app_scalars[1], sizeof app_scalars[1]) &&
           !sx_g1_generator(ctx, &x->p) && !sx_g1_mul(ctx, &x->p, &x->p, &x->a, secrecy) &&
           !sx_g2_generator(ctx, &x->q) && !sx_g2_mul(ctx, &x->q, &x->q, &x->b, secrecy) &&
           !sx_pairing(ctx, &x->e, &pair, 1, secrecy) &&
           !sx_gt_encode(ctx, x->bytes, size, SX_FORMAT_RAW, &x->e, secrecy) &&
           memcmp(x->bytes, known->answer, size) == 0;
}

static void *start(void)
{
#ifdef CONFIG_SEXTIC_SHA256_PSA
    zassert_equal(psa_crypto_init(), PSA_SUCCESS);
#endif
    return NULL;
}

/* A guard catches an overflow only on some boards. native_sim's threads use the host's stacks. */
static void check_stack(void *fixture)
{
    size_t unused;
    if (IS_ENABLED(CONFIG_ARCH_POSIX))
        return;
    zassert_ok(k_thread_stack_space_get(k_current_get(), &unused));
    zassert_true(unused >= 256, "only %zu bytes of stack were left", unused);
}

ZTEST_SUITE(sextic, NULL, start, NULL, check_stack, NULL);
