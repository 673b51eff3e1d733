/*
 * The cyclotomic subgroup of Fpk, which holds GT. Its order is q^2 - q + 1, or q^2 + 1 if d = 4.
 *
 * For d = 6, take A, B and C in Fq[s], where s = w^3. Granger and Scott (2010) give the square of
 * A + B w + C w^2 as (3 A^2 - 2 conj A) + (3 s C^2 + 2 conj B) w + (3 B^2 - 2 conj C) w^2. The new
 * B and C do not depend on A, so a run of squarings can drop A and recover it later (Karabina
 * 2013).
 */
#ifndef SX_FORMULAS_CYCLOTOMIC_H
#define SX_FORMULAS_CYCLOTOMIC_H

#include "formulas/group.h"
#include "formulas/tower.h"

/* For xi = 1 + i, a square in Fq[s] has factors that save two sums. */
#define HAS_SHORT_FACTORS(f) (!SX_SMALL && curve_of(f)->xi_real == 1)

/* xy = x y, and r = x^2 + xi y^2 + (1 + xi) x y. With short factors, the last term is -x y. */
SX_INLINE void quadratic_products(field f, reg r, reg xy, creg x, creg y, reg t)
{
    if (HAS_SHORT_FACTORS(f)) {
        f_sub(f, r, y, x);    /* y - x */
        fq_add_i(f, t, y, r); /* xi y - i x */
        fq_add_i(f, r, y, x); /* y + i x */
    } else {
        f_add(f, r, x, y);  /* x + y */
        add_xi(f, t, x, y); /* x + xi y */
    }
    f_mul(f, xy, x, y);
    f_mul(f, r, r, t);
}

/* (x + y s)^2 = even + 2 half_odd s for s^2 = xi, in two products. */
static void quadratic_sqr(field f, reg even, reg half_odd, creg x, creg y)
{
    TEMP(t, 1);
    quadratic_products(f, even, half_odd, x, y, t);
    if (HAS_SHORT_FACTORS(f)) {
        f_add(f, even, even, half_odd);
        return;
    }
    add_xi(f, t, half_odd, half_odd); /* (1 + xi) x y */
    f_sub(f, even, even, t);          /* x^2 + xi y^2 */
}

/* The same with gap = a - even. */
static void quadratic_gap(field f, reg gap, reg half_odd, creg x, creg y, creg a)
{
    TEMP(t, 1);
    quadratic_products(f, gap, half_odd, x, y, t);
    f_sub(f, gap, a, gap);
    f_add_scaled(f, gap, gap, HAS_SHORT_FACTORS(f) ? -1 : curve_of(f)->xi_real + 1, half_odd);
    if (!HAS_SHORT_FACTORS(f))
        fq_add_i(f, gap, gap, half_odd);
}

/* r = 3t - 2a */
static void settle_even(field f, reg r, creg t, creg a)
{
    f_sub(f, r, t, a);           /* t - a */
    f_add_scaled(f, r, t, 2, r); /* t + 2 (t - a) */
}

/*
 * These two make r = 3 even - 2a, by way of `part`. Software takes it as a - 3 gap, which saves a
 * pass. An accelerator pays for a small factor in additions, and is quicker without the gap.
 */
#define USES_GAP (TRAFFIC_IS_FREE && !SX_SMALL)
#define SQUARE_BEGIN(part, half_odd, x, y, a)                                                      \
    (USES_GAP ? quadratic_gap(f, part, half_odd, x, y, a) : quadratic_sqr(f, part, half_odd, x, y))
#define SQUARE_END(r, part, a)                                                                     \
    (USES_GAP ? f_add_scaled(f, r, a, -3, part) : settle_even(f, r, part, a))

/* r = 6t + 2a */
static void settle_odd(field f, reg r, creg t, creg a)
{
    f_add_scaled(f, r, a, 3, t); /* a + 3t */
    f_add(f, r, r, r);
}

/* Squares B = a1 + a4 s and C = a2 + a5 s, and leaves A alone. */
static void compressed_sqr(field f, reg r, creg a)
{
    TEMP(t, 5);
    const reg b_part = t, b_odd = AT(t, 1), c_part = AT(t, 2), c_odd = AT(t, 3), s_c = AT(t, 4);
    SQUARE_BEGIN(b_part, b_odd, W(a, 1), W(a, 4), W(a, 2)); /* B^2 */
    SQUARE_BEGIN(c_part, c_odd, W(a, 2), W(a, 5), W(a, 4)); /* C^2 */
    mul_xi(f, s_c, c_odd);                                  /* s C^2 = 2 s_c + even s */
    settle_odd(f, W(r, 1), s_c, W(a, 1));                   /* 3 s C^2 + 2 conj B */
    SQUARE_END(W(r, 4), c_part, W(a, 4));
    SQUARE_END(W(r, 2), b_part, W(a, 2)); /* 3 B^2 - 2 conj C */
    settle_odd(f, W(r, 5), b_odd, W(a, 5));
}

/* For d = 4: a0^2 - v a1^2 = 1, so the square is 1 + 2 v a1^2 + ((a0 + a1)^2 - a0^2 - a1^2) w. */
static void unitary_sqr(field f, reg r, creg a)
{
    TEMP(t, 6);
    const reg sum = t, a1_squared = AT(t, 2), a0_squared = AT(t, 4), cross = AT(r, 2);
    half_add(f, sum, a, AT(a, 2)); /* a0 + a1 */
    quadratic_sqr(f, a1_squared, AT(a1_squared, 1), AT(a, 2), AT(a, 3));
    quadratic_sqr(f, cross, AT(cross, 1), sum, AT(sum, 1));
    f_add(f, AT(a1_squared, 1), AT(a1_squared, 1), AT(a1_squared, 1)); /* a1^2 */
    f_add(f, AT(cross, 1), AT(cross, 1), AT(cross, 1));                /* (a0 + a1)^2 */
    add_xi(f, a0_squared, constant(f, SX_ONE), AT(a1_squared, 1));
    f_copy(f, AT(a0_squared, 1), a1_squared, 1); /* a0^2 = 1 + v a1^2 */
    half_sub(f, cross, cross, a0_squared);
    half_sub(f, cross, cross, a1_squared);    /* 2 a0 a1 */
    half_add_v(f, r, a0_squared, a1_squared); /* a0^2 + v a1^2 */
}

/* The new A in a form that ends with its products, so that the next squaring can start at once. */
static void factored_sqr(field f, reg r, creg a)
{
    TEMP(t, 4);
    const reg x3 = t, y3 = AT(t, 1), less = AT(t, 2), xi_y3 = AT(t, 3);
    const creg x = W(a, 0), y = W(a, 3), one = constant(f, SX_ONE);
    f_scale(f, x3, 3, x);
    f_scale(f, y3, 3, y);
    mul_xi(f, xi_y3, y3);
    f_add_scaled(f, less, x3, -2, one); /* 3x - 2 */
    f_add(f, x3, x3, one);
    f_add(f, x3, x3, x3);            /* 6x + 2 */
    DOT(W(r, 0), less, x, xi_y3, y); /* 3 (x^2 + xi y^2) - 2x */
    f_mul(f, W(r, 3), x3, y);        /* 6xy + 2y */
}

static void cyclotomic_sqr(field f, reg r, creg a)
{
    if (HALF == 2) {
        unitary_sqr(f, r, a);
        return;
    }
    TEMP(part, 1);
    TEMP(odd, 1);
    compressed_sqr(f, r, a);
    if (!TRAFFIC_IS_FREE) {
        factored_sqr(f, r, a);
        return;
    }
    SQUARE_BEGIN(part, odd, W(a, 0), W(a, 3), W(a, 0)); /* A^2, for A = a0 + a3 s */
    SQUARE_END(W(r, 0), part, W(a, 0));                 /* 3 A^2 - 2 conj A */
    settle_odd(f, W(r, 3), odd, W(a, 3));
}

static const struct group cyclotomic_groups[] = {
    {6, 3, 3, fpk_set_one, fpk_conj, cyclotomic_sqr, .add = fpk_mul},
#if SX_NEED_QUARTIC
    {4, 2, 2, fpk_set_one, fpk_conj, cyclotomic_sqr, .add = fpk_mul},
#endif
};

static const struct group *cyclotomic(field f)
{
    return &cyclotomic_groups[HALF == 2];
}

/*
 * a3 = (xi a5^2 + 3 a2^2 - 2 a4) / 4 a1, or 2 a2 a5 / a4 where a1 = 0. This leaves the numerator in
 * a3. Both a1 and a4 are zero only in the element 1, for which 0 / 0 = 0 is right.
 */
static void decompress_begin(field f, reg a, reg denominator)
{
    TEMP(x, 1);
    TEMP(y, 1);
    f_sqr(f, x, W(a, 2));                /* a2^2 */
    f_sqr(f, y, W(a, 5));                /* a5^2 */
    settle_even(f, W(a, 3), x, W(a, 4)); /* 3 a2^2 - 2 a4 */
    add_xi(f, W(a, 3), W(a, 3), y);      /* and xi a5^2 */
    f_mul(f, x, W(a, 2), W(a, 5));
    f_add(f, x, x, x);                   /* 2 a2 a5 */
    f_scale(f, denominator, 4, W(a, 1)); /* 4 a1 */
    const flag special = f_is_zero(f, W(a, 1));
    f_select(f, W(a, 3), special, x, W(a, 3), 1);
    f_select(f, denominator, special, W(a, 4), denominator, 1);
}

/* a0 = xi (2 a3^2 + a1 a5 - 3 a4 a2) + 1 */
static void decompress_end(field f, reg a, creg inverse)
{
    TEMP(x, 1);
    TEMP(y, 1);
    f_mul(f, W(a, 3), W(a, 3), inverse);              /* a3 */
    f_add(f, x, W(a, 3), W(a, 3));                    /* 2 a3 */
    f_scale(f, y, -3, W(a, 4));                       /* -3 a4 */
    DOT(x, x, W(a, 3), W(a, 1), W(a, 5), y, W(a, 2)); /* 2 a3^2 + a1 a5 - 3 a4 a2 */
    add_xi(f, W(a, 0), constant(f, SX_ONE), x);
}

/* Recovering A costs more than squaring it this many times. */
enum { SHORT_RUN = 3 };

/* The first digits of k, as far as those that are not zero lie close together. */
static struct sx_digits dense_head(const struct sx_digits *k)
{
    struct sx_digits head = {k->digit, 1, 1, 1};
    for (;; head.weight++) {
        const unsigned run = run_length(k, head.count);
        if (run > SHORT_RUN || head.count + run == k->count)
            return head;
        head.count += (uint16_t)run;
    }
}

/*
 * r = a^k for digits -1, 0 and 1, where r is not a: a product of some a^(+-2^i), of which the
 * highest is raised to the head of k.
 */
static void compressed_power(field f, reg r, creg a, const struct sx_digits *k)
{
    const struct sx_digits head = dense_head(k);
    const int lowest = k->digit[k->count - 1];
    const unsigned count = k->weight - head.weight + (lowest == 0);
    TEMP(powers, FPK * count);
    TEMP(denominators, count);
    TEMP(inverses, count);

    f_copy(f, r, a, FPK);
    for (unsigned i = k->count - 1u, kept = 0; i-- >= head.count;) {
        CALL(compressed_sqr, r, r);
        if (!k->digit[i])
            continue;
        const reg power = AT(powers, FPK * kept);
        f_copy(f, power, r, FPK);
        if (k->digit[i] < 0 && i >= head.count)
            CALL(fpk_conj, power, power);
        CALL(decompress_begin, power, AT(denominators, kept++));
    }
    f_invert_all(f, inverses, denominators, count);
    for (unsigned i = 0; i < count; i++)
        CALL(decompress_end, AT(powers, FPK * i), AT(inverses, i));

    group_mul_digits(f, cyclotomic(f), r, AT(powers, FPK * (count - 1)), &head);
    for (unsigned i = 0; i + 1 < count; i++)
        CALL(fpk_mul, r, r, AT(powers, FPK * i));
    if (lowest < 0)
        CALL(fpk_conj, powers, a);
    if (lowest)
        CALL(fpk_mul, r, r, lowest < 0 ? powers : a);
}

/* r = a^u, where r is not a. */
static void cyclotomic_power_u(field f, reg r, creg a)
{
    /* Each power that is kept takes stack, and its A must be recovered. */
    const struct sx_digits *u = &curve_of(f)->u;
    if (INVERSION_IS_CHEAP && HALF == 3 && u->largest == 1 && u->weight <= 6)
        compressed_power(f, r, a, u);
    else
        group_mul_digits(f, cyclotomic(f), r, a, u);
}

#endif
