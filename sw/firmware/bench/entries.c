#include "bench.h"

#include "api/elements.h"
#include "for_host.h"

FOR_HOST(BENCH_SIMULTANEOUS);
FOR_HOST(BENCH_SLIDING);
FOR_HOST(BENCH_WNAF);
FOR_HOST(BENCH_JSF);
FOR_HOST(BENCH_LADDER);
FOR_HOST(BENCH_COMB);
FOR_HOST(BENCH_FIXED_COMB);
FOR_HOST(BENCH_LIBRARY_WNAF);
FOR_HOST(BENCH_LIBRARY_BUCKETS);
FOR_HOST(BENCH_AFFINE);
FOR_HOST(BENCH_PROJECTIVE);
FOR_HOST(BENCH_PROJECTIVE_MIXED);
FOR_HOST(BENCH_JACOBIAN);
FOR_HOST(BENCH_JACOBIAN_MIXED);

sx_status bench_multiply(sx_context *ctx, void *out, const struct bench_plan *plan,
                         const void *bases, const sx_scalar *k, size_t count,
                         const sx_scratch *scratch)
{
    const sx_group group = (sx_group)plan->group;
    const size_t size = group == SX_G1 ? sizeof(sx_g1) : sizeof(sx_g2);
    TRY(sx_admit(ctx, out, bases, size, count));
    uint32_t result[SX_MAX_G2_WORDS];
    bool fits = true;
    const struct bench_job job = {
        {group, {sx_words(bases), size, count}, k, *scratch, result}, *plan, &fits};
    if (plan->method == BENCH_FIXED_COMB && !plan->cached)
        sx_soft_run(ctx, sx_soft_bench_fixed_table, &job);
    if (fits)
        TRY(sx_run(ctx, SX_PUBLIC, SX_ENGINES(bench_multiply), &job));
    if (!fits)
        return SX_ERR_LENGTH;
    sx_commit(ctx, out, result, sx_group_words(ctx->curve_, group));
    return SX_OK;
}

sx_status bench_bucket_threshold(sx_context *ctx, uint32_t *out, sx_group group,
                                 const sx_scratch *scratch)
{
    const struct sx_group_job job = {group, .scratch = *scratch, .result = out};
    return sx_run(ctx, SX_PUBLIC, SX_ENGINES(bench_bucket_threshold), &job);
}

sx_status bench_affine_miller(sx_context *ctx, sx_miller *out, const sx_g1 *p, const sx_g2 *q)
{
    TRY(sx_admit_two(ctx, out, p, q));
    const sx_pair pair = {.p = p, .q = q};
    const struct sx_pairing_job job = {&pair, 1, ctx->curve_->miller, .result = out->words_};
    TRY(sx_run(ctx, SX_PUBLIC, SX_ENGINES(bench_affine_miller), &job));
    out->curve_ = ctx->curve_;
    return SX_OK;
}
