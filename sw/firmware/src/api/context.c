#include "api/run.h"
#include "engine/accel/device.h"
#include "sextic/random.h"

static void sx_soft_warm_up(sx_context *ctx, const void *job)
{
    (void)ctx, (void)job;
}

#if SX_WITH_ACCELERATOR
/* Routines and scripts are stored on first use. This uses those that check points and pair them. */
static void sx_accel_warm_up(sx_context *ctx, const void *job)
{
    static const sx_g1 p;
    static const sx_g2 q;
    static const sx_pair pair = {.p = &p, .q = &q};
    uint32_t result[SX_MAX_GT_WORDS];
    sx_status in_g1 = SX_ERR_NOT_IN_SUBGROUP, in_g2 = SX_ERR_NOT_IN_SUBGROUP;
    (void)job;
    if (!SX_WITH_ROUTINES)
        return;
    sx_accel_check_point(ctx,
                         &(struct sx_check_job){SX_G1, .in = ctx->curve_->g1, .verdict = &in_g1});
    sx_accel_check_point(ctx,
                         &(struct sx_check_job){SX_G2, .in = ctx->curve_->g2, .verdict = &in_g2});
    if (in_g1 != SX_OK || in_g2 != SX_OK) /* they are the generators */
        sx_device_distrust(&ctx->accel_);
    /* Above Fp2, a pairing's scripts do not all fit at once. */
    if (!ctx->accel_.program_size || sx_is_above_fp2(ctx->curve_))
        return;
    sx_device_rehearse(&ctx->accel_, true);
    sx_accel_pairing(ctx,
                     &(struct sx_pairing_job){&pair, 1, ctx->curve_->miller, true, result, false});
    sx_device_rehearse(&ctx->accel_, false);
}
#endif

sx_status sx_init(sx_context *ctx, const sx_curve *curve, const sx_transport *transport,
                  unsigned options)
{
    if (!ctx || !curve || options & ~(unsigned)(SX_REQUIRE_ACCELERATOR | SX_TRUST_LINK) ||
        (transport && (!transport->read || !transport->write)))
        return SX_ERR_ARGUMENT;
    /* With these members all named, the smallest build needs no memset. */
    *ctx = (sx_context){
        .curve_ = curve, .options_ = options, .fallback_ = SX_OK, .reached_ = 0, .fields_ = NULL};
#if SX_WITH_ACCELERATOR
    ctx->accel_.transport = transport;
    ctx->accel_.status = SX_ERR_ACCEL_ABSENT;
#endif
    return sx_run(ctx, SX_PUBLIC, SX_ENGINES(warm_up), NULL);
}

#if SX_WITH_HARDENING
sx_status sx_harden(sx_context *ctx, const sx_random *random)
{
    if (!sx_usable(ctx))
        return SX_ERR_ARGUMENT;
    if (random && !random->fill)
        return SX_ERR_NO_RANDOM;
    ctx->random_ = random;
    return SX_OK;
}
#endif

sx_status sx_fallback_reason(const sx_context *ctx)
{
    return sx_usable(ctx) ? ctx->fallback_ : SX_ERR_ARGUMENT;
}
