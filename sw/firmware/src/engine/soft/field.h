/*
 * The software engine's kernels. An element of Fp is curve->p.words words in Montgomery form, and
 * one of Fp2 is two of those. The UMAAL kernels keep them in [0, 9p/8), and the others in [0, p).
 */
#ifndef SX_SOFT_FIELD_H
#define SX_SOFT_FIELD_H

#include "curve.h"
#include "engine/soft/selection.h"

typedef void sx_unary(const struct sx_field *f, uint32_t *r, const uint32_t *a);
typedef void sx_binary(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b);

/* r = a +- k b */
typedef void sx_scaled(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b,
                       unsigned k);

/* The sum of 2 or 3 products, or in Fp of up to 6. */
typedef void sx_dot(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                    unsigned terms);

/* Copies entry `index` of a table, reading all of them. An entry is whole elements of Fp. */
typedef sx_floor sx_lookup(uint32_t *r, const uint32_t *table, size_t entry_bytes, uint32_t index,
                           size_t entries);

struct sx_field {
    const uint32_t *modulus; /* first, for the assembly; sextic.generate.bounds lays it out */
    sx_floor reached;        /* second, likewise: the mark to which every kernel reports */
    const struct sx_curve *curve;
    unsigned degree;
    sx_binary *add, *sub, *mul;
    sx_scaled *add_scaled, *sub_scaled;
    sx_dot *dot;
    sx_lookup *lookup; /* not with SX_SMALL, which links the portable one only if it is used */
    /* Fq alone has these. */
    sx_unary *sqr;
    sx_binary *add_i, *mul_fp;
};

/* In Fp, for every set: r = 1 / a, and `size` words of elements as plain integers below p. */
sx_unary sx_fp_invert;
void sx_fp_store(const struct sx_field *f, uint32_t *r, const uint32_t *a, size_t size);

/*
 * A set of kernels is named by a suffix: `portable`, `composed`, or one for a number of words,
 * which is 8 for UMAAL, wide_8 for 64-bit limbs and neon_8 for NEON. Few sets define every kernel.
 */
#define SX_DECLARE_SET(set)                                                                        \
    sx_binary sx_fp_add_##set, sx_fp_sub_##set, sx_fp_mul_##set, sx_fp2_add_##set,                 \
        sx_fp2_sub_##set, sx_fp2_mul_##set, sx_fp2_add_i_##set, sx_fp2_mul_fp_##set;               \
    sx_scaled sx_fp_add_scaled_##set, sx_fp_sub_scaled_##set, sx_fp2_add_scaled_##set,             \
        sx_fp2_sub_scaled_##set;                                                                   \
    sx_dot sx_fp_dot_##set, sx_fp2_dot_##set;                                                      \
    sx_lookup sx_lookup_##set;                                                                     \
    sx_unary sx_fp2_sqr_##set

#define SX_PASTE(a, b)                 a##b
#define SX_SET(family, words)          SX_PASTE(family, words)
#define SX_OF_SET(name, set)           SX_PASTE(sx_##name##_, set)
#define SX_KERNEL(name, family, words) SX_OF_SET(name, SX_SET(family, words))

#define SX_DECLARE_SETS(a, b, c)                                                                   \
    SX_DECLARE_SET(a);                                                                             \
    SX_DECLARE_SET(b);                                                                             \
    SX_DECLARE_SET(c)
#define SX_DECLARE_KERNELS(words) SX_DECLARE_SETS(words, SX_SET(wide_, words), SX_SET(neon_, words))

SX_DECLARE_SET(portable);
SX_DECLARE_SET(composed);

/* For the sets that are C of a fixed width. */
#ifdef __clang__ /* which takes GCC's limit as the number of copies */
#define SX_UNROLLED(...) _Pragma("clang loop unroll(full)") for (__VA_ARGS__)
#else
#define SX_UNROLLED(...) _Pragma("GCC unroll 64") for (__VA_ARGS__)
#endif

#define SX_COMMON_KERNELS(name, sums, products, scan)                                              \
    .add = sx_##name##_add_##sums, .sub = sx_##name##_sub_##sums,                                  \
    .add_scaled = sx_##name##_add_scaled_##sums, .sub_scaled = sx_##name##_sub_scaled_##sums,      \
    .mul = sx_##name##_mul_##products, .dot = sx_##name##_dot_##products,                          \
    .lookup = SX_SMALL ? NULL : sx_lookup_##scan

#define SX_FP(owner, p, set, scan) {p, 0, owner, 1, SX_COMMON_KERNELS(fp, set, set, scan)}
#define SX_FP2(owner, p, sums, products, scan)                                                     \
    {p,                                                                                            \
     0,                                                                                            \
     owner,                                                                                        \
     2,                                                                                            \
     SX_COMMON_KERNELS(fp2, sums, products, scan),                                                 \
     .add_i = sx_fp2_add_i_##sums,                                                                 \
     .sqr = sx_fp2_sqr_##products,                                                                 \
     .mul_fp = sx_fp2_mul_fp_##products}

/*
 * The initialisers of a curve's Fp, and of its Fp and Fp2 together:
 *
 *   PORTABLE  plain 32-bit C
 *   REDUCED   the best that keep values below p, for a prime that fails the bounds of UMAAL's
 *   BEST      the best that this build has
 */
#define SX_PORTABLE_FP(owner, p) SX_FP(owner, p, portable, portable)
#define SX_PORTABLE_FIELDS(owner, p)                                                               \
    {SX_PORTABLE_FP(owner, p), SX_FP2(owner, p, composed, composed, portable)}

/* NEON takes over the products of Fp2, and works with any kernels of Fp. */
#if SX_NEON
#define SX_FP2_OF(owner, p, words, sums, products, scan) SX_FP2(owner, p, sums, neon_##words, scan)
#else
#define SX_FP2_OF(owner, p, words, sums, products, scan) SX_FP2(owner, p, sums, products, scan)
#endif

#if SX_WIDE
#define SX_REDUCED_FP(owner, p, words) SX_FP(owner, p, wide_##words, wide_##words)
#define SX_REDUCED_FP2(owner, p, words)                                                            \
    SX_FP2_OF(owner, p, words, composed, wide_##words, wide_##words)
#else
#define SX_REDUCED_FP(owner, p, words)  SX_PORTABLE_FP(owner, p)
#define SX_REDUCED_FP2(owner, p, words) SX_FP2_OF(owner, p, words, composed, composed, portable)
#endif

#if !SX_UMAAL
#define SX_BEST_FP  SX_REDUCED_FP
#define SX_BEST_FP2 SX_REDUCED_FP2
#elif SX_SMALL
#define SX_BEST_FP(owner, p, words) SX_FP(owner, p, words, portable)
#define SX_BEST_FP2                 SX_REDUCED_FP2
#else
#define SX_BEST_FP(owner, p, words)  SX_FP(owner, p, words, words)
#define SX_BEST_FP2(owner, p, words) SX_FP2_OF(owner, p, words, words, words, words)
#endif

#define SX_REDUCED_FIELDS(owner, p, words)                                                         \
    {SX_REDUCED_FP(owner, p, words), SX_REDUCED_FP2(owner, p, words)}
#define SX_BEST_FIELDS(owner, p, words) {SX_BEST_FP(owner, p, words), SX_BEST_FP2(owner, p, words)}

#endif
