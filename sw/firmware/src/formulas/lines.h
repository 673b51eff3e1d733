/*
 * The steps of the Miller loop: move a point T on the twist, and multiply by its line at P.
 * Costello, Lange and Naehrig (2010) give the lines, up to factors that the final exponent removes.
 */
#ifndef SX_FORMULAS_LINES_H
#define SX_FORMULAS_LINES_H

#include "formulas/points.h"
#include "formulas/tower.h"

/* The state of one pair (P, Q): T, Q in affine form, and three elements of Fp made from P. */
enum { PAIR_T = 0, PAIR_Q = POINT, PAIR_X = PAIR_Q + AFFINE, PAIR_3X, PAIR_MINUS_Y, PAIR };

/* A line's coefficients: of -y, of x (of 3x in a tangent, unless b = 0), and the rest. */
enum { LINE_Y, LINE_X, LINE_REST, LINE };

/*
 * For d = 4, where a line is y + L w and L lies in the half: with t = a1 L, the product is
 * a0 y + v t + ((a0 + a1)(y + L) - a0 y - t) w.
 */
static void quartic_mul_sparse(field f, reg r, creg a, creg line)
{
    TEMP(x, 2);
    TEMP(t, 2);
    const creg y = AT(line, LINE_Y), odd = AT(line, LINE_X);
    half_add(f, x, a, AT(a, 2)); /* a0 + a1 */
    f_add(f, t, y, odd);
    f_copy(f, AT(t, 1), AT(odd, 1), 1); /* y + L */
    half_mul(f, AT(r, 2), x, t);        /* (a0 + a1)(y + L) */
    half_mul(f, t, AT(a, 2), odd);      /* t */
    f_copy(f, x, a, 2);
    half_scale(f, x, y); /* a0 y */
    half_sub(f, AT(r, 2), AT(r, 2), x);
    half_sub(f, AT(r, 2), AT(r, 2), t); /* a0 L + a1 y */
    half_add_v(f, r, x, t);             /* a0 y + v t */
}

/*
 * r = a times the value of a line, where r is not a. With `d_type` the line's three terms belong to
 * w^0, w^1 and w^3, and otherwise to w^3, w^2 and w^0.
 */
static void fpk_mul_sparse(field f, reg r, creg a, creg line, bool d_type)
{
    if (HALF == 2) {
        quartic_mul_sparse(f, r, a, line);
        return;
    }
    const unsigned shift = d_type ? 1 : 2;
    const creg low = AT(line, d_type ? LINE_Y : LINE_REST), middle = AT(line, LINE_X);
    const creg high = AT(line, d_type ? LINE_REST : LINE_Y);
    TEMP(xi_middle, 1);
    TEMP(xi_high, 1);
    mul_xi(f, xi_middle, middle);
    mul_xi(f, xi_high, high);
    /* r_j = a_j low + a_(j - shift) middle + a_(j - 3) high, with xi for an index that wraps. */
    for (unsigned j = FPK; j-- > 0;) {
        const unsigned by_middle = j < shift ? j + FPK - shift : j - shift;
        const unsigned by_high = j < 3 ? j + 3 : j - 3;
        DOT(W(r, j), W(a, j), low, W(a, by_middle), j < shift ? xi_middle : middle, W(a, by_high),
            j < 3 ? xi_high : high);
    }
}

/* t = 2t on y^2 = x^3 + a x, with the tangent -2YZ^2 y + (3X^2 + a Z^2) Z x - X (X^2 - a Z^2). */
static void quartic_tangent(field f, reg line, reg t)
{
    TEMP(parts, TANGENT_PARTS);
    f_neg(f, AT(line, LINE_REST), X(t));
    f_copy(f, AT(line, LINE_Y), Z(t), 1);
    quartic_double_sharing(f, t, t, parts);
    f_mul(f, AT(line, LINE_REST), AT(line, LINE_REST), AT(parts, XX_LESS)); /* -X (X^2 - a Z^2) */
    f_mul(f, AT(line, LINE_X), AT(line, LINE_Y), AT(parts, SLOPE));         /* Z (3X^2 + a Z^2) */
    f_mul(f, AT(line, LINE_Y), AT(line, LINE_Y), AT(parts, YZ2));           /* 2YZ^2 */
}

/* t = 2t, with the tangent -2YZ y + 3X^2 x + (3b Z^2 - Y^2). */
static void tangent(field f, reg line, reg t)
{
    if (sx_has_linear_term(curve_of(f))) {
        quartic_tangent(f, line, t);
        return;
    }
    TEMP(parts, TANGENT_PARTS);
    f_sqr(f, AT(line, LINE_X), X(t)); /* X^2 */
    point_double_sharing(f, t, t, parts);
    f_copy(f, AT(line, LINE_Y), AT(parts, YZ2), 1);                /* 2YZ */
    f_sub(f, AT(line, LINE_REST), AT(parts, B_ZZ), AT(parts, YY)); /* 3b Z^2 - Y^2 */
}

/*
 * t = t + q for an affine q other than t. With dx = X - xq Z and dy = Y - yq Z, the chord is
 * -dx y + dy x + (dx yq - dy xq).
 */
static void chord(field f, reg line, reg t, creg q)
{
    TEMP(v, 4);
    const reg dx = AT(line, LINE_Y), dy = AT(line, LINE_X);
    const reg cube = v, g = AT(v, 1), h = AT(v, 2), spare = AT(v, 3);
    f_mul(f, dx, X(q), Z(t));
    f_sub(f, dx, X(t), dx); /* X - xq Z */
    f_mul(f, dy, Y(q), Z(t));
    f_sub(f, dy, Y(t), dy); /* Y - yq Z */
    f_neg(f, spare, X(q));
    DOT(AT(line, LINE_REST), dx, Y(q), dy, spare); /* dx yq - dy xq */

    f_sqr(f, g, dx);       /* dx^2 */
    f_mul(f, cube, g, dx); /* dx^3 */
    f_mul(f, g, g, X(t));  /* X dx^2 */
    f_sqr(f, h, dy);       /* dy^2 */
    f_mul(f, h, h, Z(t));  /* Z dy^2 */
    f_add(f, h, h, cube);
    f_add_scaled(f, h, h, -2, g); /* h = Z dy^2 + dx^3 - 2X dx^2 */
    f_sub(f, g, g, h);            /* X dx^2 - h */
    f_neg(f, spare, Y(t));
    f_mul(f, X(t), dx, h);         /* dx h */
    DOT(Y(t), dy, g, spare, cube); /* dy (X dx^2 - h) - Y dx^3 */
    f_mul(f, Z(t), Z(t), cube);    /* Z dx^3 */
}

/* value times the line at P. `x` is PAIR_3X for a tangent and PAIR_X for a chord. */
static void absorb_line(field f, reg value, reg line, creg pair, unsigned x, bool square_first)
{
    TEMP(before, FPK);
    fq_mul_fp(f, AT(line, LINE_X), AT(line, LINE_X), AT(pair, x));
    fq_mul_fp(f, AT(line, LINE_Y), AT(line, LINE_Y), AT(pair, PAIR_MINUS_Y));
    if (square_first)
        fpk_sqr(f, before, value);
    else
        f_copy(f, before, value, FPK);
    fpk_mul_sparse(f, value, before, line, curve_of(f)->twist == SX_D_TWIST);
}

/* One routine, so that the accelerator overlaps the squaring with the point's doubling. */
static void square_and_double_step(field f, reg value, reg pair)
{
    TEMP(line, LINE);
    tangent(f, line, AT(pair, PAIR_T));
    absorb_line(f, value, line, pair, PAIR_3X, true);
}

static void double_step(field f, reg value, reg pair)
{
    TEMP(line, LINE);
    tangent(f, line, AT(pair, PAIR_T));
    absorb_line(f, value, line, pair, PAIR_3X, false);
}

static void add_step(field f, reg value, reg pair, creg q)
{
    TEMP(line, LINE);
    chord(f, line, AT(pair, PAIR_T), q);
    absorb_line(f, value, line, pair, PAIR_X, false);
}

#endif
