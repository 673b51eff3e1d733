/* Tests for the subgroups of order r. The generator checks the kernel of each. */
#ifndef SX_FORMULAS_MEMBERSHIP_H
#define SX_FORMULAS_MEMBERSHIP_H

#include "formulas/frobenius.h"

/* On BLS12: r = phi(P) + [u^2] P, whose kernel is G1 (Scott 2021). */
static void g1_test(field f, reg r, creg p)
{
    TEMP(t, POINT);
    point_mul_u(f, t, p);
    point_mul_u(f, r, t);
    CALL(point_endomorphism, t, p);
    CALL(point_add, r, r, t);
}

#if SX_NEED_KSS
/*
 * KSS-18: [u - l] a, for the l of mul_lambda(). On KSS-16 that also kills the points of order 2,
 * and -1, so it is divided by 1 + psi: a + (1 - psi + ... - psi^7) ([(u - 1) / 2] a - psi^5(a)).
 */
static void kss_order_test(field f, const struct frobenius_group *in, reg r, creg a)
{
    const struct group *g = in->group;
    TEMP(t, g->size);
    f_copy(f, t, a, g->size);
    if (!sx_is_kss16(curve_of(f))) {
        mul_lambda(f, in, t, r);
        in->mul_u(f, r, a);
        group_sub(f, g, r, r, t);
        return;
    }
    CALL(in->psi_q, t, t);
    CALL(in->psi, t, t);
    group_mul_digits(f, g, r, a, &sx_kss_of(curve_of(f))->half_u);
    group_sub(f, g, r, r, t);
    for (unsigned power = 1; power <= 4; power *= 2) { /* (1 - psi)(1 + psi^2)(1 + psi^4) */
        f_copy(f, t, r, g->size);
        REPEAT(power, in->psi, t, t);
        if (power == 1)
            CALL(g->negate, t, t);
        CALL(g->add, r, r, t);
    }
    CALL(g->add, r, r, a);
}
#endif

/*
 * r is the identity exactly if a has order r. BLS12: [u] a - psi(a) (Scott 2021). BN: [u + 1] a +
 * psi([u] a) + psi^2([u] a) - psi^3([2u] a) (Dai, Lin, Zhao and Zhou 2022), or [6u^2] a - psi(a)
 * on the few curves where that has a larger kernel.
 */
static void order_test(field f, const struct frobenius_group *in, reg r, creg a)
{
#if SX_NEED_KSS
    if (sx_is_kss(curve_of(f))) {
        kss_order_test(f, in, r, a);
        return;
    }
#endif
    const struct group *g = in->group;
    TEMP(t, g->size);
    in->mul_u(f, t, a);
    if (curve_of(f)->short_test) {
        CALL(g->twice, r, t);
        CALL(g->negate, r, r);
        for (int i = 0; i < 3; i++) {
            CALL(in->psi, r, r);
            CALL(g->add, r, r, t);
        }
        CALL(g->add, r, r, a);
        return;
    }
    if (sx_is_bn(curve_of(f))) {
        in->mul_u(f, r, t);
        CALL(g->twice, t, r);
        CALL(g->add, t, t, r);
        CALL(g->twice, t, t);
    }
    CALL(in->psi, r, a);
    group_sub(f, g, r, t, r);
}

/* For a projective point on the curve or twist. */
static sx_mask point_in_subgroup(field f, creg p)
{
    TEMP(image, POINT);
    if (degree_of(f) == 2 || is_above_fp2(f))
        order_test(f, &on_twist, image, p);
    else if (sx_is_kss(curve_of(f)))
        group_mul_digits(f, &points, image, p, &sx_kss_of(curve_of(f))->order);
    else if (!sx_is_bn(curve_of(f)))
        g1_test(f, image, p);
    else
        return ~0u;               /* a BN curve has prime order */
    if (sx_is_kss16(curve_of(f))) /* (0, 0, 0) is no point: see points.h */
        return ~all_zero(f, Y(image), 1) & all_zero(f, Z(image), 1);
    return all_zero(f, Z(image), 1);
}

/* Any a in Fpk is cyclotomic if a^(q^2) a = a^q, or 1 if d = 4. Zero fails the next test. */
static sx_mask fpk_in_gt(field f, creg a)
{
    TEMP(x, FPK);
    TEMP(y, FPK);
    CALL(fpk_frobenius_q, x, a);
    CALL(fpk_frobenius_q, y, x);
    CALL(fpk_mul, y, y, a);
    if (HALF == 2)
        fpk_set_one(f, x);
    for (unsigned i = 0; i < FPK; i++)
        f_sub(f, AT(y, i), AT(y, i), AT(x, i));
    order_test(f, on_cyclotomic(f), x, a);
    f_sub(f, x, x, constant(f, SX_ONE));
    const sx_mask is_cyclotomic = all_zero(f, y, FPK);
    return is_cyclotomic & all_zero(f, x, FPK);
}

#endif
