/* A scalar is a plain integer below r, and enters Montgomery form only within a call. */
#include "api/elements.h"

static const uint32_t one[SX_MAX_WORDS] = {1};

SX_NOINLINE static sx_status decode(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes,
                                    size_t size, sx_floor *mark)
{
    if (!sx_usable(ctx) || !out || !bytes)
        return SX_ERR_ARGUMENT;
    if (size != sx_curve_scalar_bytes(ctx->curve_))
        return SX_ERR_LENGTH;
    const struct sx_modulus *r = &sx_order_of(ctx->curve_)->r;
    uint32_t k[SX_MAX_WORDS];
    sx_reach(mark);
    sx_words_from_bytes(k, r->words, bytes, size);
    if (!SX_DECLASSIFY(sx_words_less(k, r->value, r->words)))
        return SX_ERR_RANGE;
    sx_commit(ctx, out, k, r->words);
    return SX_OK;
}

sx_status sx_scalar_decode(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes, size_t size)
{
    return SX_WIPED_BESIDE(ctx, decode(ctx, out, bytes, size, mark));
}

SX_NOINLINE static sx_status reduce(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes,
                                    size_t size, sx_floor *mark)
{
    if (!sx_usable(ctx) || !out || (size && !bytes))
        return SX_ERR_ARGUMENT;
    const struct sx_modulus *r = &sx_order_of(ctx->curve_)->r;
    uint32_t sum[SX_MAX_WORDS] = {0}, piece[SX_MAX_WORDS];
    sx_reach(mark);
    /* Horner's rule in R, on the value over R: a product by 1 reduces a piece and divides it. */
    while (size) {
        const size_t taken = (size - 1) % (4u * r->words) + 1;
        sx_words_from_bytes(piece, r->words, bytes, taken);
        sx_lower(mark, sx_mod_mul(r, piece, piece, one));
        sx_lower(mark, sx_mod_add(r, sum, sum, piece));
        sx_mod_mul(r, sum, sum, r->r_squared);
        bytes += taken;
        size -= taken;
    }
    sx_commit(ctx, out, sum, r->words);
    return SX_OK;
}

sx_status sx_scalar_reduce(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes, size_t size)
{
    return SX_WIPED_BESIDE(ctx, reduce(ctx, out, bytes, size, mark));
}

SX_NOINLINE static sx_status encode(const sx_context *ctx, uint8_t *bytes, size_t size,
                                    const sx_scalar *in, sx_floor *mark)
{
    TRY(sx_admit(ctx, bytes, in, 0, 1));
    if (size != sx_curve_scalar_bytes(ctx->curve_))
        return SX_ERR_LENGTH;
    sx_reach(mark);
    sx_words_to_bytes(bytes, size, in->words_);
    return SX_OK;
}

sx_status sx_scalar_encode(const sx_context *ctx, uint8_t *bytes, size_t size, const sx_scalar *in)
{
    return SX_WIPED_BESIDE(ctx, encode(ctx, bytes, size, in, mark));
}

typedef sx_floor binary(const struct sx_modulus *r, uint32_t *out, const uint32_t *a,
                        const uint32_t *b);

SX_NOINLINE static sx_status apply(const sx_context *ctx, binary *op, sx_scalar *out,
                                   const sx_scalar *a, const sx_scalar *b, sx_floor *mark)
{
    TRY(sx_admit_two(ctx, out, a, b));
    sx_lower(mark, op(&sx_order_of(ctx->curve_)->r, out->words_, a->words_, b->words_));
    out->curve_ = ctx->curve_;
    return SX_OK;
}

static sx_status apply_and_wipe(const sx_context *ctx, binary *op, sx_scalar *out,
                                const sx_scalar *a, const sx_scalar *b)
{
    return SX_WIPED_BESIDE(ctx, apply(ctx, op, out, a, b, mark));
}

static sx_floor multiply(const struct sx_modulus *r, uint32_t *out, const uint32_t *a,
                         const uint32_t *b)
{
    const sx_floor floor = sx_mod_mul(r, out, a, b);
    sx_mod_mul(r, out, out, r->r_squared);
    return floor;
}

sx_status sx_scalar_add(const sx_context *ctx, sx_scalar *out, const sx_scalar *a,
                        const sx_scalar *b)
{
    return apply_and_wipe(ctx, sx_mod_add, out, a, b);
}

sx_status sx_scalar_sub(const sx_context *ctx, sx_scalar *out, const sx_scalar *a,
                        const sx_scalar *b)
{
    return apply_and_wipe(ctx, sx_mod_sub, out, a, b);
}

sx_status sx_scalar_mul(const sx_context *ctx, sx_scalar *out, const sx_scalar *a,
                        const sx_scalar *b)
{
    return apply_and_wipe(ctx, multiply, out, a, b);
}

/*
 * Montgomery's trick. Each product on the way up loses a factor R and each on the way down takes it
 * back, so only the inversion's own R^2 has to be removed.
 */
SX_NOINLINE static sx_status invert(const sx_context *ctx, sx_scalar *out, const sx_scalar *in,
                                    size_t count, sx_floor *mark)
{
    TRY(sx_admit(ctx, out, in, sizeof *in, count));
    const uintptr_t apart = (uintptr_t)out - (uintptr_t)in;
    if (count > 1 && sx_least(apart, 0 - apart) < count * sizeof *in)
        return SX_ERR_ARGUMENT;
    const struct sx_modulus *r = &sx_order_of(ctx->curve_)->r;
    const size_t n = r->words;
    const sx_scalar only = count == 1 ? *in : (sx_scalar){0};
    in = count == 1 ? &only : in;

    uint32_t product[SX_MAX_WORDS] = {1}, factor[SX_MAX_WORDS];
    for (size_t i = 0; i < count; i++) {
        sx_commit(ctx, &out[i], product, n);
        sx_words_select(factor, sx_words_is_zero(in[i].words_, n), one, in[i].words_, n);
        sx_mod_mul(r, product, product, factor);
    }
    sx_lower(mark, sx_mod_invert(r, product, product));
    sx_lower(mark, sx_mod_mul(r, product, product, one));
    sx_mod_mul(r, product, product, one);
    for (size_t i = count; i-- > 0;) {
        const sx_mask zero = sx_words_is_zero(in[i].words_, n);
        sx_mod_mul(r, factor, out[i].words_, product);
        sx_words_select(out[i].words_, zero, in[i].words_, factor, n);
        sx_words_select(factor, zero, one, in[i].words_, n);
        sx_mod_mul(r, product, product, factor);
    }
    return SX_OK;
}

sx_status sx_scalar_invert(const sx_context *ctx, sx_scalar *out, const sx_scalar *in, size_t count)
{
    return SX_WIPED_BESIDE(ctx, invert(ctx, out, in, count, mark));
}

/* Whether a is b, or zero if there is no b. */
SX_NOINLINE static sx_mask compare(const sx_scalar *a, const sx_scalar *b, sx_floor *mark)
{
    const size_t n = sx_order_of(a->curve_)->r.words;
    sx_reach(mark);
    return b ? sx_words_equal(a->words_, b->words_, n) : sx_words_is_zero(a->words_, n);
}

bool sx_scalar_is_zero(const sx_scalar *a)
{
    if (!a || !a->curve_)
        return false;
    return sx_as_bool(SX_WIPED_ALONE(compare(a, NULL, mark)));
}

bool sx_scalar_equal(const sx_scalar *a, const sx_scalar *b)
{
    if (!a || !b || !a->curve_ || a->curve_ != b->curve_)
        return false;
    return sx_as_bool(SX_WIPED_ALONE(compare(a, b, mark)));
}
