/* The scalar kernels and the forms of the NEON ones, side by side. The build has SX_NEON=1. */
#ifndef BENCH_KERNELS_H
#define BENCH_KERNELS_H

#include "engine/soft/field.h"
#include "sextic/sextic.h"

/* In the order of sextic/bench/kernels.py. NEON is the library's own Fp2. */
enum contender { SCALAR, NEON, SCHOOLBOOK, COMBA, KARATSUBA, INTERLEAVED, CONTENDERS };
enum task { TWO_PRODUCTS, TWO_SUMS, FP_MUL, FP2_SQR, FP2_MUL, FP2_DOT, PAIRING, TASKS };

/*
 * Two sums of 1 to 6 products in Fp, at once: r is x0 y0 + ... and then x1 y1 + ..., where the
 * factors are x0, x1, y0, y1 for each term. r may overlap any of them.
 */
typedef sx_dot twin_dot;

/* forms.h defines one for each width. */
struct bench_width {
    unsigned words;
    twin_dot *forms[CONTENDERS - SCHOOLBOOK];
    struct sx_field scalar; /* the products of Fp2 */
};

/* Those of the curves that are built. The build writes this list. */
extern const struct bench_width *const bench_widths[];

/*
 * Sets up a task on a curve over Fp2, unless the contender has no part in it. The forms have the
 * first two tasks, and NEON those from FP2_SQR on.
 */
bool bench_prepare(const sx_curve *curve, enum task task, enum contender contender);

/* Does it once. */
void bench_run(void);

/* A checksum of its result. */
uint32_t bench_checksum(void);

#endif
