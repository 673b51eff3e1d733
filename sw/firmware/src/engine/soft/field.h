/*
 * The software engine's kernels. An element of Fp is curve->p.words words in Montgomery form, and
 * one of Fp2 is two of those. The UMAAL kernels keep them in [0, 9p/8), and the others in [0, p).
 * Each kernel takes and gives values in that range. R is 2^(32 words), and p < R / 4.
 */
#ifndef SX_SOFT_FIELD_H
#define SX_SOFT_FIELD_H

#include "curve.h"
#include "engine/soft/selection.h"

typedef void sx_unary(const struct sx_field *f, uint32_t *r, const uint32_t *a);
typedef void sx_binary(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b);

/* r = a +- k b, for 0 < k <= SX_MAX_FACTOR. */
typedef void sx_scaled(const struct sx_field *f, uint32_t *r, const uint32_t *a, const uint32_t *b,
                       unsigned k);

/* The sum of 2 or 3 products, or in Fp of up to 6. */
typedef void sx_dot(const struct sx_field *f, uint32_t *r, const uint32_t *const *factors,
                    unsigned terms);

/* Copies entry `index` of a table, reading all of them. An entry is whole elements of Fp. */
typedef sx_floor sx_lookup(uint32_t *r, const uint32_t *table, size_t entry_bytes, uint32_t index,
                           size_t entries);

/* r = t + a b, in twice the words of an element. A null t is zero. r may be t, but not a factor. */
typedef void sx_accumulate(uint32_t *r, const uint32_t *t, const uint32_t *a, const uint32_t *b);

/* Montgomery's reduction: leaves the two halves of t with the sum (t + m p) / R, for an m < R. */
typedef void sx_fold(uint32_t *t, const uint32_t *modulus);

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
#if SX_ROWS /* in Fp alone */
    sx_accumulate *accumulate;
    sx_fold *fold;
#endif
};

/* In Fp, for every set: r = 1 / a, and `size` words of elements as plain integers below p. */
sx_unary sx_fp_invert;
void sx_fp_store(const struct sx_field *f, uint32_t *r, const uint32_t *a, size_t size);

/*
 * The kernels for any width. generated/kernels.h declares those of a fixed width, and each curve's
 * descriptor there says which it takes in each build.
 */
sx_binary sx_fp_add_portable, sx_fp_sub_portable, sx_fp_mul_portable;
sx_scaled sx_fp_add_scaled_portable, sx_fp_sub_scaled_portable;
sx_dot sx_fp_dot_portable;
sx_lookup sx_lookup_portable;

sx_scaled sx_fp_add_scaled_rows, sx_fp_sub_scaled_rows;
sx_binary sx_fp_mul_rows, sx_fp2_mul_rows;
sx_dot sx_fp_dot_rows, sx_fp2_dot_rows;
sx_unary sx_fp2_sqr_rows;

sx_binary sx_fp2_add_composed, sx_fp2_sub_composed, sx_fp2_add_i_composed;
sx_scaled sx_fp2_add_scaled_composed, sx_fp2_sub_scaled_composed;
sx_binary sx_fp2_mul_composed, sx_fp2_mul_fp_composed;
sx_dot sx_fp2_dot_composed;
sx_unary sx_fp2_sqr_composed;

/* For the kernels that are C of a fixed width: a name with that number of words after it. */
#define SX_PASTE(name, words)    name##words
#define SX_OF_WIDTH(name, words) SX_PASTE(name, words)

#ifdef __clang__ /* which takes GCC's limit as the number of copies */
#define SX_UNROLLED(...) _Pragma("clang loop unroll(full)") for (__VA_ARGS__)
#else
#define SX_UNROLLED(...) _Pragma("GCC unroll 64") for (__VA_ARGS__)
#endif

#endif
