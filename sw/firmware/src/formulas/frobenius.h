/* G2 and GT as groups with an endomorphism psi that is [p], and polynomials in it. */
#ifndef SX_FORMULAS_FROBENIUS_H
#define SX_FORMULAS_FROBENIUS_H

#include "formulas/cyclotomic.h"
#include "formulas/points.h"

/* The twist or the cyclotomic subgroup. */
struct frobenius_group {
    const struct group *group;
    void (*psi)(field f, reg r, creg a);
    void (*mul_u)(field f, reg r, creg a);
#if SX_NEED_KSS
    void (*psi_q)(field f, reg r, creg a); /* [q], a d-th root of 1 */
#endif
};

#if SX_NEED_KSS
#define PSI_Q(routine) , routine

static void point_psi_q(field f, reg r, creg a)
{
    point_endomorphism(f, r, a);
    REPEAT(degree_of(f) - 1, point_endomorphism, r, r);
}

/* r = [k] a for k other than 0, where r is not a. */
static void mul_small(field f, const struct group *g, reg r, creg a, int k)
{
    const unsigned magnitude = (unsigned)(k < 0 ? -k : k);
    f_copy(f, r, a, g->size);
    for (unsigned bit = sx_top_bit(magnitude) / 2; bit; bit /= 2) {
        CALL(g->twice, r, r);
        if (magnitude & bit)
            CALL(g->add, r, r, a);
    }
    if (k < 0)
        CALL(g->negate, r, r);
}

/* r = [k[0] + k[1] q] a. Destroys a, which spares the room for a third element. */
static void mul_linear(field f, const struct frobenius_group *in, reg r, reg a, const int16_t k[2])
{
    const struct group *g = in->group;
    mul_small(f, g, r, a, k[1]);
    CALL(in->psi_q, r, r);
    if (k[0] < 0)
        CALL(g->negate, a, a);
    for (unsigned bits = (unsigned)(k[0] < 0 ? -k[0] : k[0]); bits; bits /= 2) {
        if (bits & 1)
            CALL(g->add, r, r, a);
        if (bits > 1)
            CALL(g->twice, a, a);
    }
}

/* a = [l] a for the l that is u modulo r: p (2q - 1) on KSS-16, and p (q - 3) on KSS-18. */
static void mul_lambda(field f, const struct frobenius_group *in, reg a, reg spare)
{
    static const int16_t factors[2][2] = {{-3, 1}, {-1, 2}};
    mul_linear(f, in, spare, a, factors[sx_is_kss16(curve_of(f))]);
    CALL(in->psi, a, spare);
}
#else
#define PSI_Q(routine)
#endif

static const struct frobenius_group on_twist = {&points, point_endomorphism,
                                                point_mul_u PSI_Q(point_psi_q)};

static const struct frobenius_group *on_cyclotomic(field f)
{
    static const struct frobenius_group groups[] = {
        {&cyclotomic_groups[0], fpk_frobenius, cyclotomic_power_u PSI_Q(fpk_frobenius_q)},
#if SX_NEED_KSS16
        {&cyclotomic_groups[1], fpk_frobenius, cyclotomic_power_u PSI_Q(fpk_frobenius_q)},
#endif
    };
    return &groups[HALF == 2];
}

#endif
