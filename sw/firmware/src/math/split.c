#include "math/split.h"

/*
 * Babai's rounding: c = (k, 0, ...) minus the nearest vector of the lattice of zeros. Its
 * coordinates are round(k g / 2^(32 (n + 1))) for the fixed g in `rounding`. The parts are short,
 * so their low words are all that needs computing.
 */
sx_floor sx_split(struct sx_parts *c, const struct sx_split *split, const struct sx_modulus *r,
                  const uint32_t *k)
{
    const size_t n = r->words, w = split->words;
    *c = (struct sx_parts){0};
    sx_words_copy(c->part[0], k, w);
    for (size_t i = 0; i < split->dimension; i++) {
        const uint32_t *g = split->rounding + i * (n + 2);
        uint32_t product[SX_MAX_WORDS + SX_PART_WORDS + 2] = {0};
        product[n] = 1u << 31;
        for (size_t at = 0; at < n; at++) { /* only the words from n - 1 to n + w */
            const size_t first = n - 1 - at, end = sx_least(n + 2, n + 1 + w - at);
            product[at + end] =
                sx_words_add_product(product + n - 1, g + first, k[at], end - first);
        }
        for (size_t j = 0; j < split->dimension; j++) {
            const uint32_t *entry = split->basis + (i * split->dimension + j) * w;
            for (size_t at = 0; at < w; at++)
                sx_words_add_product(c->part[j] + at, entry, product[n + 1 + at], w - at);
        }
    }
    return sx_stack_floor();
}

sx_floor sx_split_odd(struct sx_parts *c, const struct sx_split *split, const struct sx_modulus *r,
                      const uint32_t *k)
{
    const size_t n = r->words;
    uint32_t half[SX_MAX_WORDS + 1]; /* (k - 1 - x - ...) / 2 */
    const sx_floor floor = sx_mod_sub(r, half, k, split->ones);
    half[n] = sx_words_add_product(half, r->value, sx_opaque(half[0] & 1), n);
    for (size_t i = 0; i < n; i++)
        half[i] = half[i] >> 1 | half[i + 1] << 31;
    return sx_least(floor, sx_split(c, split, r, half));
}

void sx_part_wnaf_vartime(int8_t *digits, const uint32_t *c, const struct sx_split *split,
                          unsigned width)
{
    /* A window slides up c, sign and all. A negative digit leaves a carry in its top bit. */
    const size_t top = split->bits - 1u;
    const int half = 1 << (width - 1);
    int window = 0;
    for (size_t i = 0; i + 1 < width; i++)
        window += (int)sx_words_bit(c, i) << i;
    for (size_t i = 0; i <= split->bits; i++) {
        window += sx_words_bit(c, sx_least(i + width - 1, top)) ? half : 0;
        const int digit = window & 1 ? ((window + half) & (2 * half - 1)) - half : 0;
        digits[i] = (int8_t)digit;
        window = (window - digit) / 2;
    }
}

int sx_booth_digit(const uint32_t *k, size_t bits, size_t index, unsigned width)
{
    const size_t low = index * width;
    int digit = low ? (int)sx_words_bit(k, low - 1) : 0;
    for (size_t i = 0; i < width && low + i < bits; i++)
        digit += (int)sx_words_bit(k, low + i) * (i + 1 < width ? 1 << i : -(1 << i));
    return digit;
}
