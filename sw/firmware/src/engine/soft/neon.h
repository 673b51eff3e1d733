/*
 * The products of Fp2 on NEON, for elements of WORDS words: the real part in one lane, and the
 * imaginary part in the other. Sums, and products in Fp, stay with the scalar kernels.
 */
#include "engine/soft/lanes.h"

#define NEON(name) SX_OF_WIDTH(sx_##name##_neon_, WORDS)
#define FP         (f - 1) /* a curve's two fields are neighbours */

enum { CROSS_COLUMNS = DIGITS + HALF - 1 };

/* r = (x0 y0, x1 y1). Factors up to 9p/8 leave less than p + p/3, which pack() brings below p. */
static void two_products(const struct sx_field *f, uint32_t *r, const uint32_t *x0,
                         const uint32_t *x1, const uint32_t *y0, const uint32_t *y1)
{
    columns t[COLUMNS];
    digits x[DIGITS], y[DIGITS];
    unpack(x, x0, x1);
    unpack_shifted(y, y0, y1);
    fill(t, COLUMNS, vdupq_n_u64(0));
    add_products(t, x, y);
    finish(f, r, t, vdup_n_u32(0), 1);
}

/* cross += (a0 + a1)(b0 + b1), with half of the digits of b0 + b1 in each lane. */
static SX_NOINLINE sx_floor add_cross(columns *restrict cross, const digits *restrict a,
                                      const digits *restrict b)
{
    digits x[DIGITS], y[HALF];
    SX_UNROLLED (int i = 0; i < DIGITS; i++)
        x[i] = vpadd_u32(a[i], a[i]);
    SX_UNROLLED (int i = 0; i < HALF; i++)
        y[i] = vpadd_u32(b[i], HALF + i < DIGITS ? b[HALF + i] : vdup_n_u32(0));
    if (HALF > STRIP) /* more than the registers hold: have them stored, which beats spilling */
        __asm__ volatile("" : "+m"(x), "+m"(y));
    add_by_rows(cross, x, DIGITS, y, HALF);
    return sx_stack_floor();
}

/*
 * Sets t to (z / 2, -z / 2), where the columns of z add up to zero and all but the last exceed any
 * column of a sum of products. So no column of the real part but the last is negative.
 */
SX_INLINE void start_with_bias(columns *t)
{
    const uint64_t lent = (uint64_t)SX_MAX_TERMS * DIGITS << (BITS - 1), borrowed = lent << BITS;
    fill(t, 1, (columns){borrowed, -borrowed});
    fill(t + 1, COLUMNS - 2, (columns){borrowed - lent, lent - borrowed});
    fill(t + COLUMNS - 1, 1, (columns){-lent, lent});
}

/* One lane of a column. GCC would take its sums to ARMv7's core registers and back. */
typedef uint32x2_t __attribute__((may_alias)) lane;

#ifdef __aarch64__
#define IN_ONE_LANE(verb, r, a, b) __asm__(#verb " %d0, %d1, %d2" : "=w"(r) : "w"(a), "w"(b))
#else
#define IN_ONE_LANE(verb, r, a, b)                                                                 \
    __asm__("v" #verb ".i64 %P0, %P1, %P2" : "=w"(r) : "w"(a), "w"(b))
#endif

/* From (a0 b0, a1 b1) and the cross product to the real and the imaginary part, modulo 2^64. */
static SX_NOINLINE void combine(lane (*restrict t)[2], lane (*restrict cross)[2])
{
    SX_UNROLLED (int k = 0; k < COLUMNS; k++) {
        lane sum = k < CROSS_COLUMNS ? cross[k][0] : cross[k - HALF][1], both;
        if (k >= HALF && k < CROSS_COLUMNS)
            IN_ONE_LANE(add, sum, sum, cross[k - HALF][1]);
        IN_ONE_LANE(add, both, t[k][0], t[k][1]);
        IN_ONE_LANE(sub, t[k][0], t[k][0], t[k][1]);
        IN_ONE_LANE(sub, t[k][1], sum, both);
    }
}

/*
 * Karatsuba's three products take one and a half in two lanes. With factors up to 9p/8 and 4p < R,
 * a product adds less than p/3 to a result. So that much for each term keeps the real part
 * positive, and both parts are below p + 2 terms p/3.
 */
void NEON(fp2_dot)(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                   unsigned terms)
{
    columns t[COLUMNS], cross[CROSS_COLUMNS];
    start_with_bias(t);
    fill(cross, CROSS_COLUMNS, vdupq_n_u64(0));
    for (unsigned k = 0; k < terms; k++) {
        const uint32_t *const x = factors[2 * k], *const y = factors[2 * k + 1];
        digits a[DIGITS], b[DIGITS];
        unpack(a, x, x + WORDS);
        unpack_shifted(b, y, y + WORDS);
        add_products(t, a, b);
        sx_lower(&f->reached, add_cross(cross, a, b));
    }
    combine((lane(*)[2])t, (lane(*)[2])cross);
    finish(f, r, t, vcreate_u32(terms * ((1u << BITS) / 3)), terms > 1 ? 2 : 1);
}

void NEON(fp2_mul)(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    NEON(fp2_dot)(f, r, (const uint32_t *[]){a, b}, 1);
}

/* (a0 + a1, 2 a0) (a0 - a1, a1) */
void NEON(fp2_sqr)(const struct sx_field *f, uint32_t *r, const uint32_t *a)
{
    uint32_t sum[WORDS], twice[WORDS], difference[WORDS];
    FP->add(FP, sum, a, a + WORDS);
    FP->add(FP, twice, a, a);
    FP->sub(FP, difference, a, a + WORDS);
    two_products(f, r, sum, twice, difference, a + WORDS);
}

void NEON(fp2_mul_fp)(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    two_products(f, r, a, a + WORDS, b, b);
}
