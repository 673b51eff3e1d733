/* The kernels of Fp3 and Fp4, for the KSS curves. An element is its coefficients by powers of i. */
#ifndef SX_SOFT_EXTENSION_H
#define SX_SOFT_EXTENSION_H

#include "engine/soft/field.h"

sx_binary sx_fq_add, sx_fq_sub, sx_fq_add_i, sx_fq_mul_fp, sx_fp3_mul, sx_fp4_mul;
sx_scaled sx_fq_add_scaled, sx_fq_sub_scaled;
sx_dot sx_fp3_dot, sx_fp4_dot;
sx_unary sx_fp3_sqr, sx_fp4_sqr, sx_fp3_adjugate, sx_fp4_adjugate;

/* The initialiser of a curve's second field. */
#define SX_EXTENSION(owner, p, degree)                                                             \
    {p,                                                                                            \
     0,                                                                                            \
     owner,                                                                                        \
     degree,                                                                                       \
     .add = sx_fq_add,                                                                             \
     .sub = sx_fq_sub,                                                                             \
     .mul = sx_fp##degree##_mul,                                                                   \
     .add_scaled = sx_fq_add_scaled,                                                               \
     .sub_scaled = sx_fq_sub_scaled,                                                               \
     .dot = sx_fp##degree##_dot,                                                                   \
     .lookup = sx_lookup_portable,                                                                 \
     .sqr = sx_fp##degree##_sqr,                                                                   \
     .add_i = sx_fq_add_i,                                                                         \
     .mul_fp = sx_fq_mul_fp}

#endif
