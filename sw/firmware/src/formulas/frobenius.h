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
};

static const struct frobenius_group on_twist = {&points, point_endomorphism, point_mul_u};

static const struct frobenius_group *on_cyclotomic(field f)
{
    static const struct frobenius_group groups[] = {
        {&cyclotomic_groups[0], fpk_frobenius, cyclotomic_power_u},
#if SX_NEED_QUARTIC
        {&cyclotomic_groups[1], fpk_frobenius, cyclotomic_power_u},
#endif
    };
    return &groups[HALF == 2];
}

#endif
