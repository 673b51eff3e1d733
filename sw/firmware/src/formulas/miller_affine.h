/*
 * The Miller loop with affine steps on a twist of type D, whose inversions in Fq cost one in Fp.
 *
 * With m the slope at T and c = m xT - yT, the line at P is yP - m xP w + c w^3. For the
 * pseudo-sparse form (Khandaker 2019), the isomorphism (x, y) -> (s^2 x, s^3 y) with s = xP / yP
 * moves P to where x = y. Divided by that, the line is 1 - m w + (c / x) w^3.
 */
#ifndef SX_FORMULAS_MILLER_AFFINE_H
#define SX_FORMULAS_MILLER_AFFINE_H

#include "formulas/miller.h"

/* The state of a pair. The last two are in Fp: xP and yP, and then 1 / x alone. */
enum { WALK_T = 0, WALK_Q = AFFINE, WALK_A = 2 * AFFINE, WALK_X, WALK_Y, WALK };

/* If either point is infinity then P is (0, 0), all of this is zero, and every line is 1. */
static void make_pseudo_sparse(field f, reg walk)
{
    const reg q = AT(walk, WALK_Q), x = AT(walk, WALK_X), y = AT(walk, WALK_Y);
    TEMP(v, 2);
    const reg s = v, t = AT(v, 1);
    const field fp = fp_of(f);
    f_mul(fp, t, x, y);
    fp_invert(fp, t, t); /* 1 / (xP yP) */
    f_sqr(fp, s, x);     /* xP^2 */
    f_mul(fp, s, s, t);  /* s */
    f_mul(fp, t, t, y);  /* 1 / xP */
    f_mul(fp, x, t, y);  /* 1 / s */
    f_sqr(fp, x, x);     /* 1 / s^2 */
    f_mul(fp, x, x, t);  /* 1 / (s^2 xP) */

    f_sqr(fp, t, s);                                     /* s^2 */
    f_mul(fp, s, s, t);                                  /* s^3 */
    f_sqr(fp, y, t);                                     /* s^4 */
    fq_mul_fp(f, X(q), X(q), t);                         /* s^2 xQ */
    fq_mul_fp(f, Y(q), Y(q), s);                         /* s^3 yQ */
    fq_mul_fp(f, AT(walk, WALK_A), AT(walk, WALK_A), y); /* s^4 a */
}

static void walk_load(field f, reg walk, const sx_pair *pair)
{
    TEMP(unused, 1);
    const sx_mask trivial = is_trivial(f, pair);
    load_moving(f, AT(walk, WALK_Q), sx_pair_q(pair), trivial);
    load_fixed(fp_of(f), AT(walk, WALK_X), unused, AT(walk, WALK_Y), pair->p->words_, trivial,
               !pair->divide); /* which leaves y, not -y */
    f_copy(f, AT(walk, WALK_A),
           constant(f, sx_has_linear_term(curve_of(f)) ? SX_COEFFICIENT + 1 : SX_ZERO), 1);
}

static void walk_start(field f, reg walk, const sx_pair *pair, char step)
{
    walk_load(f, walk, pair);
    make_pseudo_sparse(f, walk);
    addend(f, AT(walk, WALK_T), step, AT(walk, WALK_Q));
}

/* T = T + q, or 2T if q is T itself. Leaves -m and c in `line`. */
static void affine_step(field f, reg line, reg walk, creg q)
{
    TEMP(x, 1);
    const reg t = AT(walk, WALK_T), m = line, c = AT(line, 1);
    if (q == t) {
        f_sqr(f, c, X(t));
        f_add_scaled(f, c, AT(walk, WALK_A), 3, c); /* 3 xT^2 + a */
        f_add(f, x, Y(t), Y(t));                    /* 2 yT */
    } else {
        f_sub(f, c, Y(q), Y(t)); /* yq - yT */
        f_sub(f, x, X(q), X(t)); /* xq - xT */
    }
    f_invert(f, m, x);
    f_mul(f, m, m, c); /* m, their quotient */
    f_mul(f, c, m, X(t));
    f_sub(f, c, c, Y(t)); /* c = m xT - yT */
    f_sqr(f, x, m);       /* m^2 */
    f_sub(f, x, x, X(q));
    f_sub(f, X(t), x, X(t)); /* x = m^2 - xq - xT */
    f_neg(f, m, m);          /* -m */
    f_mul(f, x, m, X(t));
    f_add(f, Y(t), x, c); /* y = c - m x */
}

/* Takes any step of the loop. `spare` has room for an affine point. */
static void walk_step(field f, reg line, reg walk, char step, reg spare)
{
    const reg t = AT(walk, WALK_T);
    if (RESTARTS(step))
        addend(f, t, restart_from(step), AT(walk, WALK_Q));
    else if (step != SX_STEP_DOUBLE)
        addend(f, spare, step, AT(walk, WALK_Q));
    affine_step(f, line, walk, RESTARTS(step) || step == SX_STEP_DOUBLE ? t : spare);
}

/* r = a (l0 w + l1 w^3), where r is not a. */
static void fpk_mul_odd_terms(field f, reg r, creg a, creg l)
{
    TEMP(t, 2);
    if (HALF == 2) {
        half_mul(f, AT(r, 2), a, l); /* with L = l0 + l1 v, the odd half is a0 L */
        half_mul(f, t, AT(a, 2), l); /* and the even half is v a1 L */
        mul_xi(f, r, AT(t, 1));
        f_copy(f, AT(r, 1), t, 1);
        return;
    }
    mul_xi(f, t, l);
    mul_xi(f, AT(t, 1), AT(l, 1));
    /* r_j = a_(j - 1) l0 + a_(j - 3) l1, with xi for an index that wraps. */
    for (unsigned j = 0; j < FPK; j++)
        DOT(W(r, j), W(a, (j + 5) % 6), j < 1 ? t : l, W(a, (j + 3) % 6), AT(j < 3 ? t : l, 1));
}

/* value, or its square, times 1 - m w + (c / x) w^3. */
static void absorb_affine_line(field f, reg value, reg line, creg walk, bool square)
{
    TEMP(before, FPK);
    fq_mul_fp(f, AT(line, 1), AT(line, 1), AT(walk, WALK_X)); /* c / x */
    if (square)
        fpk_sqr(f, before, value);
    else
        f_copy(f, before, value, FPK);
    fpk_mul_odd_terms(f, value, before, line);
    for (unsigned j = 0; j < FPK; j++)
        f_add(f, AT(value, j), AT(value, j), AT(before, j));
}

/* As miller_loop(), with no use for stored lines. */
static void affine_loop(field f, reg value, const sx_pair *pairs, unsigned count, const char *steps)
{
    TEMP(walks, WALK * count);
    TEMP(line, 2);
    TEMP(spare, AFFINE);
    for (unsigned i = 0; i < count; i++)
        walk_start(f, AT(walks, WALK * i), &pairs[i], steps[0]);

    fpk_set_one(f, value);
    for (size_t step = 1; steps[step]; step++) {
        const bool square = steps[step] == SX_STEP_DOUBLE && step > 1;
        if (RESTARTS(steps[step]))
            before_restart(f, value, steps[step]);
        for (unsigned i = 0; i < count; i++) {
            walk_step(f, line, AT(walks, WALK * i), steps[step], spare);
            absorb_affine_line(f, value, line, AT(walks, WALK * i), square && i == 0);
        }
    }
}

#endif
