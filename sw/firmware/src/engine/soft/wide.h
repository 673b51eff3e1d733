/*
 * Kernels on 64-bit limbs, for elements of WORDS words.
 *
 * Values lie in [0, p), and p < R / 4 for R = 2^(32 WORDS). In memory they stay 32-bit words with
 * no further alignment, so the top limb of an odd width is half a limb.
 */
#include "engine/soft/field.h"
#include "engine/soft/limbs.h"

#define WIDE(name) SX_OF_WIDTH(sx_##name##_wide_, WORDS)

enum { LIMBS = (WORDS + 1) / 2 };

SX_INLINE limb limb_at(const uint32_t *a, int i)
{
    limb value;
    if (2 * i + 1 == WORDS)
        return a[2 * i];
    __builtin_memcpy(&value, a + 2 * i, sizeof value);
    return value;
}

SX_INLINE void set_limb(uint32_t *r, int i, limb value)
{
    if (2 * i + 1 == WORDS)
        r[2 * i] = (uint32_t)value;
    else
        __builtin_memcpy(r + 2 * i, &value, sizeof value);
}

/* r = x - p, unless that is negative. So x < (k + 1) p gives r < k p, for k >= 1. */
SX_INLINE void settle(uint32_t *r, const limb *x, const uint32_t *p)
{
    limb less[LIMBS], borrow = 0;
    SX_UNROLLED (int i = 0; i < LIMBS; i++)
        less[i] = subtract_limbs(x[i], limb_at(p, i), &borrow);
    SX_UNROLLED (int i = 0; i < LIMBS; i++)
        set_limb(r, i, less[i] ^ ((less[i] ^ x[i]) & borrow));
}

/* ---- Sums ---- */

/* Not reduced: a, b < p give r < 2p < R / 2. */
SX_INLINE void plain_sum(uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    limb carry = 0;
    SX_UNROLLED (int i = 0; i < LIMBS; i++)
        set_limb(r, i, add_limbs(limb_at(a, i), limb_at(b, i), &carry));
}

void WIDE(fp_add)(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    limb x[LIMBS], carry = 0;
    SX_UNROLLED (int i = 0; i < LIMBS; i++)
        x[i] = add_limbs(limb_at(a, i), limb_at(b, i), &carry);
    settle(r, x, f->modulus);
    sx_reach(&f->reached);
}

void WIDE(fp_sub)(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    const uint32_t *p = f->modulus;
    limb x[LIMBS], borrow = 0, carry = 0;
    SX_UNROLLED (int i = 0; i < LIMBS; i++)
        x[i] = subtract_limbs(limb_at(a, i), limb_at(b, i), &borrow);
    SX_UNROLLED (int i = 0; i < LIMBS; i++)
        set_limb(r, i, add_limbs(x[i], limb_at(p, i) & borrow, &carry));
    sx_reach(&f->reached);
}

/* k a for a public k > 0: in r, or for k = 1 where it is. */
static const uint32_t *scaled(const struct sx_field *f, uint32_t *r, const uint32_t *a, unsigned k)
{
    const uint32_t *x = a;
    for (int bit = 30 - __builtin_clz(k); bit >= 0; bit--, x = r) {
        WIDE(fp_add)(f, r, x, x);
        if (k >> bit & 1)
            WIDE(fp_add)(f, r, r, a);
    }
    return x;
}

void WIDE(fp_add_scaled)(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                         const uint32_t *b, unsigned k)
{
    uint32_t t[WORDS];
    WIDE(fp_add)(f, r, a, scaled(f, t, b, k));
}

void WIDE(fp_sub_scaled)(const struct sx_field *f, uint32_t *r, const uint32_t *a,
                         const uint32_t *b, unsigned k)
{
    uint32_t t[WORDS];
    WIDE(fp_sub)(f, r, a, scaled(f, t, b, k));
}

/* ---- Products, by columns ---- */

/* t = start + a b, which must be below R^2. Both have 2 LIMBS limbs, and they may be the same. */
static SX_NOINLINE void add_product(const struct sx_field *f, limb *t, const limb *start,
                                    const uint32_t *restrict a, const uint32_t *restrict b)
{
    column sum = {0};
    SX_UNROLLED (int k = 0; k < 2 * LIMBS; k++) {
        sum = next_column(sum, start[k]);
        SX_UNROLLED (int i = k < LIMBS ? 0 : k - LIMBS + 1; i <= (k < LIMBS ? k : LIMBS - 1); i++)
            accumulate(&sum, limb_at(a, i), limb_at(b, k - i));
        t[k] = sum.low;
    }
    sx_reach(&f->reached);
}

static const limb nothing[2 * LIMBS];

/* r = t / R mod p. For t < p R it is below p, and for t < 2 p R below 2p. */
static SX_NOINLINE void reduce(const struct sx_field *f, uint32_t *r, const limb *t)
{
    const uint32_t *p = f->modulus;
    limb minus_inverse = f->curve->p.minus_inverse, q[LIMBS], x[LIMBS];
    minus_inverse *= 2 + minus_inverse * limb_at(p, 0); /* Newton's step from 32 bits to 64 */
    column sum = {0};
    SX_UNROLLED (int k = 0; k < 2 * LIMBS; k++) {
        /* An odd width divides by 2^32 R, and so starts from 2^32 t. */
        sum = next_column(sum, WORDS % 2 ? t[k] << 32 | (k ? t[k - 1] >> 32 : 0) : t[k]);
        SX_UNROLLED (int i = k < LIMBS ? 0 : k - LIMBS + 1; i < (k < LIMBS ? k : LIMBS); i++)
            accumulate(&sum, q[i], limb_at(p, k - i));
        if (k < LIMBS) {
            q[k] = sum.low * minus_inverse;
            accumulate(&sum, q[k], limb_at(p, 0));
        } else {
            x[k - LIMBS] = sum.low;
        }
    }
    settle(r, x, p);
    sx_reach(&f->reached);
}

/* r < p, for t <= products p^2 and products <= 8. Four are below p R, and need no second pass. */
static void reduce_sum(const struct sx_field *f, uint32_t *r, const limb *t, unsigned products)
{
    reduce(f, r, t);
    if (products > 4)
        WIDE(fp_add)(f, r, r, (const uint32_t[WORDS]){0});
}

/* r < p for any a b < 4 p^2, so a factor may be a plain_sum(). */
void WIDE(fp_mul)(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    limb t[2 * LIMBS];
    add_product(f, t, nothing, a, b);
    reduce(f, r, t);
}

/* The sum is below 6 p^2 < 2 p R. */
void WIDE(fp_dot)(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                  unsigned terms)
{
    limb t[2 * LIMBS];
    add_product(f, t, nothing, factors[0], factors[1]);
    for (unsigned k = 1; k < terms; k++)
        add_product(f, t, t, factors[2 * k], factors[2 * k + 1]);
    reduce_sum(f, r, t, terms);
}

/* ---- Products in Fp2 ---- */

/* t -= u, and the borrow. */
SX_INLINE limb subtract_double(limb *t, const limb *u)
{
    limb borrow = 0;
    SX_UNROLLED (int i = 0; i < 2 * LIMBS; i++)
        t[i] = subtract_limbs(t[i], u[i], &borrow);
    return borrow;
}

/* t += p R, under a mask. */
SX_INLINE void add_p_r(limb *t, const uint32_t *p, limb mask)
{
    limb carry = 0;
    SX_UNROLLED (int i = 0; i < LIMBS + WORDS % 2; i++) {
        const limb here = i < LIMBS ? limb_at(p, i) : 0, below = i ? limb_at(p, i - 1) : 0;
        const limb part = WORDS % 2 ? here << 32 | below >> 32 : here;
        t[WORDS / 2 + i] = add_limbs(t[WORDS / 2 + i], part & mask, &carry);
    }
}

/*
 * Karatsuba, on the sums of a0 b0, of a1 b1 and of (a0 + a1)(b0 + b1). The first two are below
 * 3 p^2 < p R, and the last is below 12 p^2 < R^2.
 */
void WIDE(fp2_dot)(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                   unsigned terms)
{
    limb real[2 * LIMBS], other[2 * LIMBS], cross[2 * LIMBS];
    unsigned k = 0;
    do {
        const uint32_t *a = factors[2 * k], *b = factors[2 * k + 1];
        uint32_t x[WORDS], y[WORDS];
        plain_sum(x, a, a + WORDS);
        plain_sum(y, b, b + WORDS);
        add_product(f, real, k ? real : nothing, a, b);
        add_product(f, other, k ? other : nothing, a + WORDS, b + WORDS);
        add_product(f, cross, k ? cross : nothing, x, y);
    } while (++k < terms);
    subtract_double(cross, real);
    subtract_double(cross, other);                           /* a0 b1 + a1 b0 < 6 p^2 */
    add_p_r(real, f->modulus, subtract_double(real, other)); /* a0 b0 - a1 b1, in [0, p R) */
    reduce(f, r, real);
    reduce_sum(f, r + WORDS, cross, 2 * terms);
}

void WIDE(fp2_mul)(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    WIDE(fp2_dot)(f, r, (const uint32_t *[]){a, b}, 1);
}

/* (a0 + a1)(a0 - a1) + 2 a0 a1 i. Each product has one factor below 2p, and one below p. */
void WIDE(fp2_sqr)(const struct sx_field *f, uint32_t *r, const uint32_t *a)
{
    uint32_t sum[WORDS], difference[WORDS], twice[WORDS];
    plain_sum(sum, a, a + WORDS);
    plain_sum(twice, a, a);
    WIDE(fp_sub)(f, difference, a, a + WORDS);
    WIDE(fp_mul)(f, r + WORDS, twice, a + WORDS);
    WIDE(fp_mul)(f, r, sum, difference);
}

void WIDE(fp2_mul_fp)(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    WIDE(fp_mul)(f, r + WORDS, a + WORDS, b); /* c1 first: r may be b */
    WIDE(fp_mul)(f, r, a, b);
}

/* ---- Tables ---- */

sx_floor WIDE(lookup)(uint32_t *r, const uint32_t *table, size_t entry_bytes, uint32_t index,
                      size_t entries)
{
    const size_t words = entry_bytes / sizeof *r;
    for (size_t at = 0; at < words; at += WORDS) {
        limb x[LIMBS] = {0};
        for (uint32_t entry = 0; entry < entries; entry++) {
            const limb half = sx_mask_of_zero(entry ^ index), mask = half << 32 | half;
            SX_UNROLLED (int i = 0; i < LIMBS; i++)
                x[i] |= limb_at(table + entry * words + at, i) & mask;
        }
        SX_UNROLLED (int i = 0; i < LIMBS; i++)
            set_limb(r + at, i, x[i]);
    }
    return sx_stack_floor();
}
