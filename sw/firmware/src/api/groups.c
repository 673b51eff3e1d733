/* The group laws. */
#include "api/elements.h"

static sx_status identity(const sx_context *ctx, void *out, sx_group group)
{
    TRY(sx_admit(ctx, out, NULL, 0, 0));
    const uint32_t words[SX_MAX_GT_WORDS] = {group == SX_GT};
    sx_commit(ctx, out, words, sx_group_words(ctx->curve_, group));
    return SX_OK;
}

static sx_status generator(const sx_context *ctx, void *out, sx_group group)
{
    TRY(sx_admit(ctx, out, NULL, 0, 0));
    const sx_curve *curve = ctx->curve_;
    sx_commit(ctx, out, group == SX_G1 ? curve->g1 : curve->g2, sx_group_words(curve, group));
    return SX_OK;
}

/* Whether a is b, or the identity if there is no b. */
SX_NOINLINE static sx_mask compare(const void *a, const void *b, sx_group group, sx_floor *mark)
{
    sx_reach(mark);
    if (!b)
        return sx_is_identity(sx_tag(a), group, sx_words(a));
    return sx_words_equal(sx_words(a), sx_words(b), sx_group_words(sx_tag(a), group));
}

static bool is_identity(const void *a, sx_group group)
{
    if (!a || !sx_tag(a))
        return false;
    return sx_as_bool(SX_WIPED_ALONE(compare(a, NULL, group, mark)));
}

static bool equal(const void *a, const void *b, sx_group group)
{
    if (!a || !b || !sx_tag(a) || sx_tag(a) != sx_tag(b))
        return false;
    return sx_as_bool(SX_WIPED_ALONE(compare(a, b, group, mark)));
}

/* In all three groups, the inverse has the second half of the coordinates negated. */
SX_NOINLINE static sx_status inverse(const sx_context *ctx, void *out, const void *a,
                                     sx_group group, sx_floor *mark)
{
    TRY(sx_admit(ctx, out, a, 0, 1));
    const size_t count = sx_group_words(ctx->curve_, group);
    sx_commit(ctx, out, sx_words(a), count);
    sx_lower(mark, sx_negate_coordinates(ctx->curve_, sx_writable_words(out) + count / 2,
                                         sx_coordinates(ctx->curve_, group) / 2));
    return SX_OK;
}

static sx_status sum(sx_context *ctx, void *out, sx_group group, const void *points, size_t size,
                     size_t count, sx_secrecy secrecy)
{
    TRY(sx_admit(ctx, out, points, size, count));
    const struct sx_list list = {count ? sx_words(points) : NULL, size, count};
    return sx_produce(ctx, out, (struct sx_group_job){group, .elements = list}, SX_ENGINES(sum),
                      secrecy);
}

#define ANY_GROUP(type, group, negate, add)                                                        \
    sx_status type##_identity(const sx_context *ctx, type *out)                                    \
    {                                                                                              \
        return identity(ctx, out, group);                                                          \
    }                                                                                              \
    bool type##_is_identity(const type *a)                                                         \
    {                                                                                              \
        return is_identity(a, group);                                                              \
    }                                                                                              \
    bool type##_equal(const type *a, const type *b)                                                \
    {                                                                                              \
        return equal(a, b, group);                                                                 \
    }                                                                                              \
    sx_status type##_##negate(const sx_context *ctx, type *out, const type *a)                     \
    {                                                                                              \
        return SX_WIPED_BESIDE(ctx, inverse(ctx, out, a, group, mark));                            \
    }                                                                                              \
    sx_status type##_##add(sx_context *ctx, type *out, const type *a, const type *b,               \
                           sx_secrecy secrecy)                                                     \
    {                                                                                              \
        return sx_combine(ctx, out, group, a, b, secrecy);                                         \
    }

#define POINTS(type, whole, group)                                                                 \
    sx_status type##_generator(const sx_context *ctx, type *out)                                   \
    {                                                                                              \
        return generator(ctx, out, group);                                                         \
    }                                                                                              \
    sx_status type##_sum(sx_context *ctx, type *out, const type *points, size_t count,             \
                         sx_secrecy secrecy)                                                       \
    {                                                                                              \
        return sum(ctx, out, group, points, sizeof *points, count, secrecy);                       \
    }                                                                                              \
    sx_status whole##_add(sx_context *ctx, whole *out, const whole *a, const whole *b,             \
                          sx_secrecy secrecy)                                                      \
    {                                                                                              \
        return sx_combine(ctx, out, group, a, b, secrecy);                                         \
    }                                                                                              \
    sx_status whole##_clear_cofactor(sx_context *ctx, type *out, const whole *a,                   \
                                     sx_secrecy secrecy)                                           \
    {                                                                                              \
        TRY(sx_require_maps(ctx));                                                                 \
        return sx_apply(ctx, out, group, a, SX_ENGINES(clear_cofactor), secrecy);                  \
    }

ANY_GROUP(sx_g1, SX_G1, negate, add)
ANY_GROUP(sx_g2, SX_G2, negate, add)
ANY_GROUP(sx_gt, SX_GT, invert, mul)
POINTS(sx_g1, sx_e1, SX_G1)
POINTS(sx_g2, sx_e2, SX_G2)

sx_status sx_gt_square(sx_context *ctx, sx_gt *out, const sx_gt *a, sx_secrecy secrecy)
{
    return sx_apply(ctx, out, SX_GT, a, SX_ENGINES(gt_square), secrecy);
}

sx_status sx_gt_frobenius(sx_context *ctx, sx_gt *out, const sx_gt *a, sx_secrecy secrecy)
{
    return sx_apply(ctx, out, SX_GT, a, SX_ENGINES(gt_frobenius), secrecy);
}
