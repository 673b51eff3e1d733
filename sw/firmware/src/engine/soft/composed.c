/* The kernels of Fp2 as calls to those of Fp: for portable C, and where flash is short. */
#include "engine/soft/field.h"

#define FP (f - 1) /* a curve's two fields are neighbours */
#define N  (f->curve->p.words)

static void both(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b,
                 sx_binary *op)
{
    const size_t n = N;
    op(FP, r, a, b);
    op(FP, r + n, a + n, b + n);
}

static void both_scaled(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b,
                        unsigned k, sx_scaled *op)
{
    const size_t n = N;
    op(FP, r, a, b, k);
    op(FP, r + n, a + n, b + n, k);
}

void sx_fp2_add_composed(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                         const uint32_t *b)
{
    both(f, r, a, b, FP->add);
}

void sx_fp2_sub_composed(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                         const uint32_t *b)
{
    both(f, r, a, b, FP->sub);
}

void sx_fp2_add_scaled_composed(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                                const uint32_t *b, unsigned k)
{
    both_scaled(f, r, a, b, k, FP->add_scaled);
}

void sx_fp2_sub_scaled_composed(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                                const uint32_t *b, unsigned k)
{
    both_scaled(f, r, a, b, k, FP->sub_scaled);
}

/* a + i b = (a0 - b1) + (a1 + b0) i */
void sx_fp2_add_i_composed(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                           const uint32_t *b)
{
    const size_t n = N;
    FP->sub(FP, r, a, b + n);
    FP->add(FP, r + n, a + n, b);
}

/* The sums of a0 b0 + a1 (-b1) and of a0 b1 + a1 b0: each up to six products, with -b1 reduced. */
void sx_fp2_dot_composed(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                         unsigned terms)
{
    const size_t n = N;
    const uint32_t *list[4 * SX_MAX_TERMS];
    uint32_t minus[SX_MAX_TERMS][SX_MAX_WORDS];
    unsigned k = 0;
    do {
        const uint32_t *a = *factors++, *b = *factors++, **x = list + 4 * k;
        x[0] = a;
        x[1] = b;
        x[2] = a + n;
        x[3] = minus[k];
        FP->sub(FP, minus[k], f->curve->constants + SX_ZERO, b + n);
    } while (++k < terms);
    FP->dot(FP, minus[0], list, 2 * terms); /* not into r yet, which may be a factor */
    for (const uint32_t **x = list; x < list + 4 * terms; x += 4) {
        x[3] = x[1];
        x[1] += n;
    }
    FP->dot(FP, r + n, list, 2 * terms);
    sx_words_copy(r, minus[0], n);
}

void sx_fp2_mul_composed(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                         const uint32_t *b)
{
    sx_fp2_dot_composed(f, r, (const uint32_t *[]){a, b}, 1);
}

void sx_fp2_sqr_composed(const struct sx_field *f, uint32_t *r, const uint32_t *a)
{
    sx_fp2_mul_composed(f, r, a, a);
}

void sx_fp2_mul_fp_composed(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                            const uint32_t *b)
{
    FP->mul(FP, r + N, a + N, b); /* c1 first: r may be b */
    FP->mul(FP, r, a, b);
}
