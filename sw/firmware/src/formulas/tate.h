/* The Tate pairing's Miller loop, for comparison: P moves on the curve, and Q stays. */
#ifndef SX_FORMULAS_TATE_H
#define SX_FORMULAS_TATE_H

#include "formulas/miller.h"

enum { TATE_X, TATE_3X, TATE_MINUS_Y, TATE_Q };

/* In a view of Fp, where the line's coefficients lie closer together. */
static creg coefficient(field f, creg line, unsigned which)
{
    (void)f;
    return AT(line, which);
}

/*
 * Untwisting Q puts the line's terms where the other type of twist has an ate line's.
 * value *= the line with the terms cx xQ (3 xQ for a tangent), -cy yQ and its constant in Fp.
 */
static void tate_absorb(field f, reg value, creg line, creg q, unsigned x)
{
    TEMP(at_q, LINE);
    TEMP(before, FPK);
    fq_mul_fp(f, AT(at_q, LINE_X), AT(q, x), coefficient(fp_of(f), line, LINE_X));
    fq_mul_fp(f, AT(at_q, LINE_Y), AT(q, TATE_MINUS_Y), coefficient(fp_of(f), line, LINE_Y));
    fp2_join(f, AT(at_q, LINE_REST), coefficient(fp_of(f), line, LINE_REST), constant(f, SX_ZERO));
    f_copy(f, before, value, FPK);
    fpk_mul_sparse(f, value, before, at_q, curve_of(f)->twist != SX_D_TWIST);
}

static void tate_tangent(field f, reg value, creg line, creg q)
{
    tate_absorb(f, value, line, q, TATE_3X);
}

static void tate_chord(field f, reg value, creg line, creg q)
{
    tate_absorb(f, value, line, q, TATE_X);
}

static void fpk_square_in_place(field f, reg value)
{
    TEMP(before, FPK);
    f_copy(f, before, value, FPK);
    fpk_sqr(f, value, before);
}

static void tate_loop(field f, reg value, const sx_pair *pairs, unsigned count, const char *steps,
                      const uint32_t *factor)
{
    TEMP(ts, POINT * count);
    TEMP(ps, AFFINE * count);
    TEMP(qs, TATE_Q * count);
    TEMP(line, LINE);
    TEMP(spare, AFFINE);
    for (unsigned i = 0; i < count; i++) {
        const reg q = AT(qs, TATE_Q * i);
        const sx_mask trivial = is_trivial(f, &pairs[i]);
        load_moving(fp_of(f), AT(ps, AFFINE * i), pairs[i].p->words_, trivial);
        load_fixed(f, AT(q, TATE_X), AT(q, TATE_3X), AT(q, TATE_MINUS_Y), sx_pair_q(&pairs[i]),
                   trivial, pairs[i].divide);
        miller_start(fp_of(f), AT(ts, POINT * i), steps[0], AT(ps, AFFINE * i));
        randomise(fp_of(f), AT(ts, POINT * i), POINT, factor);
    }

    fpk_set_one(f, value);
    for (steps++; *steps; steps++) {
        if (*steps == SX_STEP_DOUBLE)
            CALL(fpk_square_in_place, value);
        for (unsigned i = 0; i < count; i++) {
            line_of_step(fp_of(f), line, AT(ts, POINT * i), *steps, AT(ps, AFFINE * i), spare);
            CALL(*steps == SX_STEP_DOUBLE ? tate_tangent : tate_chord, value, line,
                 AT(qs, TATE_Q * i));
        }
    }
}

#endif
