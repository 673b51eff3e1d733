/* The curves of Barreto and Naehrig. A comment gives the multiple or power of a that a step leaves.
 */
#ifndef SX_FAMILIES_BN_H
#define SX_FAMILIES_BN_H

#include "families/family.h"

/*
 * The exponent of Fuentes-Castaneda, Knapp and Rodriguez-Henriquez (2011), with m = 2u (6u^2 + 3u +
 * 1), arranged for three temporaries: 1 + 6u^2 - 2up - (2u + 1) p^3 + s (1 + p)(1 + p^2), where s =
 * 12u^3 + 6u^2 + 6u.
 */
static void bn_hard_part(field f, reg a)
{
    TEMP(x, FPK);
    TEMP(y, FPK);
    TEMP(z, FPK);
    cyclotomic_power_u(f, x, a); /* u */
    CALL(cyclotomic_sqr, x, x);  /* 2u */
    f_copy(f, y, x, FPK);
    CALL(cyclotomic_sqr, y, y); /* 4u */
    CALL(fpk_mul, y, y, x);     /* 6u */

    f_copy(f, z, a, FPK);
    CALL(fpk_mul, z, z, x);      /* 2u + 1 */
    CALL(fpk_frobenius_q, z, z); /* (2u + 1) p^2 */
    CALL(fpk_mul, z, z, x);      /* 2u + (2u + 1) p^2 */
    CALL(fpk_frobenius, z, z);   /* 2up + (2u + 1) p^3 */
    CALL(fpk_conj, z, z);        /* -2up - (2u + 1) p^3 */
    CALL(fpk_mul, a, a, z);      /* 1 - 2up - (2u + 1) p^3 */

    cyclotomic_power_u(f, z, y); /* 6u^2 */
    CALL(fpk_mul, a, a, z);      /* 1 + 6u^2 - 2up - (2u + 1) p^3 */
    CALL(fpk_mul, y, y, z);      /* 6u^2 + 6u */
    cyclotomic_power_u(f, x, z); /* 6u^3 */
    CALL(cyclotomic_sqr, x, x);  /* 12u^3 */
    CALL(fpk_mul, y, y, x);      /* s */
    CALL(fpk_frobenius, x, y);   /* s p */
    CALL(fpk_mul, y, y, x);      /* s (1 + p) */
    CALL(fpk_frobenius_q, x, y); /* s (1 + p) p^2 */
    CALL(fpk_mul, a, a, y);
    CALL(fpk_mul, a, a, x);
}

enum { BN_SHORT_TEST, BN_LONG_TEST };

/*
 * u + 1 + u psi + u psi^2 - 2u psi^3 (Dai, Lin, Zhao and Zhou 2022), or 6u^2 - psi on the few
 * curves where that has a larger kernel.
 */
static void bn_order_test(field f, const struct frobenius_group *in, reg r, creg a)
{
    const struct group *g = in->group;
    TEMP(t, g->size);
    in->mul_u(f, t, a); /* u */
    if (curve_of(f)->order_test == BN_SHORT_TEST) {
        f_copy(f, r, t, g->size);
        CALL(g->twice, r, r);
        CALL(g->negate, r, r);        /* -2u */
        for (int i = 0; i < 3; i++) { /* Horner's rule: r psi + u */
            CALL(in->psi, r, r);
            CALL(g->add, r, r, t);
        }
        CALL(g->add, r, r, a);
        return;
    }
    in->mul_u(f, r, t);    /* u^2 */
    CALL(g->twice, t, r);  /* 2u^2 */
    CALL(g->add, t, t, r); /* 3u^2 */
    CALL(g->twice, t, t);  /* 6u^2 */
    CALL(in->psi, r, a);   /* psi */
    group_sub(f, g, r, t, r);
}

/* G1 is the whole curve. G2: u + 3u psi + u psi^2 + psi^3 (Fuentes-Castaneda et al. 2011). */
static void bn_clear_cofactor(field f, reg r, creg a)
{
    if (degree_of(f) == 1) {
        f_copy(f, r, a, POINT);
        return;
    }
    TEMP(t, POINT);
    TEMP(s, POINT);
    point_mul_u(f, t, a);           /* u */
    CALL(point_double, s, t);       /* 2u */
    CALL(point_endomorphism, r, a); /* psi */
    for (int i = 0; i < 2; i++) {   /* Horner's rule: (r + u) psi, then (r + 3u) psi */
        CALL(point_add, r, r, t);
        if (i)
            CALL(point_add, r, r, s);
        CALL(point_endomorphism, r, r);
    }
    CALL(point_add, r, r, t);
}

static const struct family bn_family = {bn_hard_part, NULL, bn_order_test, bn_clear_cofactor, NULL};

#endif
