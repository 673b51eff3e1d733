/*
 * Carries between 64-bit limbs, on AArch64 and x86-64. They are assembly since C cannot name the
 * carry flag, and compilers may turn its idioms into branches.
 */
#ifndef SX_SOFT_LIMBS_H
#define SX_SOFT_LIMBS_H

#include "math/words.h"

typedef uint64_t limb;

/* A sum of products in one column. */
typedef struct {
    limb low, middle, high;
} column;

/* a + b + carry. A carry or a borrow is a mask: all ones, or zero. */
SX_INLINE limb add_limbs(limb a, limb b, limb *carry)
{
#ifdef __aarch64__
    __asm__("cmp %1, #1\n adcs %0, %2, %3\n csetm %1, cs"
            : "=r"(a), "+&r"(*carry)
            : "r"(a), "r"(b)
            : "cc");
#else
    __asm__("neg %1\n adc %2, %0\n sbb %1, %1" : "+r"(a), "+&r"(*carry) : "rm"(b) : "cc");
#endif
    return a;
}

SX_INLINE limb subtract_limbs(limb a, limb b, limb *borrow)
{
#ifdef __aarch64__
    __asm__("cmp xzr, %1\n sbcs %0, %2, %3\n csetm %1, cc"
            : "=r"(a), "+&r"(*borrow)
            : "r"(a), "r"(b)
            : "cc");
#else
    __asm__("neg %1\n sbb %2, %0\n sbb %1, %1" : "+r"(a), "+&r"(*borrow) : "rm"(b) : "cc");
#endif
    return a;
}

/* sum += a b */
SX_INLINE void accumulate(column *sum, limb a, limb b)
{
    __extension__ const unsigned __int128 product = (unsigned __int128)a * b;
    __asm__(
#ifdef __aarch64__
        "adds %0, %0, %3\n adcs %1, %1, %4\n adc %2, %2, xzr"
#else
        "add %3, %0\n adc %4, %1\n adc $0, %2"
#endif
        : "+&r"(sum->low), "+&r"(sum->middle), "+r"(sum->high)
        : "r"((limb)product), "r"((limb)(product >> 64))
        : "cc");
}

/* The next column, which starts from this one's carry and from `start`. */
SX_INLINE column next_column(column sum, limb start)
{
    __asm__(
#ifdef __aarch64__
        "adds %0, %0, %2\n adc %1, %1, xzr"
#else
        "add %2, %0\n adc $0, %1"
#endif
        : "+r"(sum.middle), "+r"(sum.high)
        : "r"(start)
        : "cc");
    return (column){sum.middle, sum.high, 0};
}

#endif
