/* The simplified SWU map and its isogeny, by section 6.6.3 of RFC 9380. */
#ifndef SX_FORMULAS_MAP_SSWU_H
#define SX_FORMULAS_MAP_SSWU_H

#include "formulas/map_roots.h"
#include "formulas/points.h"
#include "maps.h"

/*
 * The first candidate is x1 = top / w, and g(x1) = n / w^3 = v / w^4 for v = n w. The second is
 * Z u^2 x1, where g is (Z u^3)^2 Z g(x1). The power that tests v also inverts it, and with it w.
 * v is never zero, as the curve has odd order.
 */
enum { SSWU_ZUU, SSWU_TOP, SSWU_W, SSWU_N, SSWU_V, SSWU_NORM, SSWU_POWER, SSWU_STATE };

/* Fills in the state, up to the norm of v. */
static void sswu_begin(field f, reg state, creg k, creg u)
{
    const reg zuu = AT(state, SSWU_ZUU), top = AT(state, SSWU_TOP), w = AT(state, SSWU_W);
    const reg n = AT(state, SSWU_N), v = AT(state, SSWU_V);
    f_sqr(f, zuu, u);
    f_mul(f, zuu, zuu, AT(k, SX_SSWU_Z)); /* Z u^2 */
    f_sqr(f, w, zuu);
    f_add(f, w, w, zuu); /* Z^2 u^4 + Z u^2 */
    f_add(f, top, w, constant(f, SX_ONE));
    f_mul(f, top, top, AT(k, SX_SSWU_B)); /* top = B (Z^2 u^4 + Z u^2 + 1) */
    f_neg(f, w, w);
    f_select(f, w, f_is_zero(f, w), AT(k, SX_SSWU_Z), w, 1);
    f_mul(f, w, w, AT(k, SX_SSWU_A)); /* w = -A (Z^2 u^4 + Z u^2), or else A Z */

    f_sqr(f, v, w);                        /* w^2 */
    DOT(n, top, top, AT(k, SX_SSWU_A), v); /* top^2 + A w^2 */
    f_mul(f, v, v, w);                     /* w^3 */
    DOT(n, n, top, AT(k, SX_SSWU_B), v);   /* n = top^3 + A top w^2 + B w^3 */
    f_mul(f, v, n, w);                     /* v */
    f_norm(f, AT(state, SSWU_NORM), v);
}

/* Takes the candidate that is on the curve. Leaves x in `top`, and y = w sqrt(v), for norm(v)'s
 * root. */
static void sswu_choose(field f, reg state, creg k, creg u)
{
    TEMP(t, 2);
    const reg zuu = AT(state, SSWU_ZUU), top = AT(state, SSWU_TOP), w = AT(state, SSWU_W);
    const reg v = AT(state, SSWU_V), norm = AT(state, SSWU_NORM), inverse = AT(state, SSWU_POWER);
    const reg root = t, spare = AT(t, 1);
    const field fp = fp_of(f);
    const flag square = fp_finish_root(fp, root, inverse, norm);

    f_sqr(fp, inverse, inverse);       /* +-1 / norm(v) */
    f_sqr(fp, inverse, inverse);       /* 1 / norm(v)^2 */
    f_mul(fp, inverse, inverse, norm); /* 1 / norm(v) */
    norm_cofactor(f, w, v);
    f_mul(f, w, w, AT(state, SSWU_N)); /* norm(v) / w */
    f_mul_fp(f, w, w, inverse);        /* 1 / w */

    f_mul(f, spare, top, zuu); /* the top of the second candidate */
    f_select(f, top, square, top, spare, 1);
    f_mul(f, top, top, w);                /* x */
    f_mul(f, spare, v, AT(k, SX_SSWU_Z)); /* Z v, a square where v is none */
    f_select(f, v, square, v, spare, 1);
    f_mul(fp, spare, root, AT(k, SX_SSWU_TWIDDLE)); /* sqrt(norm(Z v)) */
    f_select(fp, norm, square, root, spare, 1);
    f_mul(f, spare, u, zuu); /* Z u^3 */
    f_select(f, spare, square, constant(f, SX_ONE), spare, 1);
    f_sqr(f, w, w);
    f_mul(f, w, spare, w); /* 1 / w^2, or Z u^3 / w^2 */
}

static void sswu_affine(field f, reg r, creg k, creg u)
{
    TEMP(state, SSWU_STATE);
    CALL(sswu_begin, state, k, u);
    fp_root_power(fp_of(f), AT(state, SSWU_POWER), AT(state, SSWU_NORM));
    CALL(sswu_choose, state, k, u);
    root_from_norm(f, Y(r), AT(state, SSWU_V), AT(state, SSWU_NORM));
    f_copy(f, X(r), AT(state, SSWU_TOP), 1);
    f_mul(f, Y(r), Y(r), AT(state, SSWU_W)); /* +-y */
    match_sign(f, Y(r), u);
}

/* The values of the isogeny's polynomials at one point: h, x h^2, and y h^3 / y'. */
enum { ISOGENY_H, ISOGENY_X, ISOGENY_Y, ISOGENY_VALUES };

/* One of them for each point, by Horner's rule. Returns where the next polynomial starts. */
static const uint32_t *evaluate(field f, reg values, creg at, unsigned count, const uint32_t *words,
                                unsigned degree)
{
    TEMP(coefficient, 1);
    for (unsigned i = 0; i <= degree; i++, words += f_words(f)) {
        f_load_public(f, coefficient, words, 1);
        for (unsigned j = 0; j < count; j++) {
            const reg r = AT(values, j * ISOGENY_VALUES);
            if (i) {
                f_mul(f, r, r, X(AT(at, j * POINT)));
                f_add(f, r, r, coefficient);
            } else {
                f_copy(f, r, coefficient, 1);
            }
        }
    }
    return words;
}

/* The isogeny's denominators are h^2 and h^3, so its kernel goes to infinity by itself. */
static void apply_isogeny(field f, reg r, creg values)
{
    const creg h = AT(values, ISOGENY_H);
    f_mul(f, X(r), AT(values, ISOGENY_X), h);    /* x h^3 */
    f_mul(f, Y(r), Y(r), AT(values, ISOGENY_Y)); /* y h^3 */
    f_sqr(f, Z(r), h);
    f_mul(f, Z(r), Z(r), h); /* h^3 */
}

static void isogeny(field f, reg r, const struct sx_curve_map *map, unsigned count)
{
    TEMP(values, count * ISOGENY_VALUES);
    const unsigned half = map->isogeny / 2u;
    const uint32_t *next = map->constants + SX_SSWU_CONSTANTS * f_words(f);
    next = evaluate(f, AT(values, ISOGENY_H), r, count, next, half);
    next = evaluate(f, AT(values, ISOGENY_X), r, count, next, map->isogeny);
    evaluate(f, AT(values, ISOGENY_Y), r, count, next, 3 * half);
    for (unsigned j = 0; j < count; j++)
        CALL(apply_isogeny, AT(r, j * POINT), AT(values, j * ISOGENY_VALUES));
}

/* Maps `count` elements together, so that each constant is loaded once. Not for routines. */
static void map_sswu(field f, reg r, const struct sx_curve_map *map, creg u, unsigned count)
{
    TEMP(k, SX_SSWU_CONSTANTS);
    f_load_public(f, k, map->constants, SX_SSWU_CONSTANTS);
    for (unsigned j = 0; j < count; j++)
        sswu_affine(f, AT(r, j * POINT), k, AT(u, j));
    isogeny(f, r, map, count);
}

#endif
