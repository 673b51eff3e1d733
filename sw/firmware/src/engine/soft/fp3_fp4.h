/* The kernels of Fp3 and Fp4. An element is its coefficients by powers of i. */
#ifndef SX_SOFT_FP3_FP4_H
#define SX_SOFT_FP3_FP4_H

#include "engine/soft/field.h"

sx_binary sx_fq_add, sx_fq_sub, sx_fq_add_i, sx_fq_mul_fp, sx_fp3_mul, sx_fp4_mul;
sx_scaled sx_fq_add_scaled, sx_fq_sub_scaled;
sx_dot sx_fp3_dot, sx_fp4_dot;
sx_unary sx_fp3_sqr, sx_fp4_sqr, sx_fp3_adjugate, sx_fp4_adjugate;

#endif
