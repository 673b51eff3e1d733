/*
 * Two elements of WORDS words side by side in NEON's lanes, for ARMv7 and AArch64 alike.
 *
 * NEON has no carry flag. So an element is cut into DIGITS digits of BITS bits, short enough that a
 * 64-bit lane holds a whole column of six products and their reduction, and carries wait until
 * then. The reduction divides by 2^(BITS DIGITS) = 2^EXCESS R, and one factor is shifted to make up
 * for it.
 */
#ifndef SX_SOFT_LANES_H
#define SX_SOFT_LANES_H

#include <arm_neon.h>

#include "engine/soft/field.h"

enum {
    BITS = WORDS <= 8 ? 29 : 28,
    DIGITS = (32 * WORDS + BITS - 1) / BITS,
    EXCESS = BITS * DIGITS - 32 * WORDS,
    HALF = (DIGITS + 1) / 2,
    COLUMNS = 2 * DIGITS - 1,
    STRIP = 9, /* digits that fit ARMv7's registers, with a column for each */
};

/* The 1 is for the top digit of a quotient, which may have one bit more. */
_Static_assert((2 * SX_MAX_TERMS + 1) * DIGITS + 1 <= 1 << (64 - 2 * BITS),
               "a column would overflow");

typedef uint32x2_t digits;
typedef uint64x2_t columns;

SX_INLINE digits low_digits(digits x)
{
    return x & vdup_n_u32((1u << BITS) - 1);
}

/* The bits of a and of b from bit `first` on, with zeros beyond their ends. */
SX_INLINE uint64x2_t window(const uint32_t *a, const uint32_t *b, int first)
{
    const int last = 4 * WORDS - 8, byte = first < 0 ? 0 : first / 8 < last ? first / 8 : last;
    const uint64x2_t x = vreinterpretq_u64_u8(
        vcombine_u8(vld1_u8((const uint8_t *)a + byte), vld1_u8((const uint8_t *)b + byte)));
    /* Not by >>, which GCC does in ARMv7's core registers. */
    const int64x2_t left = vreinterpretq_s64_s8(vdupq_n_s8((int8_t)(8 * byte - first)));
    return first == 8 * byte ? x : vshlq_u64(x, left);
}

/* The digits of 2^shift a and 2^shift b. One window usually holds two. */
SX_INLINE void cut(digits *x, const uint32_t *a, const uint32_t *b, int shift)
{
    SX_UNROLLED (int i = 0; i < DIGITS; i += 2) {
        const int first = BITS * i - shift;
        const uint64x2_t both = window(a, b, first);
        x[i] = low_digits(vmovn_u64(both));
        if (i + 1 < DIGITS)
            x[i + 1] =
                low_digits(first % 8 + 2 * BITS <= 64 ? vshrn_n_u64(both, BITS)
                                                      : vmovn_u64(window(a, b, first + BITS)));
    }
}

static SX_NOINLINE void unpack(digits *x, const uint32_t *a, const uint32_t *b)
{
    cut(x, a, b, 0);
}

static SX_NOINLINE void unpack_shifted(digits *x, const uint32_t *a, const uint32_t *b)
{
    cut(x, a, b, EXCESS);
}

/* x -= p, in each lane where that is not negative. */
SX_INLINE void settle_lanes(digits *x, const digits *p)
{
    digits less[DIGITS];
    int32x2_t difference = vdup_n_s32(0);
    SX_UNROLLED (int i = 0; i < DIGITS; i++) {
        difference = vsra_n_s32(vreinterpret_s32_u32(x[i] - p[i]), difference, BITS);
        less[i] = low_digits(vreinterpret_u32_s32(difference));
    }
    const digits negative = vreinterpret_u32_s32(vshr_n_s32(difference, 31));
    SX_UNROLLED (int i = 0; i < DIGITS; i++)
        x[i] = vbsl_u32(negative, x[i], less[i]);
}

/* A 32-bit word of each lane. */
SX_INLINE uint32x2_t word_of(const digits *x, int index)
{
    const int i = 32 * index / BITS, taken = BITS * (i + 1) - 32 * index;
    const uint32x2_t word = x[i] >> (BITS - taken) | x[i + 1] << taken;
    return taken + BITS < 32 ? word | x[i + 2] << (taken + BITS) : word;
}

/* Writes DIGITS - 1 columns as two elements in [0, p). They must be below (excess + 1) p. */
static SX_NOINLINE sx_floor pack(uint32_t *r, const columns *t, const digits *p, unsigned excess)
{
    digits x[DIGITS];
    columns sum = t[0];
    SX_UNROLLED (int i = 0; i < DIGITS - 1; i++) {
        x[i] = low_digits(vmovn_u64(sum));
        sum = i < DIGITS - 2 ? vsraq_n_u64(t[i + 1], sum, BITS) : vshrq_n_u64(sum, BITS);
    }
    x[DIGITS - 1] = vmovn_u64(sum);
    do
        settle_lanes(x, p);
    while (--excess);
    SX_UNROLLED (int i = 0; i + 1 < WORDS; i += 2) {
        const uint32x2x2_t words = vtrn_u32(word_of(x, i), word_of(x, i + 1));
        vst1_u32(r + i, words.val[0]);
        vst1_u32(r + WORDS + i, words.val[1]);
    }
    if (WORDS % 2) {
        vst1_lane_u32(r + WORDS - 1, word_of(x, WORDS - 1), 0);
        vst1_lane_u32(r + 2 * WORDS - 1, word_of(x, WORDS - 1), 1);
    }
    return sx_stack_floor();
}

/* The length of the fewest strips, all about the same, that cover n digits. */
SX_INLINE int strip_of(int n)
{
    const int strips = (n + STRIP - 1) / STRIP;
    return (n + strips - 1) / strips;
}

/* Keeps the compiler from holding in registers, and then spilling, what is in memory anyway. */
SX_INLINE void forget_memory(void)
{
    __asm__ volatile("" ::: "memory");
}

/* sum + x y, in the order of the source: GCC would put those of one column together. */
SX_INLINE columns add_digits(columns sum, digits x, digits y)
{
#ifdef __aarch64__
    __asm__ volatile("umlal %0.2d, %1.2s, %2.2s" : "+w"(sum) : "w"(x), "w"(y));
#else
    __asm__ volatile("vmlal.u32 %q0, %P1, %P2" : "+w"(sum) : "w"(x), "w"(y));
#endif
    return sum;
}

/* A value that the compiler neither knows, nor has before this place. */
SX_INLINE columns opaque(columns sum)
{
    __asm__ volatile("" : "+w"(sum));
    return sum;
}

/* t += x y, for m and n digits. A row is a digit of x times a strip of y, held in registers. */
SX_INLINE void add_by_rows(columns *restrict t, const digits *restrict x, int m,
                           const digits *restrict y, int n)
{
    const int strip = strip_of(n);
    SX_UNROLLED (int from = 0; from < n; from += strip) {
        const int to = from + strip < n ? from + strip : n;
        forget_memory();
        SX_UNROLLED (int i = 0; i < m; i++) {
            SX_UNROLLED (int j = from; j < to; j++)
                t[i + j] = add_digits(t[i + j], x[i], y[j]);
            t[i + from] = opaque(t[i + from]); /* stored any sooner, it stalls an in-order core */
        }
    }
}

static SX_NOINLINE void add_products(columns *restrict t, const digits *restrict x,
                                     const digits *restrict y)
{
    add_by_rows(t, x, DIGITS, y, DIGITS);
}

/*
 * Montgomery's reduction, t += q p, which leaves the result in the columns from DIGITS on. The top
 * digit of q is taken from [least, least + 2^BITS), which lifts a sum that may be negative.
 */
static SX_NOINLINE sx_floor reduce_lanes(columns *restrict t, const digits *restrict p,
                                         digits minus_inverse, digits least)
{
    const int strip = strip_of(DIGITS);
    SX_UNROLLED (int from = 0; from < DIGITS; from += strip) {
        const int to = from + strip < DIGITS ? from + strip : DIGITS;
        digits q[STRIP];
        columns low[STRIP]; /* of this strip, and not needed after it */
        forget_memory();
        SX_UNROLLED (int i = from; i < to; i++)
            low[i - from] = t[i];
        SX_UNROLLED (int i = from; i < to; i++) {
            const digits any = vmovn_u64(low[i - from]) * minus_inverse;
            q[i - from] = i < DIGITS - 1 ? low_digits(any) : low_digits(any - least) + least;
            SX_UNROLLED (int j = 0; j < strip; j++) {
                columns *const sum = i + j < to ? &low[i + j - from] : &t[i + j];
                *sum = add_digits(*sum, q[i - from], p[j]);
                if (j == 1)
                    *sum = vsraq_n_u64(*sum, low[i - from], BITS);
            }
        }
        if (strip < DIGITS)
            add_by_rows(t + from + strip, q, to - from, p + strip, DIGITS - strip);
    }
    return sx_stack_floor();
}

SX_INLINE void fill(columns *t, int count, columns value)
{
    value = opaque(value); /* or it becomes a call of memset */
    SX_UNROLLED (int k = 0; k < count; k++)
        t[k] = value;
}

/* From COLUMNS columns to two elements. See reduce_lanes() for `least`, and pack() for `excess`. */
SX_INLINE void finish(const struct sx_field *f, uint32_t *r, columns *t, digits least,
                      unsigned excess)
{
    digits p[DIGITS];
    unpack(p, f->modulus, f->modulus);
    sx_lower(&f->reached, reduce_lanes(t, p, vdup_n_u32(f->curve->p.minus_inverse), least));
    sx_lower(&f->reached, pack(r, t + DIGITS, p, excess));
}

#endif
