/* Fp[i] with i^3 = 2 or i^4 = 2, as formulas over the kernels of Fp, which keep the bounds. */
#include "engine/soft/fp3_fp4.h"

#if SX_NEED_ABOVE_FP2

#define FP (f - 1) /* a curve's two fields are neighbours */
#define N  ((size_t)f->curve->p.words)

/* In Fp. */
#define ADD(r, a, b)       FP->add(FP, r, a, b)
#define SUB(r, a, b)       FP->sub(FP, r, a, b)
#define MUL(r, a, b)       FP->mul(FP, r, a, b)
#define ADD_TWICE(r, a, b) FP->add_scaled(FP, r, a, b, 2)
#define NEG(r, a)          SUB(r, f->curve->constants + SX_ZERO, a)
#define DOT(r, terms, ...) FP->dot(FP, r, (const uint32_t *[]){__VA_ARGS__}, terms)

/* The offset of each coefficient. */
#define EACH(at) for (size_t at = 0, end = f->degree * N; at < end; at += N)

void sx_fq_add(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    EACH (at)
        ADD(r + at, a + at, b + at);
}

void sx_fq_sub(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    EACH (at)
        SUB(r + at, a + at, b + at);
}

void sx_fq_add_scaled(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b,
                      unsigned k)
{
    EACH (at)
        FP->add_scaled(FP, r + at, a + at, b + at, k);
}

void sx_fq_sub_scaled(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b,
                      unsigned k)
{
    EACH (at)
        FP->sub_scaled(FP, r + at, a + at, b + at, k);
}

/* r_j = a_j + b_(j - 1), and r_0 = a_0 + 2 b_top, since i to the degree is 2. */
void sx_fq_add_i(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    const size_t n = N, top = (f->degree - 1) * n;
    ADD_TWICE(r, a, b + top);
    for (size_t at = n; at <= top; at += n)
        ADD(r + at, a + at, b + at - n);
}

void sx_fq_mul_fp(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    for (size_t j = f->degree; j-- > 0;) /* c0 last: r may be b */
        MUL(r + j * N, a + j * N, b);
}

/* ---- Fp3 is schoolbook: a coefficient is one sum of products, with one reduction ---- */

/* Of one or two terms, as a sum in Fp has at most six products. */
static void short_dot(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                      unsigned terms)
{
    const size_t n = N;
    uint32_t doubled[2][2 * n], sum[3 * n];
    for (unsigned k = 0; k < terms; k++)
        for (size_t at = 0; at < 2 * n; at += n)
            ADD(doubled[k] + at, factors[2 * k + 1] + n + at, factors[2 * k + 1] + n + at);
    for (size_t j = 0; j < 3; j++) {
        const uint32_t *list[12], **next = list;
        for (unsigned k = 0; k < terms; k++) {
            for (size_t i = 0; i < 3; i++) { /* a_i times b_(j - i), or 2 b_(j - i + 3) */
                *next++ = factors[2 * k] + i * n;
                *next++ = i <= j ? factors[2 * k + 1] + (j - i) * n : doubled[k] + (j + 2 - i) * n;
            }
        }
        FP->dot(FP, sum + j * n, list, 3 * terms);
    }
    sx_words_copy(r, sum, 3 * n);
}

void sx_fp3_mul(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    short_dot(f, r, (const uint32_t *[]){a, b}, 1);
}

void sx_fp3_dot(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                unsigned terms)
{
    uint32_t last[3 * N];
    if (terms == 3)
        short_dot(f, last, factors + 4, 1);
    short_dot(f, r, factors, 2);
    if (terms == 3)
        sx_fq_add(f, r, r, last);
}

/* (a0^2 + 4 a1 a2) + 2 (a0 a1 + a2^2) i + (a1^2 + 2 a0 a2) i^2 */
void sx_fp3_sqr(const struct sx_field *f, uint32_t *r, const uint32_t *a)
{
    const size_t n = N;
    const uint32_t *a0 = a, *a1 = a + n, *a2 = a + 2 * n;
    uint32_t twice1[n], twice2[n], low[2 * n];
    ADD(twice1, a1, a1);
    ADD(twice2, a2, a2);
    DOT(low, 2, a0, a0, twice1, twice2);
    DOT(low + n, 2, a0, twice1, a2, twice2);
    DOT(r + 2 * n, 2, a1, a1, a0, twice2);
    sx_words_copy(r, low, 2 * n);
}

/* (a0^2 - 2 a1 a2) + (2 a2^2 - a0 a1) i + (a1^2 - a0 a2) i^2 */
void sx_fp3_adjugate(const struct sx_field *f, uint32_t *r, const uint32_t *a)
{
    const size_t n = N;
    const uint32_t *a0 = a, *a1 = a + n, *a2 = a + 2 * n;
    uint32_t twice2[n], minus[n];
    ADD(twice2, a2, a2);
    NEG(minus, a1);
    DOT(r, 2, a0, a0, minus, twice2);
    DOT(r + n, 2, a2, twice2, minus, a0);
    NEG(minus, a2);
    DOT(r + 2 * n, 2, a1, a1, minus, a0);
}

/*
 * ---- Fp4 is Karatsuba twice, in nine products ----
 *
 * With j = i^2, an element is A + B i for A = a0 + a2 j and B = a1 + a3 j. So the two coefficients
 * of an element of Fp[j] lie 2n words apart, and a spare element of Fp4 holds two such pairs.
 */

static void pair_add(const struct sx_field *f, uint32_t *r, const uint32_t *x, const uint32_t *y)
{
    const size_t high = 2 * N;
    ADD(r, x, y);
    ADD(r + high, x + high, y + high);
}

static void pair_sub(const struct sx_field *f, uint32_t *r, const uint32_t *x, const uint32_t *y)
{
    const size_t high = 2 * N;
    SUB(r, x, y);
    SUB(r + high, x + high, y + high);
}

/* r = x + j y, where r is not y. */
static void pair_add_j(const struct sx_field *f, uint32_t *r, const uint32_t *x, const uint32_t *y)
{
    const size_t high = 2 * N;
    ADD_TWICE(r, x, y + high);
    ADD(r + high, x + high, y);
}

static void pair_mul(const struct sx_field *f, uint32_t *r, const uint32_t *x, const uint32_t *y)
{
    const size_t n = N, high = 2 * n;
    uint32_t cross[n], t[n];
    ADD(cross, x, x + high);
    ADD(t, y, y + high);
    MUL(cross, cross, t);       /* (x0 + x1)(y0 + y1) */
    MUL(t, x + high, y + high); /* x1 y1 */
    MUL(r, x, y);               /* x0 y0 */
    SUB(cross, cross, t);
    SUB(r + high, cross, r); /* x0 y1 + x1 y0 */
    ADD_TWICE(r, r, t);      /* x0 y0 + 2 x1 y1 */
}

/* With t = x0 x1: (x0 + x1)(x0 + 2 x1) - 3t + 2t j. r is not x. */
static void pair_sqr(const struct sx_field *f, uint32_t *r, const uint32_t *x)
{
    const size_t high = 2 * N;
    ADD(r, x, x + high);                   /* x0 + x1 */
    ADD(r + high, r, x + high);            /* x0 + 2 x1 */
    MUL(r, r, r + high);                   /* x0^2 + 2 x1^2 + 3t */
    MUL(r + high, x, x + high);            /* t */
    FP->sub_scaled(FP, r, r, r + high, 3); /* x0^2 + 2 x1^2 */
    ADD(r + high, r + high, r + high);     /* 2t */
}

/* (A + B i)(C + D i) */
void sx_fp4_mul(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    const size_t n = N;
    uint32_t spare[4 * n], *cross = spare, *t = spare + n;
    pair_add(f, cross, a, a + n);
    pair_add(f, t, b, b + n);
    pair_mul(f, cross, cross, t); /* (A + B)(C + D) */
    pair_mul(f, t, a + n, b + n); /* B D */
    pair_mul(f, r, a, b);         /* A C */
    pair_sub(f, cross, cross, t);
    pair_sub(f, r + n, cross, r); /* A D + B C */
    pair_add_j(f, r, r, t);       /* A C + j B D */
}

void sx_fp4_dot(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                unsigned terms)
{
    uint32_t sum[4 * N], term[4 * N];
    sx_fp4_mul(f, sum, factors[0], factors[1]);
    for (unsigned k = 1; k < terms; k++) {
        sx_fp4_mul(f, term, factors[2 * k], factors[2 * k + 1]);
        sx_fq_add(f, k + 1 < terms ? sum : r, sum, term);
    }
}

/* With t = A B: (A + B)(A + j B) - t - j t + 2t i */
void sx_fp4_sqr(const struct sx_field *f, uint32_t *r, const uint32_t *a)
{
    const size_t n = N;
    uint32_t spare[4 * n], *x = spare, *y = spare + n;
    pair_add(f, x, a, a + n);
    pair_add_j(f, y, a, a + n);
    pair_mul(f, x, x, y);     /* (A + B)(A + j B) */
    pair_mul(f, y, a, a + n); /* t */
    pair_add_j(f, r, y, y);   /* t + j t */
    pair_sub(f, r, x, r);     /* A^2 + j B^2 */
    pair_add(f, r + n, y, y); /* 2t */
}

/* (A - B i) times the conjugate of A^2 - j B^2 over Fp. */
void sx_fp4_adjugate(const struct sx_field *f, uint32_t *r, const uint32_t *a)
{
    const size_t n = N;
    uint32_t spare[4 * n], *x = spare, *y = spare + n;
    pair_sqr(f, x, a);     /* A^2 */
    pair_sqr(f, y, a + n); /* B^2 */
    FP->sub_scaled(FP, x, x, y + 2 * n, 2);
    SUB(x + 2 * n, y, x + 2 * n); /* x = the conjugate of A^2 - j B^2 */
    pair_mul(f, r, a, x);         /* A x */
    pair_mul(f, r + n, a + n, x); /* B x */
    NEG(r + n, r + n);
    NEG(r + 3 * n, r + 3 * n);
}

#endif
