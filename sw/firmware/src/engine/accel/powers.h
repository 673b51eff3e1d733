/*
 * Powers in Fp on the accelerator, as part of primitives.h. The squarings are one chain, lowest bit
 * first, and the other products run in its shadow: each second square joins the bucket that its
 * two bits name (Yao 1976).
 */
#ifndef SX_ACCEL_POWERS_H
#define SX_ACCEL_POWERS_H

enum { BUCKETS = 3 };

static void power_byte(field f, reg buckets, reg square, digit d)
{
    TEMP(product, 1);
    (void)d;
    sx_calls_step(&f.ctx->accel_, SX_OP_DIGIT, 0, NULL, 0);
    for (unsigned one = 1; one < 256; one *= 4) {
        f_copy(f, product, buckets, 1);
        for (unsigned i = 1; i < BUCKETS; i++) {
            STEP(TEST, 0, (creg)(3 * one), (creg)((i + 1) * one));
            f_select(f, product, true, AT(buckets, i), product, 1);
        }
        f_mul(f, product, product, square);
        f_sqr(f, square, square);
        f_sqr(f, square, square);
        for (unsigned i = BUCKETS; i-- > 0;) { /* the flag still tells of the last */
            if (i + 1 < BUCKETS)
                STEP(TEST, 0, (creg)(3 * one), (creg)((i + 1) * one));
            f_select(f, AT(buckets, i), true, product, AT(buckets, i), 1);
        }
    }
}

/* r = b1 b2^2 b3^3 */
static void join_buckets(field f, reg r, reg b)
{
    f_mul(f, AT(b, 1), AT(b, 1), AT(b, 2)); /* b2 b3 */
    f_mul(f, b, b, AT(b, 2));               /* b1 b3 */
    f_sqr(f, AT(b, 1), AT(b, 1));
    f_mul(f, r, b, AT(b, 1));
}

/* r = a^((p - less) >> shift). Since p is 3 mod 4 or 5 mod 8, taking up to 3 borrows nothing. */
ENGINE_FUNCTION void power_near_p(field f, reg r, creg a, unsigned less, unsigned shift)
{
    const struct sx_modulus *p = &curve_of(f)->p;
    uint8_t exponent[4 * SX_MAX_WORDS];
    for (unsigned k = 0; k < p->words; k++) {
        const uint32_t above = k + 1 < p->words ? p->value[k + 1] : 0;
        const uint32_t word = (p->value[k] - (k ? 0 : less)) >> shift | above << 1 << (31 - shift);
        for (unsigned i = 0; i < 4; i++)
            exponent[4 * k + i] = (uint8_t)(word >> 8 * i);
    }
    TEMP(buckets, BUCKETS);
    TEMP(square, 1);
    f_copy(f, square, a, 1);
    for (unsigned i = 0; i < BUCKETS; i++)
        f_copy(f, AT(buckets, i), constant(f, SX_ONE), 1);
    FOR_DIGITS(exponent, (p->bits - shift + 7) / 8, power_byte, buckets, square);
    CALL(join_buckets, r, buckets);
    if (SX_WITH_ROUTINES)
        sx_device_start(&f.ctx->accel_);
}

/* By Fermat's little theorem. */
ENGINE_FUNCTION void fp_invert(field f, reg r, creg a)
{
    power_near_p(f, r, a, 2, 0);
}

ENGINE_FUNCTION void fp_root_power(field f, reg r, creg a)
{
    power_near_p(f, r, a, 3, 2);
}

#endif
