/* A scalar is a plain integer below r, and enters Montgomery form only within a call. */
#include "api/elements.h"

static const uint32_t one[SX_MAX_WORDS] = {1};

SX_NOINLINE static sx_status decode(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes,
                                    size_t size)
{
    if (!sx_usable(ctx) || !out || !bytes)
        return SX_ERR_ARGUMENT;
    if (size != sx_curve_scalar_bytes(ctx->curve_))
        return SX_ERR_LENGTH;
    const struct sx_modulus *r = &sx_order_of(ctx->curve_)->r;
    uint32_t k[SX_MAX_WORDS];
    sx_words_from_bytes(k, r->words, bytes, size);
    if (!SX_DECLASSIFY(sx_words_less(k, r->value, r->words)))
        return SX_ERR_RANGE;
    sx_commit(ctx, out, k, r->words);
    return SX_OK;
}

sx_status sx_scalar_decode(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes, size_t size)
{
    return sx_burn(decode(ctx, out, bytes, size), SX_SHALLOW);
}

SX_NOINLINE static sx_status reduce(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes,
                                    size_t size)
{
    if (!sx_usable(ctx) || !out || (size && !bytes))
        return SX_ERR_ARGUMENT;
    const struct sx_modulus *r = &sx_order_of(ctx->curve_)->r;
    uint32_t sum[SX_MAX_WORDS] = {0}, piece[SX_MAX_WORDS];
    /* Horner's rule in R, on the value over R: a product by 1 reduces a piece and divides it. */
    while (size) {
        const size_t taken = (size - 1) % (4u * r->words) + 1;
        sx_words_from_bytes(piece, r->words, bytes, taken);
        sx_mod_mul(r, piece, piece, one);
        sx_mod_add(r, sum, sum, piece);
        sx_mod_mul(r, sum, sum, r->r_squared);
        bytes += taken;
        size -= taken;
    }
    sx_commit(ctx, out, sum, r->words);
    return SX_OK;
}

sx_status sx_scalar_reduce(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes, size_t size)
{
    return sx_burn(reduce(ctx, out, bytes, size), SX_SHALLOW);
}

sx_status sx_scalar_encode(const sx_context *ctx, uint8_t *bytes, size_t size, const sx_scalar *in)
{
    TRY(sx_admit(ctx, bytes, in, 0, 1));
    if (size != sx_curve_scalar_bytes(ctx->curve_))
        return SX_ERR_LENGTH;
    sx_words_to_bytes(bytes, size, in->words_);
    return SX_OK;
}

typedef void binary(const struct sx_modulus *r, uint32_t *out, const uint32_t *a,
                    const uint32_t *b);

SX_NOINLINE static sx_status apply(const sx_context *ctx, binary *op, sx_scalar *out,
                                   const sx_scalar *a, const sx_scalar *b)
{
    TRY(sx_admit_two(ctx, out, a, b));
    op(&sx_order_of(ctx->curve_)->r, out->words_, a->words_, b->words_);
    out->curve_ = ctx->curve_;
    return SX_OK;
}

static void multiply(const struct sx_modulus *r, uint32_t *out, const uint32_t *a,
                     const uint32_t *b)
{
    sx_mod_mul(r, out, a, b);
    sx_mod_mul(r, out, out, r->r_squared);
}

sx_status sx_scalar_add(const sx_context *ctx, sx_scalar *out, const sx_scalar *a,
                        const sx_scalar *b)
{
    return sx_burn(apply(ctx, sx_mod_add, out, a, b), SX_SHALLOW);
}

sx_status sx_scalar_sub(const sx_context *ctx, sx_scalar *out, const sx_scalar *a,
                        const sx_scalar *b)
{
    return sx_burn(apply(ctx, sx_mod_sub, out, a, b), SX_SHALLOW);
}

sx_status sx_scalar_mul(const sx_context *ctx, sx_scalar *out, const sx_scalar *a,
                        const sx_scalar *b)
{
    return sx_burn(apply(ctx, multiply, out, a, b), SX_SHALLOW);
}

/*
 * Montgomery's trick. Each product on the way up loses a factor R and each on the way down takes it
 * back, so only the inversion's own R^2 has to be removed.
 */
SX_NOINLINE static sx_status invert(const sx_context *ctx, sx_scalar *out, const sx_scalar *in,
                                    size_t count)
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
    sx_mod_invert(r, product, product);
    sx_mod_mul(r, product, product, one);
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
    return sx_burn(invert(ctx, out, in, count), SX_SHALLOW);
}

bool sx_scalar_is_zero(const sx_scalar *a)
{
    return a && a->curve_ ? sx_words_is_zero(a->words_, sx_order_of(a->curve_)->r.words) & 1
                          : false;
}

bool sx_scalar_equal(const sx_scalar *a, const sx_scalar *b)
{
    if (!a || !b || !a->curve_ || a->curve_ != b->curve_)
        return false;
    return sx_words_equal(a->words_, b->words_, sx_order_of(a->curve_)->r.words) & 1;
}
