#include "math/modular.h"

#include "sextic/curves.h"

sx_floor sx_mod_settle(const struct sx_modulus *m, uint32_t *r, const uint32_t *a, uint32_t carry)
{
    uint32_t less[SX_MAX_WORDS];
    const uint32_t borrow = sx_words_sub(less, a, m->value, m->words);
    sx_words_select(r, sx_mask_of_bit(borrow & ~carry), a, less, m->words);
    return sx_stack_floor();
}

sx_floor sx_mod_add(const struct sx_modulus *m, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    return sx_mod_settle(m, r, r, sx_words_add(r, a, b, m->words));
}

sx_floor sx_mod_sub(const struct sx_modulus *m, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    const uint32_t borrow = sx_words_sub(r, a, b, m->words);
    sx_words_add_product(r, m->value, sx_opaque(borrow), m->words);
    return sx_stack_floor();
}

sx_floor sx_mod_mul(const struct sx_modulus *m, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    const size_t n = m->words;
    uint32_t t[2 * SX_MAX_WORDS] = {0};
    uint64_t top = 0;
    for (size_t i = 0; i < n; i++) {
        top += sx_words_add_product(t + i, a, b[i], n);
        top += sx_words_add_product(t + i, m->value, t[i] * m->minus_inverse, n);
        t[i + n] = (uint32_t)top;
        top >>= 32;
    }
    return sx_mod_settle(m, r, t + n, (uint32_t)top);
}
