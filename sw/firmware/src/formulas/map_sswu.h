/* The simplified SWU map and its isogeny, by section 6.6.3 of RFC 9380. Not for routines. */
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
static void sswu_affine(field f, reg r, const struct sx_curve_map *map, creg input)
{
    TEMP(k, SX_SSWU_CONSTANTS);
    TEMP(t, 10);
    const reg u = t, zuu = AT(t, 1), top = AT(t, 2), w = AT(t, 3), n = AT(t, 4), v = AT(t, 5);
    const reg norm = AT(t, 6), root = AT(t, 7), inverse = AT(t, 8), spare = AT(t, 9);
    const field fp = fp_of(f);
    f_load(f, k, map->constants, SX_SSWU_CONSTANTS);
    const uint32_t sign = sign_of(f, input);
    f_copy(f, u, input, 1);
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
    f_norm(f, norm, v);
    const flag square = fp_try_root(fp, root, inverse, norm);

    f_sqr(fp, inverse, inverse);       /* +-1 / norm(v) */
    f_sqr(fp, inverse, inverse);       /* 1 / norm(v)^2 */
    f_mul(fp, inverse, inverse, norm); /* 1 / norm(v) */
    norm_cofactor(f, w, v);
    f_mul(f, w, w, n);          /* norm(v) / w */
    f_mul_fp(f, w, w, inverse); /* 1 / w */

    f_mul(f, spare, top, zuu); /* the top of the second candidate */
    f_select(f, top, square, top, spare, 1);
    f_mul(f, X(r), top, w);               /* x */
    f_mul(f, spare, v, AT(k, SX_SSWU_Z)); /* Z v, a square where v is none */
    f_select(f, v, square, v, spare, 1);
    f_mul(fp, spare, root, AT(k, SX_SSWU_TWIDDLE)); /* sqrt(norm(Z v)) */
    f_select(fp, root, square, root, spare, 1);
    f_mul(f, u, u, zuu); /* Z u^3 */
    f_select(f, u, square, constant(f, SX_ONE), u, 1);

    root_from_norm(f, Y(r), v, root); /* sqrt(v), or sqrt(Z v) */
    f_sqr(f, w, w);
    f_mul(f, u, u, w);       /* 1 / w^2, or Z u^3 / w^2 */
    f_mul(f, Y(r), Y(r), u); /* +-y */
    set_sign(f, Y(r), sign);
}

/* By Horner's rule. Returns where the next polynomial starts. */
static const uint32_t *evaluate(field f, reg r, creg x, const uint32_t *words, unsigned degree)
{
    TEMP(coefficient, 1);
    const size_t size = f_words(f);
    f_load(f, r, words, 1);
    for (unsigned i = 1; i <= degree; i++) {
        f_load(f, coefficient, words + i * size, 1);
        f_mul(f, r, r, x);
        f_add(f, r, r, coefficient);
    }
    return words + (degree + 1) * size;
}

/* The isogeny's denominators are h^2 and h^3, so its kernel goes to infinity by itself. */
static void map_sswu(field f, reg r, const struct sx_curve_map *map, creg u)
{
    sswu_affine(f, r, map, u);

    TEMP(t, 3);
    const reg h = t, x = AT(t, 1), y = AT(t, 2);
    const unsigned half = map->isogeny / 2u;
    const uint32_t *next = map->constants + SX_SSWU_CONSTANTS * f_words(f);
    next = evaluate(f, h, X(r), next, half);         /* h */
    next = evaluate(f, x, X(r), next, map->isogeny); /* x h^2 */
    evaluate(f, y, X(r), next, 3 * half);            /* y h^3 / y' */
    f_mul(f, X(r), x, h);                            /* x h^3 */
    f_mul(f, Y(r), Y(r), y);                         /* y h^3 */
    f_sqr(f, Z(r), h);
    f_mul(f, Z(r), Z(r), h); /* h^3 */
}

#endif
