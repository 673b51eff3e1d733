/* The functions of engine/contract.h in software: most are one call to a kernel. */
#ifndef SX_SOFT_PRIMITIVES_H
#define SX_SOFT_PRIMITIVES_H

#include "engine/contract.h"
#include "engine/soft/fp3_fp4.h"

static inline field field_of(sx_context *ctx, sx_group group)
{
    const struct sx_curve *curve = ctx->curve_;
    return (field){&ctx->fields_[group != SX_G1], sx_field_degree(curve, group) * curve->p.words};
}

static inline const struct sx_curve *curve_of(field f)
{
    return f.kernels->curve;
}

static inline unsigned degree_of(field f)
{
    return f.kernels->degree;
}

static inline field fp_of(field f)
{
    return (field){f.kernels - level_of(f), curve_of(f)->p.words};
}

static inline creg constant(field f, unsigned which)
{
    return curve_of(f)->constants + (size_t)sx_degree(curve_of(f)) * which * curve_of(f)->p.words;
}

static inline void f_reached(field f, sx_floor floor)
{
    sx_lower(&f.kernels->reached, floor);
}

static inline void f_copy(field f, reg r, creg a, unsigned count)
{
    if (r != a)
        sx_words_copy(r, a, count * f.words);
}

static inline void f_add(field f, reg r, creg a, creg b)
{
    f.kernels->add(f.kernels, r, a, b);
}

static inline void f_sub(field f, reg r, creg a, creg b)
{
    f.kernels->sub(f.kernels, r, a, b);
}

static inline void f_neg(field f, reg r, creg a)
{
    f_sub(f, r, constant(f, SX_ZERO), a);
}

static inline void f_add_scaled(field f, reg r, creg a, int k, creg b)
{
    if (k == 1)
        f_add(f, r, a, b);
    else if (k == -1)
        f_sub(f, r, a, b);
    else if (k > 0)
        f.kernels->add_scaled(f.kernels, r, a, b, (unsigned)k);
    else
        f.kernels->sub_scaled(f.kernels, r, a, b, (unsigned)-k);
}

static inline void f_scale(field f, reg r, int k, creg a)
{
    if (k == 1)
        f_copy(f, r, a, 1);
    else if (k > 0)
        f_add_scaled(f, r, a, k - 1, a);
    else
        f_add_scaled(f, r, constant(f, SX_ZERO), k, a);
}

static inline void f_mul(field f, reg r, creg a, creg b)
{
    f.kernels->mul(f.kernels, r, a, b);
}

static inline void f_sqr(field f, reg r, creg a)
{
    if (f.kernels->sqr)
        f.kernels->sqr(f.kernels, r, a);
    else
        f_mul(f, r, a, a);
}

static inline void f_dot(field f, reg r, const creg *factors, unsigned terms)
{
    f.kernels->dot(f.kernels, r, factors, terms);
}

/* A coordinate is below 2p, so zero is 0 or p. */
static inline flag f_is_zero(field f, creg a)
{
    const struct sx_modulus *p = &curve_of(f)->p;
    flag zero = ~0u;
    for (size_t i = 0; i < f.words; i += p->words)
        zero &= sx_words_is_zero(a + i, p->words) | sx_words_equal(a + i, p->value, p->words);
    return zero;
}

static inline void f_select(field f, reg r, flag which, creg a, creg b, unsigned count)
{
    sx_words_select(r, which, a, b, count * f.words);
}

static inline flag f_lookup(field f, reg r, creg table, unsigned entries, unsigned size, digit d)
{
    const size_t bytes = size * f.words * sizeof *r;
    sx_lookup *const lookup = SX_SMALL ? sx_lookup_portable : f.kernels->lookup;
    f_reached(f, lookup(r, table, bytes, d & (entries - 1), entries));
    return ~sx_mask_of_zero(d & entries);
}

static inline size_t f_room(field f, size_t words, unsigned reserve)
{
    (void)reserve;
    return words / f.words;
}

static inline size_t f_footprint(field f, size_t count)
{
    return count * f.words;
}

static inline void f_load(field f, reg r, const uint32_t *words, unsigned count)
{
    const field fp = fp_of(f);
    size_t i = 0;
    do
        f_mul(fp, r + i, words + i, curve_of(f)->p.r_squared);
    while ((i += fp.words) < count * f.words);
}

static inline void f_load_public(field f, reg r, const uint32_t *words, unsigned count)
{
    f_load(f, r, words, count);
}

static inline void f_store(field f, uint32_t *words, creg a, unsigned count)
{
    sx_fp_store(fp_of(f).kernels, words, a, count * f.words);
}

static inline void fp_invert(field f, reg r, creg a)
{
    sx_fp_invert(f.kernels, r, a);
}

static inline void fq_conj(field f, reg r, creg a)
{
    const field fp = fp_of(f);
    f_copy(fp, r, a, 1);
    if (!is_above_fp2(f))
        f_neg(fp, r + fp.words, a + fp.words);
    for (size_t i = fp.words; is_above_fp2(f) && i < f.words; i += fp.words)
        f_mul(fp, r + i, a + i, constant(f, SX_CONJUGATORS) + i);
}

static inline void fq_adjugate(field f, reg r, creg a)
{
    if (is_above_fp2(f))
        (sx_is_over_fp4(curve_of(f)) ? sx_fp4_adjugate : sx_fp3_adjugate)(f.kernels, r, a);
    else
        fq_conj(f, r, a);
}

static inline void fq_add_i(field f, reg r, creg a, creg b)
{
    f.kernels->add_i(f.kernels, r, a, b);
}

static inline void fq_mul_fp(field f, reg r, creg a, creg b)
{
    f.kernels->mul_fp(f.kernels, r, a, b);
}

static inline void fq_real(field f, reg r, creg a)
{
    f_copy(fp_of(f), r, a, 1);
}

static inline void fp2_imag(field f, reg r, creg a)
{
    f_copy(fp_of(f), r, a + f.words / 2, 1);
}

static inline void fp2_join(field f, reg r, creg c0, creg c1)
{
    f_copy(fp_of(f), r, c0, 1);
    f_copy(fp_of(f), r + f.words / 2, c1, 1);
}

#endif
