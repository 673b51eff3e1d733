#include "math/words.h"

#include "sextic/options.h"

#include "math/product.h"

uint32_t sx_words_add(uint32_t *r, const uint32_t *a, const uint32_t *b, size_t n)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        sum = (sum >> 32) + a[i] + b[i];
        r[i] = (uint32_t)sum;
    }
    return (uint32_t)(sum >> 32);
}

uint32_t sx_words_sub(uint32_t *r, const uint32_t *a, const uint32_t *b, size_t n)
{
    uint32_t borrow = 0;
    for (size_t i = 0; i < n; i++) {
        const uint64_t difference = (uint64_t)a[i] - b[i] - borrow;
        r[i] = (uint32_t)difference;
        borrow = (uint32_t)(difference >> 63);
    }
    return borrow;
}

uint32_t sx_words_add_product(uint32_t *r, const uint32_t *a, uint32_t k, size_t n)
{
    uint32_t carry = 0;
    for (size_t i = 0; i < n; i++) {
        const uint64_t sum = sx_product(a[i], k, r[i], carry);
        r[i] = (uint32_t)sum;
        carry = (uint32_t)(sum >> 32);
    }
    return carry;
}

sx_mask sx_words_is_zero(const uint32_t *a, size_t n)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < n; i++)
        bits |= a[i];
    return sx_mask_of_zero(bits);
}

sx_mask sx_words_equal(const uint32_t *a, const uint32_t *b, size_t n)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < n; i++)
        bits |= a[i] ^ b[i];
    return sx_mask_of_zero(bits);
}

sx_mask sx_words_less(const uint32_t *a, const uint32_t *b, size_t n)
{
    uint32_t borrow = 0;
    for (size_t i = 0; i < n; i++) /* hidden, or Clang makes it a comparison, and selects by it */
        borrow = sx_opaque((uint32_t)(((uint64_t)a[i] - b[i] - borrow) >> 32)) & 1;
    return sx_mask_of_bit(borrow);
}

void sx_words_select(uint32_t *r, sx_mask mask, const uint32_t *a, const uint32_t *b, size_t n)
{
    for (size_t i = 0; i < n; i++)
        r[i] = b[i] ^ ((a[i] ^ b[i]) & mask);
}

void sx_words_copy(uint32_t *r, const uint32_t *a, size_t n)
{
    for (; !SX_SMALL && n >= 4; n -= 4) {
        _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++) *r++ = sx_opaque(*a++);
    }
    for (size_t i = 0; i < n; i++)
        r[i] = sx_opaque(a[i]); /* or it becomes memmove, which a small libc does by bytes */
}

void sx_words_from_bytes(uint32_t *r, size_t n, const uint8_t *bytes, size_t size)
{
    sx_words_zero(r, n);
    for (; !SX_SMALL && size >= 4; size -= 4) {
        const uint8_t *word = bytes + size - 4;
        *r++ = (uint32_t)word[0] << 24 | (uint32_t)word[1] << 16 | (uint32_t)word[2] << 8 | word[3];
    }
    for (size_t i = 0; i < size; i++)
        r[i / 4] |= (uint32_t)bytes[size - 1 - i] << (8 * (i % 4));
}

void sx_words_to_bytes(uint8_t *bytes, size_t size, const uint32_t *a)
{
    for (size_t i = 0; i < size; i++)
        bytes[size - 1 - i] = (uint8_t)(a[i / 4] >> (8 * (i % 4)));
}
