/* What both forms of sx_init() do. */
#ifndef SX_API_START_H
#define SX_API_START_H

#include "api/run.h"

static void sx_soft_warm_up(sx_context *ctx, const void *job)
{
    (void)ctx, (void)job;
}

SX_INLINE sx_status sx_start(sx_context *ctx, const sx_curve *curve, const sx_transport *transport,
                             unsigned options, struct sx_engines warm_up)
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
    return sx_run(ctx, SX_PUBLIC, warm_up, NULL);
}

#endif
