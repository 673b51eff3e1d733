/*
 * Inversion by divsteps (Bernstein and Yang 2019), in the half-delta form.
 *
 * It keeps f c = d a and g c = e a (mod m), with c = R^2, while (f, g) goes from (m, a) to (+-1,
 * 0). Thirty steps at a time run on the low words alone and yield a matrix for the full numbers.
 */
#include "math/modular.h"
#include "math/product.h"
#include "sextic/curves.h"

#define LIMB_BITS 30
#define LIMB_MASK 0x3FFFFFFF
#define MAX_LIMBS ((32 * SX_MAX_WORDS + 1) / LIMB_BITS + 1)

/* cppcheck-suppress shiftNegativeLHS */
_Static_assert((-2 >> 1) == -1, "needs arithmetic shifts");

/* A number is limbs in [0, 2^30) below one signed limb. */
struct number {
    int32_t limb[MAX_LIMBS];
};

/* 2^30 (f', g') = (u f + v g, q f + r g), where |u| + |v| and |q| + |r| are at most 2^30. */
struct matrix {
    int32_t u, v, q, r;
};

static void to_limbs(struct number *r, size_t limbs, const uint32_t *a, size_t words)
{
    uint64_t buffer = 0;
    for (size_t i = 0, next = 0, held = 0; i < limbs; i++, held -= LIMB_BITS) {
        if (held < LIMB_BITS) {
            buffer |= next < words ? (uint64_t)a[next++] << held : 0;
            held += 32;
        }
        r->limb[i] = (int32_t)(buffer & LIMB_MASK);
        buffer >>= LIMB_BITS;
    }
}

static void from_limbs(uint32_t *r, size_t words, const struct number *a, size_t limbs)
{
    uint64_t buffer = 0;
    for (size_t i = 0, next = 0, held = 0; i < words; i++, held -= 32) {
        for (; held < 32; held += LIMB_BITS)
            buffer |= next < limbs ? (uint64_t)(uint32_t)a->limb[next++] << held : 0;
        r[i] = (uint32_t)buffer;
        buffer >>= 32;
    }
}

/* `state` is -(delta + 1/2), which is negative exactly when delta is positive. */
static struct matrix divsteps(int32_t *state, uint32_t f, uint32_t g)
{
    uint32_t u = 1, v = 0, q = 0, r = 1, s = (uint32_t)*state;
    for (int i = 0; i < LIMB_BITS; i++) {
        const sx_mask odd = sx_mask_of_bit(g & 1);
        const sx_mask swap = odd & sx_opaque(0u - (s >> 31));
        const uint32_t sign = (swap | 1) & odd; /* -1, 1 or 0 */
        g += sign * f;
        q += sign * u;
        r += sign * v;
        f += g & swap; /* f + (g - f) is the old g */
        u = (u + (q & swap)) << 1;
        v = (v + (r & swap)) << 1;
        g >>= 1;
        s = (s ^ swap) - 1;
    }
    *state = (int32_t)s;
    return (struct matrix){(int32_t)u, (int32_t)v, (int32_t)q, (int32_t)r};
}

/* (x, y) = (t (x, y) + m (kx, ky)) / 2^30, where the caller has made the division exact. */
static sx_floor transform(struct matrix t, struct number *x, struct number *y,
                          const struct number *m, int32_t kx, int32_t ky, size_t limbs)
{
    int64_t sum_x = 0, sum_y = 0;
    for (size_t i = 0; i < limbs; i++) {
        const int32_t a = x->limb[i], b = y->limb[i], c = m->limb[i];
        sum_x = sum_x + sx_signed_product(t.u, a) + sx_signed_product(t.v, b) +
                sx_signed_product(kx, c);
        sum_y = sum_y + sx_signed_product(t.q, a) + sx_signed_product(t.r, b) +
                sx_signed_product(ky, c);
        if (i > 0) {
            x->limb[i - 1] = (int32_t)(sum_x & LIMB_MASK);
            y->limb[i - 1] = (int32_t)(sum_y & LIMB_MASK);
        }
        sum_x >>= LIMB_BITS;
        sum_y >>= LIMB_BITS;
    }
    x->limb[limbs - 1] = (int32_t)sum_x;
    y->limb[limbs - 1] = (int32_t)sum_y;
    return sx_stack_floor();
}

static int32_t sign_mask(const struct number *x, size_t limbs)
{
    return (int32_t)sx_mask_of_bit((uint32_t)x->limb[limbs - 1] >> 31);
}

/*
 * The k that makes a d + b e + k m a multiple of 2^30. It first lifts a negative d or e by m, and
 * then only subtracts, which keeps both in (-2m, m).
 */
static int32_t multiple(const struct sx_modulus *m, int32_t a, const struct number *d, int32_t b,
                        const struct number *e, size_t limbs)
{
    const int32_t k = (a & sign_mask(d, limbs)) + (b & sign_mask(e, limbs));
    const uint32_t low = (uint32_t)a * (uint32_t)d->limb[0] + (uint32_t)b * (uint32_t)e->limb[0];
    return k - (int32_t)(((uint32_t)k - low * m->minus_inverse) & LIMB_MASK);
}

/* x = (x < 0 ? x + m : x), negated if `negate` is all ones. */
static void lift(struct number *x, const struct number *m, int32_t negate, size_t limbs)
{
    const int32_t negative = sign_mask(x, limbs);
    int32_t carry = 0;
    for (size_t i = 0; i < limbs; i++) {
        carry += ((x->limb[i] + (m->limb[i] & negative)) ^ negate) - negate;
        x->limb[i] = i + 1 < limbs ? carry & LIMB_MASK : carry;
        carry >>= LIMB_BITS;
    }
}

sx_floor sx_mod_invert(const struct sx_modulus *m, uint32_t *r, const uint32_t *a)
{
    const size_t limbs = (m->bits + 1u) / LIMB_BITS + 1;
    /* Wuille, Maxwell and O'Connor's bound for half-delta divsteps. */
    const uint32_t steps = (45907u * m->bits + 30179u) / 19929u;
    struct number modulus, d, e, f, g;
    to_limbs(&modulus, limbs, m->value, m->words);
    to_limbs(&f, limbs, m->value, m->words);
    to_limbs(&d, limbs, NULL, 0);
    to_limbs(&e, limbs, m->r_squared, m->words);
    to_limbs(&g, limbs, a, m->words);

    int32_t state = -1;
    sx_floor floor = 0;
    for (uint32_t done = 0; done < steps; done += LIMB_BITS) {
        const struct matrix t = divsteps(&state, (uint32_t)f.limb[0], (uint32_t)g.limb[0]);
        transform(t, &f, &g, &modulus, 0, 0, limbs);
        floor = transform(t, &d, &e, &modulus, multiple(m, t.u, &d, t.v, &e, limbs),
                          multiple(m, t.q, &d, t.r, &e, limbs), limbs);
    }
    lift(&d, &modulus, sign_mask(&f, limbs), limbs);
    lift(&d, &modulus, 0, limbs);
    from_limbs(r, m->words, &d, limbs);
    return floor;
}
