/* The formulas, compiled for the accelerator. */
#include "sextic/sextic.h"

#if SX_WITH_ACCELERATOR
#define SX_FOR_ACCELERATOR
#include "operations/all.h"

#if SX_WITH_PRECOMPILED /* here, where the formulas have names */
#include "generated/routines.h"
#endif

/* Routines and scripts are stored on first use. This uses those that check points and pair them. */
void sx_accel_warm_up(sx_context *ctx, const void *job)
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
