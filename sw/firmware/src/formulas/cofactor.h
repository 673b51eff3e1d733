/* From the curve or its twist into the subgroup of order r. */
#ifndef SX_FORMULAS_COFACTOR_H
#define SX_FORMULAS_COFACTOR_H

#include "formulas/points.h"

/*
 * r = a multiple of a in the subgroup, where r is not a.
 * BLS12, G1: [1 - u] a (Wahby and Boneh 2019).
 * BLS12, G2: [u^2 - u - 1] a + psi([u - 1] a) + psi^2([2] a) (Budroni and Pintore 2017).
 * BN, G2: [u] a + psi([3u] a) + psi^2([u] a) + psi^3(a) (Fuentes-Castaneda et al. 2011).
 */
static void clear_cofactor(field f, reg r, creg a)
{
    const bool bn = sx_is_bn(curve_of(f));
    TEMP(t, POINT);
    TEMP(s, POINT);
    if (bn && degree_of(f) == 1) {
        f_copy(f, r, a, POINT);
        return;
    }
    point_mul_u(f, t, a);
    if (degree_of(f) == 1) {
        group_sub(f, &points, r, a, t);
    } else if (bn) {
        CALL(point_double, s, t);
        CALL(point_endomorphism, r, a);
        for (int i = 0; i < 2; i++) {
            CALL(point_add, r, r, t);
            if (i)
                CALL(point_add, r, r, s);
            CALL(point_endomorphism, r, r);
        }
        CALL(point_add, r, r, t);
    } else {
        CALL(point_negate, s, a);
        CALL(point_add, t, t, s); /* [u - 1] a */
        point_mul_u(f, r, t);
        CALL(point_add, r, r, s);
        CALL(point_double, s, a);
        CALL(point_endomorphism, s, s);
        CALL(point_add, s, s, t);
        CALL(point_endomorphism, s, s);
        CALL(point_add, r, r, s);
    }
}

#endif
