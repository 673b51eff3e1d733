/* The BLS12 curves. A comment gives the multiple or power of a that a step leaves. */
#ifndef SX_FAMILIES_BLS12_H
#define SX_FAMILIES_BLS12_H

#include "families/family.h"

/*
 * The exponent of Hayashida, Hayasaka and Teruya (2020), with m = 3: s (u^2 + p^2 - 1) + 3, where
 * s = (u - 1)^2 (u + p).
 */
static void bls12_hard_part(field f, reg a)
{
    TEMP(x, FPK);
    TEMP(y, FPK);
    f_copy(f, x, a, FPK);
    CALL(cyclotomic_sqr, a, a);   /* 2 */
    CALL(fpk_mul, a, a, x);       /* 3 */
    for (int i = 0; i < 2; i++) { /* u - 1, then (u - 1)^2 */
        cyclotomic_power_u(f, y, x);
        CALL(fpk_conj, x, x);
        CALL(fpk_mul, x, x, y);
    }
    cyclotomic_power_u(f, y, x); /* (u - 1)^2 u */
    CALL(fpk_frobenius, x, x);   /* (u - 1)^2 p */
    CALL(fpk_mul, x, x, y);      /* s */

    CALL(fpk_frobenius_q, y, x); /* s p^2 */
    CALL(fpk_mul, a, a, y);      /* s p^2 + 3 */
    CALL(fpk_conj, y, x);        /* -s */
    CALL(fpk_mul, a, a, y);      /* s (p^2 - 1) + 3 */
    cyclotomic_power_u(f, y, x); /* s u */
    cyclotomic_power_u(f, x, y); /* s u^2 */
    CALL(fpk_mul, a, a, x);
}

/* u^2 + phi (Scott 2021) */
static void bls12_g1_test(field f, reg r, creg a)
{
    TEMP(t, POINT);
    point_mul_u(f, t, a);           /* u */
    point_mul_u(f, r, t);           /* u^2 */
    CALL(point_endomorphism, t, a); /* phi */
    CALL(point_add, r, r, t);
}

/* u - psi (Scott 2021) */
static void bls12_order_test(field f, const struct frobenius_group *in, reg r, creg a)
{
    TEMP(t, in->group->size);
    in->mul_u(f, t, a);  /* u */
    CALL(in->psi, r, a); /* psi */
    group_sub(f, in->group, r, t, r);
}

/*
 * The same test, as the loop ends at T = [u] q. Outside G2, one of its chords may join T to +-q or
 * to infinity, for which it has no formula. That leaves Z = 0, and every later step keeps it.
 */
static void bls12_loop_test(field f, reg r, creg t, creg q)
{
    TEMP(miss, AFFINE);
    const creg one = constant(f, SX_ONE);
    affine_psi(f, miss, q);
    f_select(f, r, f_is_zero(f, Z(t)), one, constant(f, SX_ZERO), 1);
    for (unsigned i = 0; i < AFFINE; i++) {
        f_mul(f, AT(miss, i), AT(miss, i), Z(t));
        f_sub(f, AT(miss, i), AT(miss, i), AT(t, i)); /* x Z - X, then y Z - Y */
        f_select(f, r, f_is_zero(f, AT(miss, i)), r, one, 1);
    }
}

/*
 * G1: 1 - u (Wahby and Boneh 2019).
 * G2: u^2 - u - 1 + (u - 1) psi + 2 psi^2 (Budroni and Pintore 2017).
 */
static void bls12_clear_cofactor(field f, reg r, creg a)
{
    TEMP(t, POINT);
    TEMP(s, POINT);
    point_mul_u(f, t, a); /* u */
    if (degree_of(f) == 1) {
        group_sub(f, &points, r, a, t);
        return;
    }
    CALL(point_negate, s, a);       /* -1 */
    CALL(point_add, t, t, s);       /* u - 1 */
    point_mul_u(f, r, t);           /* u^2 - u */
    CALL(point_add, r, r, s);       /* u^2 - u - 1 */
    CALL(point_double, s, a);       /* 2 */
    CALL(point_endomorphism, s, s); /* 2 psi */
    CALL(point_add, s, s, t);       /* u - 1 + 2 psi */
    CALL(point_endomorphism, s, s); /* (u - 1) psi + 2 psi^2 */
    CALL(point_add, r, r, s);
}

static const struct family bls12_family = {bls12_hard_part, bls12_g1_test, bls12_order_test,
                                           bls12_clear_cofactor, bls12_loop_test};

#endif
