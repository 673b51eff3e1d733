#include "api/elements.h"

sx_status sx_admit(const sx_context *ctx, void *out, const void *inputs, size_t size, size_t count)
{
    if (!sx_usable(ctx) || !out || (count && !inputs))
        return SX_ERR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (sx_tag((const char *)inputs + i * size) != ctx->curve_)
            return SX_ERR_WRONG_CURVE;
    return SX_OK;
}

sx_status sx_admit_two(const sx_context *ctx, void *out, const void *a, const void *b)
{
    TRY(sx_admit(ctx, out, a, 0, 1));
    return sx_admit(ctx, out, b, 0, 1);
}

SX_NOINLINE static sx_status produce(sx_context *ctx, void *out, struct sx_group_job *job,
                                     struct sx_engines engines, sx_secrecy secrecy)
{
    const size_t count = sx_group_words(ctx->curve_, job->group);
    uint32_t result[count];
    job->result = result;
    TRY(sx_run(ctx, secrecy, engines, job));
    sx_commit(ctx, out, result, count);
    return SX_OK;
}

sx_status sx_produce(sx_context *ctx, void *out, struct sx_group_job job, struct sx_engines engines,
                     sx_secrecy secrecy)
{
    const sx_status status = SX_WIPED(ctx, secrecy, produce(ctx, out, &job, engines, secrecy));
    if (secrecy != SX_PUBLIC && ctx->fallback_ != SX_OK) /* an accelerator uses no scratch */
        for (size_t i = 0; i < job.scratch.count; i++)
            ((volatile uint32_t *)job.scratch.words)[i] = 0;
    return status;
}

sx_status sx_apply(sx_context *ctx, void *out, sx_group group, const void *in,
                   struct sx_engines engines, sx_secrecy secrecy)
{
    TRY(sx_admit(ctx, out, in, 0, 1));
    return sx_produce(ctx, out, (struct sx_group_job){group, .elements = {sx_words(in), 0, 1}},
                      engines, secrecy);
}

sx_status sx_tabulate(sx_context *ctx, void *table, sx_group group, const void *in,
                      struct sx_engines engines, sx_secrecy secrecy)
{
    if (table)
        *(const sx_curve **)table = NULL;
    TRY(sx_admit(ctx, table, in, 0, 1));
    const struct sx_group_job job = {
        group, {sx_words(in), 0, 1}, .result = sx_writable_words(table)};
    TRY(SX_WIPED(ctx, secrecy, sx_run(ctx, secrecy, engines, &job)));
    *(const sx_curve **)table = ctx->curve_;
    return SX_OK;
}

sx_status sx_combine(sx_context *ctx, void *out, sx_group group, const void *a, const void *b,
                     sx_secrecy secrecy)
{
    TRY(sx_admit_two(ctx, out, a, b));
    const struct sx_list both = {sx_words(a), (uintptr_t)b - (uintptr_t)a, 2};
    return sx_produce(ctx, out, (struct sx_group_job){group, .elements = both}, SX_ENGINES(sum),
                      secrecy);
}

sx_floor sx_negate_coordinates(const sx_curve *curve, uint32_t *words, size_t count)
{
    const uint32_t *zero = curve->constants + SX_ZERO;
    sx_floor floor = 0;
    for (; count--; words += curve->p.words)
        floor = sx_mod_sub(&curve->p, words, zero, words);
    return floor;
}
