/* Multiples of points and powers in GT. */
#include "api/elements.h"
#include "sextic/random.h"

/*
 * Each [k] P as [s] P + [k - s] P for a fresh s, so that no multiplication sees k. A table starts
 * with its base, so it serves as one.
 */
SX_NOINLINE static sx_status blinded(sx_context *ctx, void *out, const struct sx_group_job *whole)
{
    sx_scalar shares[2];
    sx_gt sum, term; /* which have room for an element of any group */
    struct sx_group_job job = {whole->group, .scalars = shares, .scratch = whole->scratch};
    for (size_t i = 0; i < whole->elements.count; i++) {
        job.elements = (struct sx_list){sx_list_at(&whole->elements, i), 0, 2};
        TRY(sx_random_scalar(ctx, shares, sx_blinding(ctx, SX_SECRET)));
        TRY(sx_scalar_sub(ctx, shares + 1, whole->scalars + i, shares));
        TRY(sx_produce(ctx, i ? &term : &sum, job, SX_ENGINES(multi_mul), SX_SECRET));
        if (i)
            TRY(sx_combine(ctx, &sum, job.group, &sum, &term, SX_SECRET));
    }
    sx_commit(ctx, out, sum.words_, sx_group_words(ctx->curve_, job.group));
    return SX_OK;
}

static sx_status multi(sx_context *ctx, void *out, sx_group group, const void *bases, size_t size,
                       const sx_scalar *k, size_t count, const sx_scratch *scratch,
                       struct sx_engines engines, sx_secrecy secrecy)
{
    TRY(sx_admit(ctx, out, bases, size, count));
    TRY(sx_admit(ctx, out, k, sizeof *k, count));
    struct sx_group_job job = {group, {count ? sx_words(bases) : NULL, size, count}, .scalars = k};
    if (scratch && scratch->words)
        job.scratch = *scratch;
    if (sx_blinding(ctx, secrecy) && count)
        return SX_WIPED(ctx, SX_SECRET, blinded(ctx, out, &job));
    return sx_produce(ctx, out, job, engines, secrecy);
}

/* ---- G1 ---- */

sx_status sx_g1_mul(sx_context *ctx, sx_g1 *out, const sx_g1 *base, const sx_scalar *k,
                    sx_secrecy secrecy)
{
    return sx_g1_multi_mul(ctx, out, base, k, 1, NULL, secrecy);
}

sx_status sx_g1_multi_mul(sx_context *ctx, sx_g1 *out, const sx_g1 *bases, const sx_scalar *k,
                          size_t count, const sx_scratch *scratch, sx_secrecy secrecy)
{
    return multi(ctx, out, SX_G1, bases, sizeof *bases, k, count, scratch, SX_ENGINES(multi_mul),
                 secrecy);
}

sx_status sx_g1_multi_mul_vartime(sx_context *ctx, sx_g1 *out, const sx_g1 *bases,
                                  const sx_scalar *k, size_t count, const sx_scratch *scratch)
{
    return multi(ctx, out, SX_G1, bases, sizeof *bases, k, count, scratch,
                 SX_ENGINES(multi_mul_vartime), SX_PUBLIC);
}

sx_status sx_g1_table_build(sx_context *ctx, sx_g1_table *out, const sx_g1 *base,
                            sx_secrecy secrecy)
{
    return sx_tabulate(ctx, out, SX_G1, base, SX_ENGINES(table_build), secrecy);
}

sx_status sx_g1_table_mul(sx_context *ctx, sx_g1 *out, const sx_g1_table *base, const sx_scalar *k,
                          sx_secrecy secrecy)
{
    return multi(ctx, out, SX_G1, base, 0, k, 1, NULL, SX_ENGINES(table_mul), secrecy);
}

/* ---- G2 ---- */

sx_status sx_g2_mul(sx_context *ctx, sx_g2 *out, const sx_g2 *base, const sx_scalar *k,
                    sx_secrecy secrecy)
{
    return sx_g2_multi_mul(ctx, out, base, k, 1, NULL, secrecy);
}

sx_status sx_g2_multi_mul(sx_context *ctx, sx_g2 *out, const sx_g2 *bases, const sx_scalar *k,
                          size_t count, const sx_scratch *scratch, sx_secrecy secrecy)
{
    return multi(ctx, out, SX_G2, bases, sizeof *bases, k, count, scratch, SX_ENGINES(multi_mul),
                 secrecy);
}

sx_status sx_g2_multi_mul_vartime(sx_context *ctx, sx_g2 *out, const sx_g2 *bases,
                                  const sx_scalar *k, size_t count, const sx_scratch *scratch)
{
    return multi(ctx, out, SX_G2, bases, sizeof *bases, k, count, scratch,
                 SX_ENGINES(multi_mul_vartime), SX_PUBLIC);
}

sx_status sx_g2_table_build(sx_context *ctx, sx_g2_table *out, const sx_g2 *base,
                            sx_secrecy secrecy)
{
    return sx_tabulate(ctx, out, SX_G2, base, SX_ENGINES(table_build), secrecy);
}

sx_status sx_g2_table_mul(sx_context *ctx, sx_g2 *out, const sx_g2_table *base, const sx_scalar *k,
                          sx_secrecy secrecy)
{
    return multi(ctx, out, SX_G2, base, 0, k, 1, NULL, SX_ENGINES(table_mul), secrecy);
}

/* ---- GT ---- */

sx_status sx_gt_pow(sx_context *ctx, sx_gt *out, const sx_gt *base, const sx_scalar *k,
                    sx_secrecy secrecy)
{
    return sx_gt_multi_pow(ctx, out, base, k, 1, NULL, secrecy);
}

sx_status sx_gt_multi_pow(sx_context *ctx, sx_gt *out, const sx_gt *bases, const sx_scalar *k,
                          size_t count, const sx_scratch *scratch, sx_secrecy secrecy)
{
    return multi(ctx, out, SX_GT, bases, sizeof *bases, k, count, scratch, SX_ENGINES(multi_mul),
                 secrecy);
}

sx_status sx_gt_multi_pow_vartime(sx_context *ctx, sx_gt *out, const sx_gt *bases,
                                  const sx_scalar *k, size_t count, const sx_scratch *scratch)
{
    return multi(ctx, out, SX_GT, bases, sizeof *bases, k, count, scratch,
                 SX_ENGINES(multi_mul_vartime), SX_PUBLIC);
}
