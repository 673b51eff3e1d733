/* Scalars as short signed parts, and those as the digits that multiplications consume. */
#ifndef SX_SPLIT_H
#define SX_SPLIT_H

#include "curve.h"

/* The parts of a scalar, in two's complement. */
enum { SX_PART_WORDS = SX_MAX_WORDS / 2 + 1, SX_MAX_PARTS = SX_NEED_ABOVE_FP2 ? 8 : 4 };

struct sx_parts {
    uint32_t part[SX_MAX_PARTS][SX_PART_WORDS];
};

/* k = the sum of c[j] x^j mod r (Gallant, Lambert and Vanstone 2001; Galbraith and Scott 2008). */
sx_floor sx_split(struct sx_parts *c, const struct sx_split *split, const struct sx_modulus *r,
                  const uint32_t *k);

/*
 * k = the sum of (2 c[j] + 1) x^j mod r. An odd number is a sum of +-2^i with no gaps, and those
 * signs are just the bits of c[j], the top one flipped. So there is nothing to recode or correct.
 */
sx_floor sx_split_odd(struct sx_parts *c, const struct sx_split *split, const struct sx_modulus *r,
                      const uint32_t *k);

/* The sign of 2^i in 2c + 1, as 1 for plus, when that is written with `length` >= bits terms. */
SX_INLINE uint32_t sx_part_sign(const uint32_t *c, const struct sx_split *split, size_t i,
                                size_t length)
{
    return sx_words_bit(c, sx_least(i, split->bits - 1u)) ^ (i + 1 == length);
}

/* Writes a part in split->bits + 1 digits of width-w NAF, lowest first. */
void sx_part_wnaf_vartime(int8_t *digits, const uint32_t *c, const struct sx_split *split,
                          unsigned width);

/* Digit `index` of k in base 2^width, from -2^(width - 1) to 2^(width - 1) (Booth). */
int sx_booth_digit(const uint32_t *k, size_t bits, size_t index, unsigned width);

#endif
