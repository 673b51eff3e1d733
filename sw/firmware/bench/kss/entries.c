#include "../for_host.h"
#include "api/elements.h"
#include "kss.h"
#include "splits.h"

FOR_HOST(BENCH_PROJECTIVE_LOOP);
FOR_HOST(BENCH_SPARSE_LOOP);
FOR_HOST(BENCH_PSEUDO_SPARSE_LOOP);

unsigned bench_power;
struct sx_order bench_order;

sx_status bench_kss_miller(sx_context *ctx, sx_miller *out, const sx_g1 *p, const sx_g2 *q,
                           unsigned loop)
{
    TRY(sx_admit_two(ctx, out, p, q));
    if (loop > BENCH_PSEUDO_SPARSE_LOOP || !sx_is_above_fp2(ctx->curve_))
        return SX_ERR_ARGUMENT;
    const struct bench_loop_job job = {{.p = p, .q = q}, (enum bench_loop)loop, out->words_};
    TRY(sx_run(ctx, SX_PUBLIC, SX_ENGINES(bench_kss_miller), &job));
    out->curve_ = ctx->curve_;
    return SX_OK;
}

static sx_status mul(sx_context *ctx, void *out, sx_group group, const void *base,
                     const sx_scalar *k, unsigned power)
{
    TRY(sx_admit_two(ctx, out, base, k));
    const struct bench_split *found = bench_splits;
    while (found->curve && (found->curve != ctx->curve_ || found->power != power))
        found++;
    if (!found->curve)
        return SX_ERR_ARGUMENT;
    bench_power = power;
    bench_order = *sx_order_of(ctx->curve_);
    bench_order.splits[1] = found->split;
    const struct sx_group_job job = {group, {sx_words(base), 0, 1}, .scalars = k};
    return sx_produce(ctx, out, job, SX_ENGINES(bench_kss_mul), SX_PUBLIC);
}

sx_status bench_kss_mul_g2(sx_context *ctx, sx_g2 *out, const sx_g2 *base, const sx_scalar *k,
                           unsigned power)
{
    return mul(ctx, out, SX_G2, base, k, power);
}

sx_status bench_kss_mul_gt(sx_context *ctx, sx_gt *out, const sx_gt *base, const sx_scalar *k,
                           unsigned power)
{
    return mul(ctx, out, SX_GT, base, k, power);
}
