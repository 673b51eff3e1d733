/* What the tower and the curves need of Fp and Fq, beyond the engine's own operations. */
#ifndef SX_FORMULAS_FIELDS_H
#define SX_FORMULAS_FIELDS_H

#include "engine/contract.h"

/* Of an element in the caller's form. */
static size_t f_words(field f)
{
    return (size_t)degree_of(f) * curve_of(f)->p.words;
}

/* r = xi a, where r is not a. */
static void mul_xi(field f, reg r, creg a)
{
    const int k = curve_of(f)->xi_real;
    if (is_above_fp2(f)) { /* xi = i */
        fq_add_i(f, r, constant(f, SX_ZERO), a);
        return;
    }
    if (k > 1)
        f_scale(f, r, k, a);          /* k a */
    fq_add_i(f, r, k > 1 ? r : a, a); /* k a + i a */
}

/* r = a + xi b, where r is not b. */
static void add_xi(field f, reg r, creg a, creg b)
{
    if (!is_above_fp2(f))
        f_add_scaled(f, r, a, curve_of(f)->xi_real, b); /* a + xi_real b */
    fq_add_i(f, r, is_above_fp2(f) ? a : r, b);         /* and i b */
}

/* r = a b, for b in Fp. */
static void f_mul_fp(field f, reg r, creg a, creg b)
{
    if (is_fq(f))
        fq_mul_fp(f, r, a, b);
    else
        f_mul(f, r, a, b);
}

/* Scales `count` elements by a plain integer, if there is one. Not for routines. */
static void randomise(field f, reg a, unsigned count, const uint32_t *factor)
{
    if (!SX_WITH_HARDENING || !factor)
        return;
    TEMP(t, 1);
    f_load(fp_of(f), t, factor, 1);
    for (unsigned i = 0; i < count; i++)
        f_mul_fp(f, AT(a, i), AT(a, i), t);
}

/* r = 1 / a in Fp or Fq, and zero for zero. Not for routines. */
static void f_invert(field f, reg r, creg a)
{
    if (degree_of(f) == 1) {
        fp_invert(f, r, a);
        return;
    }
    TEMP(norm, 1);
    TEMP(adjugate, 1);
    fq_adjugate(f, adjugate, a);
    f_mul(f, norm, a, adjugate); /* which lies in Fp */
    fq_real(f, norm, norm);
    fp_invert(fp_of(f), norm, norm);
    fq_mul_fp(f, r, adjugate, norm); /* adjugate / norm */
}

/* r[i] = 1 / a[i] with one inversion (Montgomery's trick), where r is not a. Zero gives zero. */
static void f_invert_all(field f, reg r, creg a, unsigned count)
{
    TEMP(product, 1);
    TEMP(factor, 1);
    f_copy(f, product, constant(f, SX_ONE), 1);
    for (unsigned i = 0; i < count; i++) {
        f_copy(f, AT(r, i), product, 1); /* a[0] ... a[i - 1], with 1 for each zero */
        f_select(f, factor, f_is_zero(f, AT(a, i)), constant(f, SX_ONE), AT(a, i), 1);
        f_mul(f, product, product, factor);
    }
    f_invert(f, product, product);
    for (unsigned i = count; i-- > 0;) {
        f_mul(f, AT(r, i), AT(r, i), product); /* over a[0] ... a[i] */
        const flag zero = f_is_zero(f, AT(a, i));
        f_select(f, AT(r, i), zero, AT(a, i), AT(r, i), 1);
        f_select(f, factor, zero, constant(f, SX_ONE), AT(a, i), 1);
        f_mul(f, product, product, factor); /* 1 / (a[0] ... a[i - 1]) */
    }
}

#ifndef ENGINE_CAN_FAIL
static inline void f_set_passed(field f, reg r)
{
    f_copy(f, r, constant(f, SX_ZERO), 1);
}

static inline sx_mask f_has_passed(field f, creg a)
{
    uint32_t words[SX_MAX_WORDS];
    f_store(fp_of(f), words, a, 1);
    return sx_mask_of_zero(words[0]);
}
#endif

/* Whether all of `count` elements are zero, for the processor to act on. Not for routines. */
static sx_mask all_zero(field f, creg a, unsigned count)
{
    TEMP(verdict, 1);
    f_set_passed(f, verdict);
    for (unsigned i = 0; i < count; i++)
        f_select(f, verdict, f_is_zero(f, AT(a, i)), verdict, constant(f, SX_ONE), 1);
    return f_has_passed(f, verdict);
}

#endif
