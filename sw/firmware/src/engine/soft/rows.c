/*
 * Products and small multiples, from the four routines of a width in generated/rows_*.S.
 * Each of these ends in `add` or `sub`, which report the depth of the stack.
 */
#include "engine/soft/field.h"

#if SX_ROWS

#define FP (f - 1) /* a curve's two fields are neighbours */
#define N  ((size_t)f->curve->p.words)

/*
 * r = t / R, where t is a sum of up to six products. Folded, it is below p + products p^2 / R. That
 * is under 2p, which `add` reduces, unless products p > R. Even then it is under 3p.
 */
SX_INLINE void reduce(const struct sx_field *f, uint32_t *r, uint32_t *t, unsigned products)
{
    const size_t n = N;
    f->fold(t, f->modulus);
    f->add(f, r, t, t + n);
    if (products > 4 && f->modulus[n - 1] >= UINT32_MAX / 6)
        f->sub(f, r, r, f->modulus);
}

void sx_fp_mul_rows(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    uint32_t t[2 * SX_MAX_WORDS];
    f->accumulate(t, NULL, a, b);
    reduce(f, r, t, 1);
}

void sx_fp_dot_rows(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                    unsigned terms)
{
    uint32_t t[2 * SX_MAX_WORDS];
    for (unsigned k = 0; k < terms; k++)
        f->accumulate(t, k ? t : NULL, factors[2 * k], factors[2 * k + 1]);
    reduce(f, r, t, terms);
}

/* r = a +- k b, by the bits of k from the top. */
SX_INLINE void scaled(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b,
                      unsigned k, sx_binary *op)
{
    uint32_t t[SX_MAX_WORDS];
    const uint32_t *multiple = b;
    for (unsigned bit = sx_top_bit(k) / 2; bit; bit /= 2) {
        f->add(f, t, multiple, multiple);
        if (k & bit)
            f->add(f, t, t, b);
        multiple = t;
    }
    op(f, r, a, multiple);
}

void sx_fp_add_scaled_rows(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                           const uint32_t *b, unsigned k)
{
    scaled(f, r, a, b, k, f->add);
}

void sx_fp_sub_scaled_rows(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                           const uint32_t *b, unsigned k)
{
    scaled(f, r, a, b, k, f->sub);
}

/*
 * Three products a term, in Gauss's form, which subtracts nothing of double width. With
 * s = b1 (a0 - a1), the real part is s + a0 (b0 - b1), and the imaginary part s + a1 (b0 + b1).
 */
void sx_fp2_dot_rows(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                     unsigned terms)
{
    const size_t n = N;
    const uint32_t *const *const end = factors + 2 * terms;
    uint32_t real[2 * SX_MAX_WORDS], imaginary[2 * SX_MAX_WORDS], x[SX_MAX_WORDS];
    for (const uint32_t *const *term = factors; term < end; term += 2) {
        FP->sub(FP, x, term[0], term[0] + n);
        FP->accumulate(imaginary, term == factors ? NULL : imaginary, term[1] + n, x);
    }
    for (const uint32_t *const *term = factors; term < end; term += 2) {
        const uint32_t *a = term[0], *b = term[1];
        FP->sub(FP, x, b, b + n);
        FP->accumulate(real, term == factors ? imaginary : real, a, x);
        FP->add(FP, x, b, b + n);
        FP->accumulate(imaginary, imaginary, a + n, x);
    }
    reduce(FP, r, real, 2 * terms);
    reduce(FP, r + n, imaginary, 2 * terms);
}

void sx_fp2_mul_rows(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    sx_fp2_dot_rows(f, r, (const uint32_t *[]){a, b}, 1);
}

/* (a0 + a1)(a0 - a1) + 2 a0 a1 i */
void sx_fp2_sqr_rows(const struct sx_field *f, uint32_t *r, const uint32_t *a)
{
    const size_t n = N;
    uint32_t sum[SX_MAX_WORDS], difference[SX_MAX_WORDS];
    FP->add(FP, sum, a, a + n);
    FP->sub(FP, difference, a, a + n);
    sx_fp_mul_rows(FP, r + n, a, a + n);
    FP->add(FP, r + n, r + n, r + n);
    sx_fp_mul_rows(FP, r, sum, difference);
}

#endif
