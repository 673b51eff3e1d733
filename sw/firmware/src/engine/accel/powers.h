/*
 * Powers in Fp on the accelerator, as part of primitives.h. The squarings are one chain, lowest bit
 * first, and the other products run in its shadow: a square at which a window of the exponent
 * starts joins the bucket of that window's odd value (Yao 1976).
 */
#ifndef SX_ACCEL_POWERS_H
#define SX_ACCEL_POWERS_H

enum { WINDOW = 3, BUCKETS = 1 << (WINDOW - 1) };

static void square_in_place(field f, reg a)
{
    f_sqr(f, a, a);
}

/* Bit i of p - less. Since p is 3 mod 4 or 5 mod 8, taking up to 3 changes only the lowest word. */
static unsigned bit_near_p(const struct sx_modulus *p, unsigned less, unsigned i)
{
    return i < p->bits && (p->value[i / 32] - (i < 32 ? less : 0)) >> i % 32 & 1;
}

/* a = a^((p - less) >> shift) */
ENGINE_FUNCTION void power_near_p(field f, reg a, unsigned less, unsigned shift)
{
    const struct sx_modulus *p = &curve_of(f)->p;
    TEMP(buckets, BUCKETS);
    for (unsigned j = 0; j < BUCKETS; j++)
        f_copy(f, AT(buckets, j), constant(f, SX_ONE), 1);
    for (unsigned i = shift, reached = shift; i < p->bits; i++) {
        if (!bit_near_p(p, less, i))
            continue;
        REPEAT(i - reached, square_in_place, a);
        reached = i;
        unsigned j = 0;
        for (unsigned k = 0; k + 1 < WINDOW; k++)
            j |= bit_near_p(p, less, ++i) << k;
        f_mul(f, AT(buckets, j), AT(buckets, j), a);
    }
    /* The product of bucket j to the 2j + 1, from the products of those from j on. */
    for (unsigned j = BUCKETS - 1; j-- > 0;)
        f_mul(f, AT(buckets, j), AT(buckets, j), AT(buckets, j + 1));
    for (unsigned j = 2; j < BUCKETS; j++)
        f_mul(f, AT(buckets, 1), AT(buckets, 1), AT(buckets, j));
    f_sqr(f, a, AT(buckets, 1));
    f_mul(f, a, a, buckets);
}

/* By Fermat's little theorem. */
static void to_inverse(field f, reg a)
{
    power_near_p(f, a, 2, 0);
}

static void to_root_power(field f, reg a)
{
    power_near_p(f, a, 3, 2);
}

/* It works in the last temporaries, so that one script serves all callers. */
ENGINE_FUNCTION void raise_by(field f, void (*power)(field, reg), reg r, creg a)
{
    const unsigned last = f.ctx->accel_.temporaries_end - (1u + BUCKETS);
    f.top = (sx_handle)sx_most(f.top, last);
    TEMP(x, 1);
    f_copy(f, x, a, 1);
    SCRIPT(power, x);
    f_copy(f, r, x, 1);
}

ENGINE_FUNCTION void fp_invert(field f, reg r, creg a)
{
    raise_by(f, to_inverse, r, a);
}

ENGINE_FUNCTION void fp_root_power(field f, reg r, creg a)
{
    raise_by(f, to_root_power, r, a);
}

#endif
