/*
 * GT's field, Fpk = Fq[w] / (w^d - xi), as a quadratic extension of its half Fq[v], where v = w^2.
 * With d = 6 these are Fp12, Fp6 and Fp2, or Fp18, Fp9 and Fp3. With d = 4: Fp16, Fp8 and Fp4.
 *
 * An element of Fpk is d of Fq: those of w^0, w^2, ..., then of w^1, w^3, ... Products in a cubic
 * half are schoolbook, since a sum of three products with one reduction beats Karatsuba's additions
 * on both engines.
 */
#ifndef SX_FORMULAS_TOWER_H
#define SX_FORMULAS_TOWER_H

#include "formulas/fields.h"

/* Elements of Fq in one of Fpk, and in one of its half. */
#define FPK  (SX_NEED_QUARTIC ? sx_twist_degree(curve_of(f)) : 6)
#define HALF (FPK / 2)

/* The coefficient of w^j in an element of Fpk. */
#define W(x, j) AT(x, (j) % 2 * HALF + (j) / 2)

static void half_add(field f, reg r, creg a, creg b)
{
    for (unsigned i = 0; i < HALF; i++)
        f_add(f, AT(r, i), AT(a, i), AT(b, i));
}

static void half_sub(field f, reg r, creg a, creg b)
{
    for (unsigned i = 0; i < HALF; i++)
        f_sub(f, AT(r, i), AT(a, i), AT(b, i));
}

/* r = a + v b, where r is not b. The coefficients of b move up, and the top one gains xi. */
static void half_add_v(field f, reg r, creg a, creg b)
{
    add_xi(f, AT(r, 0), AT(a, 0), AT(b, HALF - 1));
    f_add(f, AT(r, 1), AT(a, 1), AT(b, 0));
    if (HALF == 3)
        f_add(f, AT(r, 2), AT(a, 2), AT(b, 1));
}

/* Karatsuba in Fq[v] / (v^2 - xi), where r is neither a nor b. */
static void quadratic_mul(field f, reg r, creg a, creg b)
{
    TEMP(t, 1);
    f_add(f, t, a, AT(a, 1));        /* a0 + a1 */
    f_add(f, r, b, AT(b, 1));        /* b0 + b1 */
    f_mul(f, AT(r, 1), t, r);        /* (a0 + a1)(b0 + b1) */
    f_mul(f, r, a, b);               /* a0 b0 */
    f_mul(f, t, AT(a, 1), AT(b, 1)); /* a1 b1 */
    f_sub(f, AT(r, 1), AT(r, 1), r);
    f_sub(f, AT(r, 1), AT(r, 1), t); /* a0 b1 + a1 b0 */
    add_xi(f, r, r, t);              /* a0 b0 + xi a1 b1 */
}

/* r = a b, where r is neither. */
static void half_mul(field f, reg r, creg a, creg b)
{
    if (HALF == 2) {
        quadratic_mul(f, r, a, b);
        return;
    }
    TEMP(xi_b1, 1);
    TEMP(xi_b2, 1);
    const creg a0 = a, a1 = AT(a, 1), a2 = AT(a, 2), b0 = b, b1 = AT(b, 1), b2 = AT(b, 2);
    mul_xi(f, xi_b1, b1);
    mul_xi(f, xi_b2, b2);
    DOT(AT(r, 2), a0, b2, a1, b1, a2, b0);       /* a0 b2 + a1 b1 + a2 b0 */
    DOT(AT(r, 1), a0, b1, a1, b0, a2, xi_b2);    /* a0 b1 + a1 b0 + xi a2 b2 */
    DOT(AT(r, 0), a0, b0, a1, xi_b2, a2, xi_b1); /* a0 b0 + xi (a1 b2 + a2 b1) */
}

static void fpk_set_one(field f, reg r)
{
    for (unsigned i = 0; i < FPK; i++)
        f_copy(f, AT(r, i), constant(f, i ? SX_ZERO : SX_ONE), 1);
}

/* r = a^(p^(k/2)), which is the inverse in the cyclotomic subgroup. */
static void fpk_conj(field f, reg r, creg a)
{
    f_copy(f, r, a, HALF);
    for (unsigned i = HALF; i < FPK; i++)
        f_neg(f, AT(r, i), AT(a, i));
}

/* Karatsuba: a0 b0 + v a1 b1 + ((a0 + a1)(b0 + b1) - a0 b0 - a1 b1) w */
static void fpk_mul(field f, reg r, creg a, creg b)
{
    TEMP(x, HALF);
    TEMP(y, HALF);
    TEMP(cross, HALF);
    half_add(f, x, a, AT(a, HALF));           /* a0 + a1 */
    half_add(f, y, b, AT(b, HALF));           /* b0 + b1 */
    half_mul(f, cross, x, y);                 /* (a0 + a1)(b0 + b1) */
    half_mul(f, x, a, b);                     /* a0 b0 */
    half_mul(f, y, AT(a, HALF), AT(b, HALF)); /* a1 b1 */
    half_sub(f, cross, cross, x);
    half_sub(f, AT(r, HALF), cross, y); /* a0 b1 + a1 b0 */
    half_add_v(f, r, x, y);             /* a0 b0 + v a1 b1 */
}

/* With t = a0 a1: (a0 + a1)(a0 + v a1) - t - v t + 2 t w. r is not a. */
static void fpk_sqr(field f, reg r, creg a)
{
    TEMP(x, HALF);
    TEMP(y, HALF);
    half_add(f, x, a, AT(a, HALF));   /* a0 + a1 */
    half_add_v(f, y, a, AT(a, HALF)); /* a0 + v a1 */
    half_mul(f, r, x, y);             /* a0^2 + v a1^2 + t + v t */
    half_mul(f, x, a, AT(a, HALF));   /* t */
    half_add_v(f, y, x, x);           /* t + v t */
    half_sub(f, r, r, y);             /* a0^2 + v a1^2 */
    half_add(f, AT(r, HALF), x, x);   /* 2t */
}

/* r = a^p, as (c w^j)^p = c^p w^(j (p - 1)) w^j. */
static void fpk_frobenius(field f, reg r, creg a)
{
    for (unsigned j = 0; j < FPK; j++) {
        fq_conj(f, W(r, j), W(a, j));
        if (j)
            f_mul(f, W(r, j), W(r, j), constant(f, SX_FROBENIUS + j - 1));
    }
}

/* r = a^q. The factors are the powers of a d-th root of 1, so they repeat with a minus. */
static void fpk_frobenius_q(field f, reg r, creg a)
{
    for (unsigned j = 0; j < FPK; j++) {
        if (j % HALF)
            fq_mul_fp(f, W(r, j), W(a, j), constant(f, SX_FROBENIUS_Q + j % HALF - 1));
        else
            f_copy(f, W(r, j), W(a, j), 1);
        if (j >= HALF)
            f_neg(f, W(r, j), W(r, j));
    }
}

/* r = the adjugate of a in the half, so that `norm` = a r lies in Fq. r is not a. */
static void half_adjugate(field f, reg r, reg norm, creg a)
{
    TEMP(xi_a2, 1);
    TEMP(xi_a1, 1);
    TEMP(minus, 1);
    const creg a0 = a, a1 = AT(a, 1), a2 = AT(a, 2);
    mul_xi(f, xi_a1, a1);
    if (HALF == 2) {
        f_copy(f, r, a0, 1);
        f_neg(f, AT(r, 1), a1);
        DOT(norm, a0, a0, xi_a1, AT(r, 1)); /* a0^2 - xi a1^2 */
        return;
    }
    mul_xi(f, xi_a2, a2);
    f_neg(f, minus, a1);
    DOT(AT(r, 0), a0, a0, minus, xi_a2); /* r0 = a0^2 - xi a1 a2 */
    DOT(AT(r, 1), a2, xi_a2, minus, a0); /* r1 = xi a2^2 - a0 a1 */
    f_neg(f, minus, a2);
    DOT(AT(r, 2), a1, a1, minus, a0);                          /* r2 = a1^2 - a0 a2 */
    DOT(norm, a0, AT(r, 0), xi_a2, AT(r, 1), xi_a1, AT(r, 2)); /* a0 r0 + xi (a2 r1 + a1 r2) */
}

/* a = a / k, for a in the half and the inverse of k in Fq. */
static void half_scale(field f, reg a, creg inverse)
{
    for (unsigned i = 0; i < HALF; i++)
        f_mul(f, AT(a, i), AT(a, i), inverse);
}

/* r = 1 / a in the half, where r is not a. Zero gives zero. Not for routines. */
static void half_invert(field f, reg r, creg a)
{
    TEMP(norm, 1);
    CALL(half_adjugate, r, norm, a);
    f_invert(f, norm, norm);
    CALL(half_scale, r, norm);
}

#endif
