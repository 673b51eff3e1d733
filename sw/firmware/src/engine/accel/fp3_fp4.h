/*
 * Fp3 and Fp4 on the accelerator, as part of primitives.h. An element is two registers, (c0, c1)
 * and (c2, c3), with c3 = 0 in Fp3. They are only pairs: MULFP scales both halves by one factor.
 */
#ifndef SX_ACCEL_FP3_FP4_H
#define SX_ACCEL_FP3_FP4_H

/* The pairs_ routines run in a view of single registers. */
static void pairs_call(field f, void (*routine)(field, reg, creg, creg), reg r, creg a, creg b)
{
    f.degree = 2;
    CALL(routine, r, a, b);
}

/* r = (2 c_top, c0), the first pair of i a. */
static void wrapped_pair(field f, reg r, creg a)
{
    TEMP(c0, 1);
    (sx_degree(curve_of(f)) == 4 ? fp2_imag : fq_real)(f, r, AT(a, 1));
    f_add(f, r, r, r);
    fq_real(f, c0, a);
    fp2_join(f, r, r, c0);
}

/* r = (c1, c2), the second pair of i a in Fp4. */
static void middle_pair(field f, reg r, creg a)
{
    TEMP(c2, 1);
    fp2_imag(f, r, a);
    fq_real(f, c2, AT(a, 1));
    fp2_join(f, r, r, c2);
}

/* The sum of b_j i^j a. With c_(s - e) = 2 c_s, the pairs of i^j a start at c_-j and c_(2 - j). */
static void pairs_mul(field f, reg r, creg a, creg b)
{
    const unsigned e = sx_degree(curve_of(f));
    TEMP(t, 7);
    const reg wrapped = t, middle = AT(t, 1), last = AT(t, 2), twice = AT(t, 3);
    const reg b1 = AT(t, 4), b3 = AT(t, 5), low = AT(t, 6);
    wrapped_pair(f, wrapped, a);    /* (2 c_top, c0) */
    middle_pair(f, middle, a);      /* (c1, c2) */
    f_add(f, last, middle, middle); /* (2 c1, 2 c2) */
    fp2_imag(f, b1, b);
    if (e == 4) {
        f_add(f, twice, AT(a, 1), AT(a, 1)); /* (2 c2, 2 c3) */
        fp2_imag(f, b3, AT(b, 1));
    }
    const creg b0 = b, b2 = AT(b, 1), third = e == 4 ? twice : last;
    f_dot(fp_of(f), low, (const creg[]){a, b0, wrapped, b1, third, b2, last, b3}, e);
    f_dot(fp_of(f), last, (const creg[]){AT(a, 1), b0, middle, b1, a, b2, wrapped, b3}, e);
    f_copy(f, r, low, 1);
    if (e == 4)
        f_copy(f, AT(r, 1), last, 1);
    else
        fq_real(f, AT(r, 1), last);
}

/* r = a + i b = (a0 + 2 b_top, a1 + b0), (a2 + b1, a3 + b2), since i to the degree is 2. */
static void pairs_add_i(field f, reg r, creg a, creg b)
{
    TEMP(t, 1);
    wrapped_pair(f, t, b);
    f_add(f, r, a, t);
    if (sx_degree(curve_of(f)) == 4)
        middle_pair(f, t, b);
    else
        fp2_imag(f, t, b);
    f_add(f, AT(r, 1), AT(a, 1), t);
}

/* r = a^p: coordinate j times (i^j)^(p - 1), which lies in Fp. */
static void pairs_conj(field f, reg r, creg a, creg unused)
{
    TEMP(t, 3);
    const reg even = t, odd = AT(t, 1), factor = AT(t, 2);
    (void)unused;
    for (unsigned i = 0; i < 2; i++) {
        const creg factors = AT(constant(f, SX_CONJUGATORS), i);
        fq_real(f, even, AT(a, i));
        if (i)
            fq_mul_fp(f, even, even, factors);
        if (2 * i + 1 == sx_degree(curve_of(f))) {
            f_copy(f, AT(r, i), even, 1);
            break;
        }
        fp2_imag(f, odd, AT(a, i));
        fp2_imag(f, factor, factors);
        fq_mul_fp(f, odd, odd, factor);
        fp2_join(f, AT(r, i), even, odd);
    }
}

/* Leaves the answer in the flag. */
static void pairs_test_zero(field f, reg unused, creg a, creg same)
{
    TEMP(t, 1);
    (void)unused, (void)same;
    f_select(f, t, f_is_zero(f, a), AT(a, 1), a, 1);
    f_is_zero(f, t);
}

static void pairs_dot(field f, reg r, const creg *factors, unsigned terms)
{
    TEMP(sum, 1);
    TEMP(term, 1);
    f_mul(f, sum, factors[0], factors[1]);
    for (unsigned k = 1; k < terms; k++) {
        f_mul(f, term, factors[2 * k], factors[2 * k + 1]);
        f_add(f, k + 1 < terms ? sum : r, sum, term);
    }
}

static void pairs_load(field f, reg r, reg spare, const uint32_t *words, unsigned count)
{
    for (unsigned i = 0; i < 2 * count; i++) {
        const unsigned integers = i % 2 ? f.degree - 2u : 2;
        sx_session_load(&f.ctx->accel_, curve_of(f), (reg)(r + i), spare, words, integers, 1);
        words += integers * curve_of(f)->p.words;
    }
}

static void pairs_store(field f, uint32_t *words, reg spare, creg a, unsigned count)
{
    for (unsigned i = 0; i < 2 * count; i++) {
        const unsigned integers = i % 2 ? f.degree - 2u : 2;
        sx_session_store(&f.ctx->accel_, curve_of(f), words, spare, (creg)(a + i), integers, 1);
        words += integers * curve_of(f)->p.words;
    }
}

#endif
