/*
 * The algorithms that the library does not use, for `sextic bench --algorithms` alone.
 *
 * They are fit only to be timed: on random nonzero scalars and unrelated finite points, since the
 * affine and Jacobian formulas have exceptions that nothing here handles.
 */
#ifndef BENCH_H
#define BENCH_H

#include "jobs.h"

/* The host reads these numbers from this file. */
enum bench_method {
    BENCH_SIMULTANEOUS, /* one table for all bases; with one base, a fixed window */
    BENCH_SLIDING,
    BENCH_WNAF,
    BENCH_JSF,
    BENCH_LADDER,
    BENCH_COMB,
    BENCH_FIXED_COMB,
    BENCH_LIBRARY_WNAF, /* the two halves of multi_mul_vartime, whatever it would choose */
    BENCH_LIBRARY_BUCKETS,
};

/* In the mixed ones, a table's entries are affine. The ladder and the combs are projective. */
enum bench_coordinates {
    BENCH_AFFINE,
    BENCH_PROJECTIVE,
    BENCH_PROJECTIVE_MIXED,
    BENCH_JACOBIAN,
    BENCH_JACOBIAN_MIXED,
};

struct bench_plan {
    uint32_t group, method, coordinates;
    uint32_t width;  /* of a window, or the teeth of a comb */
    uint32_t split;  /* wNAF and JSF: on the parts of each scalar (GLV, GLS) */
    uint32_t cached; /* the call before had this plan and these bases, and left its table */
};

struct bench_job {
    struct sx_group_job terms;
    struct bench_plan plan;
    bool *fits; /* cleared if the table has no room */
};
SX_DECLARE_OPERATION(bench_multiply);
SX_DECLARE_OPERATION(bench_fixed_table);
SX_DECLARE_OPERATION(bench_bucket_threshold);
SX_DECLARE_OPERATION(bench_affine_miller);

/*
 * The sum of [k[i]] bases[i]. SX_ERR_LENGTH says that the table does not fit the scratch memory or
 * the registers, and SX_ERR_ACCEL_TOO_SMALL that what goes with it does not.
 */
sx_status bench_multiply(sx_context *ctx, void *out, const struct bench_plan *plan,
                         const void *bases, const sx_scalar *k, size_t count,
                         const sx_scratch *scratch);

/* The least count at which multi_mul_vartime takes buckets, or 0 if it never does. */
sx_status bench_bucket_threshold(sx_context *ctx, uint32_t *out, sx_group group,
                                 const sx_scratch *scratch);

sx_status bench_affine_miller(sx_context *ctx, sx_miller *out, const sx_g1 *p, const sx_g2 *q);

#endif
