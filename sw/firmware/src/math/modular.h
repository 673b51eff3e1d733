/*
 * Portable constant-time arithmetic modulo an odd m < R = 2^(32 words).
 * Values lie in [0, m) unless a function says otherwise, and outputs may be inputs.
 * Each function returns how deep it went on the stack.
 */
#ifndef SX_MODULAR_H
#define SX_MODULAR_H

#include "math/stack.h"

struct sx_modulus {
    const uint32_t *value;
    const uint32_t *r_squared; /* R^2 mod m */
    uint32_t minus_inverse;    /* -1 / m mod 2^32 */
    uint16_t bits;
    uint16_t words;
};

/* Takes m from a + carry R if it can, which reduces a value below 2m. */
sx_floor sx_mod_settle(const struct sx_modulus *m, uint32_t *r, const uint32_t *a, uint32_t carry);

sx_floor sx_mod_add(const struct sx_modulus *m, uint32_t *r, const uint32_t *a, const uint32_t *b);
sx_floor sx_mod_sub(const struct sx_modulus *m, uint32_t *r, const uint32_t *a, const uint32_t *b);

/* r = a b / R mod m. One of the factors may be as large as R - 1. */
sx_floor sx_mod_mul(const struct sx_modulus *m, uint32_t *r, const uint32_t *a, const uint32_t *b);

/* r = R^2 / a mod m, the inverse in Montgomery form, for a prime m. Zero gives zero. */
sx_floor sx_mod_invert(const struct sx_modulus *m, uint32_t *r, const uint32_t *a);

#endif
