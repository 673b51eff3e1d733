/* The full product of two words, in a time that does not depend on them. */
#ifndef SX_PRODUCT_H
#define SX_PRODUCT_H

#include "math/words.h"

/*
 * The long multiplies of a Cortex-M3 or an ARM9 end early on small operands. A Cortex-M0 or M23 has
 * none, and the compiler's routine branches on a carry. The short multiply is safe on each of them.
 */
#if defined(__arm__) && !defined(__ARM_FEATURE_SIMD32) &&                                          \
    !(__ARM_ARCH >= 8 && __ARM_ARCH_ISA_THUMB == 2)

/* a b + c + d. No sum overflows: (2^16 - 1)^2 + 2 (2^16 - 1) = 2^32 - 1. */
SX_INLINE uint64_t sx_product(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    /* Hidden, or Clang sees that these are halves, and joins the products again. */
    const uint32_t a0 = sx_opaque(a & 0xFFFF), a1 = a >> 16, b0 = b & 0xFFFF, b1 = b >> 16;
    const uint32_t low = a0 * b0 + (c & 0xFFFF) + (d & 0xFFFF);
    const uint32_t cross = a1 * b0 + (c >> 16) + (low >> 16);
    const uint32_t middle = a0 * b1 + (d >> 16) + (cross & 0xFFFF);
    const uint32_t high = a1 * b1 + (cross >> 16) + (middle >> 16);
    return (uint64_t)high << 32 | middle << 16 | (low & 0xFFFF);
}

/* With a = 2^16 a1 + a0 for a signed a1, and b likewise. Again no sum overflows. */
SX_NOINLINE static int64_t sx_signed_product(int32_t a, int32_t b)
{
    const int32_t a0 = (int32_t)sx_opaque(a & 0xFFFF), a1 = a >> 16, b0 = b & 0xFFFF, b1 = b >> 16;
    const uint32_t low = (uint32_t)a0 * (uint32_t)b0;
    const int32_t cross = a1 * b0 + (int32_t)(low >> 16);
    const int32_t middle = a0 * b1 + (cross & 0xFFFF);
    const int32_t high = a1 * b1 + (cross >> 16) + (middle >> 16);
    return (int64_t)((uint64_t)(uint32_t)high << 32 | (uint32_t)middle << 16 | (low & 0xFFFF));
}

#else

SX_INLINE uint64_t sx_product(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return (uint64_t)a * b + c + d;
}

/* Hiding a factor keeps this one multiply-accumulate, where GCC would widen them first. */
SX_INLINE int64_t sx_signed_product(int32_t a, int32_t b)
{
    return (int64_t)(int32_t)sx_opaque((uint32_t)a) * b;
}

#endif

#endif
