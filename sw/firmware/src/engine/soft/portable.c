/* The kernels of Fp in plain C, for any processor and any width. */
#include "engine/soft/field.h"

#define P (&f->curve->p)
#define N (f->curve->p.words)

#define REPORT(call) sx_lower(&f->reached, call)

void sx_fp_add_portable(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    REPORT(sx_mod_add(P, r, a, b));
}

void sx_fp_sub_portable(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    REPORT(sx_mod_sub(P, r, a, b));
}

void sx_fp_mul_portable(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    REPORT(sx_mod_mul(P, r, a, b));
}

/* A product by 1 is at most p even for a < 9p/8, so one subtraction settles it. */
void sx_fp_store(const struct sx_field *f, uint32_t *r, const uint32_t *a, size_t size)
{
    static const uint32_t one[SX_MAX_WORDS] = {1};
    for (size_t i = 0; i < size; i += N) {
        f->mul(f, r + i, a + i, one);
        REPORT(sx_mod_settle(P, r + i, r + i, 0));
    }
}

/* The divsteps need an operand below p, to which one subtraction brings any a < 2p. */
void sx_fp_invert(const struct sx_field *f, uint32_t *r, const uint32_t *a)
{
    REPORT(sx_mod_settle(P, r, a, 0));
    REPORT(sx_mod_invert(P, r, r));
}

static void scale(const struct sx_field *f, uint32_t *r, const uint32_t *a, unsigned k)
{
    uint32_t doubled[SX_MAX_WORDS];
    sx_words_copy(doubled, a, N);
    sx_words_zero(r, N);
    for (; k; k >>= 1) {
        if (k & 1)
            sx_fp_add_portable(f, r, r, doubled);
        if (k > 1)
            sx_mod_add(P, doubled, doubled, doubled);
    }
}

void sx_fp_add_scaled_portable(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                               const uint32_t *b, unsigned k)
{
    uint32_t t[SX_MAX_WORDS];
    scale(f, t, b, k);
    sx_fp_add_portable(f, r, a, t);
}

void sx_fp_sub_scaled_portable(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                               const uint32_t *b, unsigned k)
{
    uint32_t t[SX_MAX_WORDS];
    scale(f, t, b, k);
    sx_fp_sub_portable(f, r, a, t);
}

/* Up to six products of factors below p, with one reduction: their sum is below 6 p^2 < 2 p R. */
void sx_fp_dot_portable(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                        unsigned terms)
{
    const size_t n = N;
    uint32_t t[2 * SX_MAX_WORDS] = {0};
    uint64_t top = 0;
    for (size_t i = 0; i < n; i++) {
        for (unsigned k = 0; k < terms; k++)
            top += sx_words_add_product(t + i, factors[2 * k], factors[2 * k + 1][i], n);
        top += sx_words_add_product(t + i, P->value, t[i] * P->minus_inverse, n);
        t[i + n] = (uint32_t)top;
        top >>= 32;
    }
    /* Twice, as 6 p^2 / R + p < 3p. The low half is spent, and saves sx_mod_settle()'s stack. */
    for (int pass = 0; pass < 2; pass++) {
        const sx_mask borrow = sx_mask_of_bit(sx_words_sub(t, t + n, P->value, n));
        sx_words_select(pass ? r : t + n, borrow, t + n, t, n);
    }
    sx_reach(&f->reached);
}

sx_floor sx_lookup_portable(uint32_t *r, const uint32_t *table, size_t entry_bytes, uint32_t index,
                            size_t entries)
{
    const size_t words = entry_bytes / sizeof *r;
    sx_words_copy(r, table, words);
    for (uint32_t i = 1; i < entries; i++)
        sx_words_select(r, sx_mask_of_zero(i ^ index), table + i * words, r, words);
    return sx_stack_floor();
}
