/* The easy part of the final exponentiation, to (p^k - 1) / Phi_k(p). families/ has the rest. */
#ifndef SX_FORMULAS_EASY_PART_H
#define SX_FORMULAS_EASY_PART_H

#include "formulas/tower.h"

/* conj(a)^2 = (a0^2 + v a1^2) - 2 a0 a1 w replaces a, and `norm` = a conj(a) = a0^2 - v a1^2. */
static void conj_square_and_norm(field f, reg a, reg norm)
{
    TEMP(x, HALF);
    TEMP(y, HALF);
    half_mul(f, norm, a, a);                  /* a0^2 */
    half_mul(f, x, a, AT(a, HALF));           /* a0 a1 */
    half_mul(f, y, AT(a, HALF), AT(a, HALF)); /* a1^2 */
    half_add_v(f, a, norm, y);                /* a0^2 + v a1^2 */
    for (unsigned i = 0; i < HALF; i++) {
        f_scale(f, AT(a, HALF + i), -2, AT(x, i));       /* -2 a0 a1 */
        f_add(f, AT(norm, i), AT(norm, i), AT(norm, i)); /* 2 a0^2 */
    }
    half_sub(f, norm, norm, a); /* a0^2 - v a1^2 */
}

/* r = conj(a) / a = a^(p^(k/2) - 1). Destroys a, which is not r. */
static void conj_over_self(field f, reg r, reg a)
{
    TEMP(inverse, HALF);
    CALL(conj_square_and_norm, a, r);
    half_invert(f, inverse, r);    /* 1 / (a conj(a)) */
    CALL(half_mul, r, a, inverse); /* times conj(a)^2, a half at a time */
    CALL(half_mul, AT(r, HALF), AT(a, HALF), inverse);
}

/* a = a^((q^3 - 1)(q + 1)), or a^(q^2 - 1) if d = 4, which lies in the cyclotomic subgroup. */
static void easy_part(field f, reg a)
{
    TEMP(t, FPK);
    conj_over_self(f, t, a); /* t = a^(q^(d/2) - 1) */
    if (HALF == 2) {
        f_copy(f, a, t, FPK);
        return;
    }
    CALL(fpk_frobenius_q, a, t); /* t^q */
    CALL(fpk_mul, a, a, t);      /* t^(q + 1) */
}

#endif
