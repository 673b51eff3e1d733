/* Integers as little-endian arrays of 32-bit words, in constant time. Outputs may be inputs. */
#ifndef SX_WORDS_H
#define SX_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SX_INLINE   static inline __attribute__((always_inline))
#define SX_NOINLINE __attribute__((noinline, unused))

/* All ones for true, zero for false. */
typedef uint32_t sx_mask;

/* Hides a value from the optimiser, which would otherwise turn masking back into a branch. */
SX_INLINE uint32_t sx_opaque(uint32_t value)
{
    __asm__("" : "+r"(value));
    return value;
}

/* The optimiser sees neither that the bit is one of two values, nor that the mask is. */
SX_INLINE sx_mask sx_mask_of_bit(uint32_t bit)
{
    return sx_opaque(0u - sx_opaque(bit));
}

/* Hidden half-way, or Clang finds the comparison with zero. */
SX_INLINE sx_mask sx_mask_of_zero(uint32_t value)
{
    return sx_opaque(0u - ((~value & sx_opaque(value - 1)) >> 31));
}

/* The low bit, without the comparison that a conversion makes. */
SX_INLINE bool sx_as_bool(uint32_t bits)
{
    const union {
        uint8_t byte;
        bool value;
    } same = {bits & 1};
    return same.value;
}

/* These three are for public values. */
static inline size_t sx_least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t sx_most(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* The highest power of two in k > 0. */
static inline unsigned sx_top_bit(unsigned k)
{
    unsigned bit = 1;
    while (2 * bit <= k)
        bit *= 2;
    return bit;
}

SX_INLINE uint32_t sx_words_bit(const uint32_t *a, size_t index)
{
    return a[index / 32] >> index % 32 & 1;
}

/* r = a + b and r = a - b. They return the carry or borrow, 0 or 1. */
uint32_t sx_words_add(uint32_t *r, const uint32_t *a, const uint32_t *b, size_t n);
uint32_t sx_words_sub(uint32_t *r, const uint32_t *a, const uint32_t *b, size_t n);

/* r += a k. Returns the word that does not fit. */
uint32_t sx_words_add_product(uint32_t *r, const uint32_t *a, uint32_t k, size_t n);

sx_mask sx_words_is_zero(const uint32_t *a, size_t n);
sx_mask sx_words_equal(const uint32_t *a, const uint32_t *b, size_t n);
sx_mask sx_words_less(const uint32_t *a, const uint32_t *b, size_t n);

/* r = mask ? a : b */
void sx_words_select(uint32_t *r, sx_mask mask, const uint32_t *a, const uint32_t *b, size_t n);
void sx_words_copy(uint32_t *r, const uint32_t *a, size_t n);

/* Hidden, or it becomes memset, which a small build then has to link. */
SX_INLINE void sx_words_zero(uint32_t *r, size_t n)
{
    while (n)
        r[--n] = sx_opaque(0);
}

/* Big-endian bytes, at most 4n of them. */
void sx_words_from_bytes(uint32_t *r, size_t n, const uint8_t *bytes, size_t size);
void sx_words_to_bytes(uint8_t *bytes, size_t size, const uint32_t *a);

#endif
