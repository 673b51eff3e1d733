/*
 * Four forms of two products at once on NEON, for elements of WORDS words. The build compiles this
 * for each width. All share the library's digits, and its conversions to them and back.
 */
#include "engine/soft/lanes.h"
#include "generated/kernels.h"
#include "kernels.h"

#define FORM(name) SX_OF_WIDTH(bench_##name##_, WORDS)

SX_INLINE void unpack_term(digits *x, digits *y, const uint32_t *const *factors)
{
    unpack(x, factors[0], factors[1]);
    unpack_shifted(y, factors[2], factors[3]);
}

SX_INLINE void clear(columns *t, int count)
{
    fill(t, count, vdupq_n_u64(0));
}

/* A product adds less than p / 3 to a result. */
SX_INLINE unsigned excess_of(unsigned terms)
{
    return terms > 3 ? 2 : 1;
}

/* ---- Schoolbook: row by row, then the reduction. The library uses this one. ---- */

void FORM(schoolbook)(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                      unsigned terms)
{
    columns t[COLUMNS];
    clear(t, COLUMNS);
    for (unsigned k = 0; k < terms; k++) {
        digits x[DIGITS], y[DIGITS];
        unpack_term(x, y, factors + 4 * k);
        add_products(t, x, y);
    }
    finish(f, r, t, vdup_n_u32(0), excess_of(terms));
}

/* ---- Comba: four columns at a time, as each product waits for the last in its column. ---- */

SX_INLINE void add_to_column(columns *t, int k, const digits *x, int i, const digits *y)
{
    if (i < DIGITS && k >= i && k - i < DIGITS)
        t[k] = add_digits(t[k], x[i], y[k - i]);
}

static SX_NOINLINE void add_by_columns(columns *restrict t, const digits *restrict x,
                                       const digits *restrict y)
{
    enum { STRIPS = (DIGITS + 9) / 10, LONG = (DIGITS + STRIPS - 1) / STRIPS };
    SX_UNROLLED (int from = 0; from < DIGITS; from += LONG) {
        forget_memory();
        SX_UNROLLED (int k = 0; k < LONG + DIGITS - 1; k += 4)
            SX_UNROLLED (int i = 0; i < LONG; i++)
                SX_UNROLLED (int next = 0; next < 4; next++)
                    add_to_column(t, from + k + next, x, from + i, y);
    }
}

void FORM(comba)(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                 unsigned terms)
{
    columns t[COLUMNS];
    clear(t, COLUMNS);
    for (unsigned k = 0; k < terms; k++) {
        digits x[DIGITS], y[DIGITS];
        unpack_term(x, y, factors + 4 * k);
        add_by_columns(t, x, y);
    }
    finish(f, r, t, vdup_n_u32(0), excess_of(terms));
}

/* ---- Karatsuba: three products of halves, put together once for the whole sum. ---- */

enum { REST = DIGITS - HALF };

static SX_NOINLINE void add_half(columns *restrict t, const digits *restrict x,
                                 const digits *restrict y)
{
    add_by_rows(t, x, HALF, y, HALF);
}

static SX_NOINLINE void add_rest(columns *restrict t, const digits *restrict x,
                                 const digits *restrict y)
{
    add_by_rows(t, x, REST, y, REST);
}

void FORM(karatsuba)(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                     unsigned terms)
{
    columns t[COLUMNS], middle[2 * HALF - 1];
    clear(t, COLUMNS);
    clear(middle, 2 * HALF - 1);
    for (unsigned k = 0; k < terms; k++) {
        digits x[DIGITS], y[DIGITS];
        unpack_term(x, y, factors + 4 * k);
        add_half(t, x, y);
        (DIGITS % 2 ? add_rest : add_half)(t + 2 * HALF, x + HALF, y + HALF);
        SX_UNROLLED (int i = 0; i < REST; i++) {
            x[i] += x[HALF + i];
            y[i] += y[HALF + i];
        }
        add_half(middle, x, y);
    }
    SX_UNROLLED (int k = 0; k < 2 * HALF - 1; k++)
        middle[k] -= k < 2 * REST - 1 ? t[k] + t[2 * HALF + k] : t[k];
    SX_UNROLLED (int k = 0; k < 2 * HALF - 1; k++)
        t[HALF + k] += middle[k];
    finish(f, r, t, vdup_n_u32(0), excess_of(terms));
}

/* ---- Interleaved: a row of each product, then one of the reduction. ---- */

void FORM(interleaved)(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                       unsigned terms)
{
    digits x[2 * SX_MAX_TERMS][DIGITS], y[2 * SX_MAX_TERMS][DIGITS], p[DIGITS];
    for (unsigned k = 0; k < terms; k++)
        unpack_term(x[k], y[k], factors + 4 * k);
    unpack(p, f->modulus, f->modulus);
    const digits minus_inverse = vdup_n_u32(f->curve->p.minus_inverse);
    columns t[DIGITS], result[DIGITS - 1];
    clear(t, DIGITS);
    for (int i = 0; i < DIGITS; i++) {
        unsigned k = 0;
        do {
            SX_UNROLLED (int j = 0; j < DIGITS; j++)
                t[j] = vmlal_u32(t[j], x[k][i], y[k][j]);
        } while (++k < terms);
        const digits q = low_digits(vmovn_u64(t[0]) * minus_inverse);
        t[1] = vsraq_n_u64(t[1], vmlal_u32(t[0], q, p[0]), BITS);
        SX_UNROLLED (int j = 1; j < DIGITS; j++)
            t[j - 1] = vmlal_u32(t[j], q, p[j]);
        t[DIGITS - 1] = vdupq_n_u64(0);
    }
    SX_UNROLLED (int j = 0; j < DIGITS - 1; j++)
        result[j] = t[j];
    pack(r, result, p, excess_of(terms));
}

#if SX_UMAAL
#define SCALAR(name) SX_OF_WIDTH(sx_##name##_, WORDS)
#else
#define SCALAR(name) SX_OF_WIDTH(sx_##name##_wide_, WORDS)
#endif

const struct bench_width FORM(width) = {
    .words = WORDS,
    .forms = {FORM(schoolbook), FORM(comba), FORM(karatsuba), FORM(interleaved)},
    .scalar = {.mul = SCALAR(fp2_mul),
               .dot = SCALAR(fp2_dot),
               .sqr = SCALAR(fp2_sqr),
               .mul_fp = SCALAR(fp2_mul_fp)},
};
