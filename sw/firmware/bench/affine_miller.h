/* The affine steps of formulas/miller_affine.h over Fp2, with pseudo-sparse lines on either twist.
 */
#ifndef BENCH_AFFINE_MILLER_H
#define BENCH_AFFINE_MILLER_H

#include "formulas/miller_affine.h"

/* r = a (1 + x w + rest w^3) on a D-type twist, and otherwise a (w^3 + x w^2 + rest). */
static void mul_pseudo_sparse(field f, reg r, creg a, creg line)
{
    const creg x = line, rest = AT(line, 1);
    const bool d_type = curve_of(f)->twist == SX_D_TWIST;
    const unsigned shift = d_type ? 1 : 2;
    TEMP(xi_x, 1);
    TEMP(xi_rest, 1);
    mul_xi(f, xi_x, x);
    if (d_type)
        mul_xi(f, xi_rest, rest);
    for (unsigned j = 0; j < FPK; j++) {
        const creg same = W(a, j), across = W(a, (j + 3) % FPK);
        DOT(W(r, j), W(a, (j + FPK - shift) % FPK), j < shift ? xi_x : x, d_type ? across : same,
            d_type && j < 3 ? xi_rest : rest);
        if (!d_type && j < 3)
            add_xi(f, W(r, j), W(r, j), across);
        else
            f_add(f, W(r, j), W(r, j), d_type ? same : across);
    }
}

static void affine_miller_loop(field f, reg value, const sx_pair *pair, const char *steps)
{
    TEMP(walk, WALK);
    TEMP(line, 2);
    TEMP(q, AFFINE);
    TEMP(before, FPK);
    walk_start(f, walk, pair, steps[0]);

    fpk_set_one(f, value);
    for (size_t step = 1; steps[step]; step++) {
        const bool doubling = steps[step] == SX_STEP_DOUBLE;
        if (doubling && step > 1)
            CALL(fpk_sqr, before, value);
        else
            f_copy(f, before, value, FPK);
        walk_step(f, line, walk, steps[step], q);
        fq_mul_fp(f, AT(line, 1), AT(line, 1), AT(walk, WALK_X));
        CALL(mul_pseudo_sparse, value, before, line);
    }
}

#endif
