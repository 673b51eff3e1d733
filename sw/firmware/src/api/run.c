#include "api/run.h"

#include "engine/accel/session.h"
#include "sextic/random.h"
#include "sextic/wipe.h"

#if SX_WITH_ACCELERATOR /* the engine's operations bring these along */
extern __typeof__(sx_session_begin) sx_session_begin SX_IF_LINKED;
extern __typeof__(sx_session_end) sx_session_end SX_IF_LINKED;
#endif

static sx_status accelerate(sx_context *ctx, sx_secrecy secrecy, sx_operation *operation,
                            const void *job)
{
#if SX_WITH_ACCELERATOR
    sx_device *d = &ctx->accel_;
    const sx_transport *t = d->transport;
    if (!t)
        return SX_ERR_ACCEL_ABSENT;
    if (t->off_chip && secrecy != SX_PUBLIC && !(ctx->options_ & SX_TRUST_LINK))
        return SX_ERR_ACCEL_OFF_CHIP;
    if (t->lock)
        t->lock(t->system, true);
    sx_session_begin(d, ctx->curve_);
    if (d->status == SX_OK) {
        operation(ctx, job);
        sx_session_end(d, ctx->curve_, secrecy != SX_PUBLIC);
    }
    if (t->lock)
        t->lock(t->system, false);
    return d->status;
#else
    (void)ctx, (void)secrecy, (void)operation, (void)job;
    return SX_ERR_ACCEL_ABSENT;
#endif
}

#ifdef SX_ON_FALLBACK_ /* a port's function, which hears why its accelerator was not used */
void SX_ON_FALLBACK_(sx_status reason);
#endif

static sx_status dispatch(sx_context *ctx, sx_secrecy secrecy, struct sx_engines engines,
                          const void *job)
{
    ctx->fallback_ = accelerate(ctx, secrecy, engines.accel, job);
    if (ctx->fallback_ == SX_OK || ctx->options_ & SX_REQUIRE_ACCELERATOR)
        return ctx->fallback_;
#ifdef SX_ON_FALLBACK_
    if (ctx->accel_.transport)
        SX_ON_FALLBACK_(ctx->fallback_);
#endif
    sx_soft_run(ctx, engines.soft, job);
    return SX_OK;
}

SX_NOINLINE sx_status sx_run(sx_context *ctx, sx_secrecy secrecy, struct sx_engines engines,
                             const void *job)
{
#if SX_WITH_HARDENING
    const sx_random *random = sx_blinding(ctx, secrecy);
    if (random) {
        /* A word shorter than p and odd, the factor is below p and not zero. */
        const size_t size = (ctx->curve_->p.bits - 1u) / 32 * sizeof *ctx->factor_;
        sx_status status = sx_random_bytes(random, (uint8_t *)ctx->factor_, size);
        ctx->factor_[0] |= 1;
        ctx->blinds_ = true;
        if (status == SX_OK)
            status = dispatch(ctx, secrecy, engines, job);
        ctx->blinds_ = false;
        sx_wipe(ctx->factor_, sizeof ctx->factor_);
        return status;
    }
#endif
    return dispatch(ctx, secrecy, engines, job);
}
