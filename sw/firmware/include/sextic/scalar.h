/* Integers modulo r. They are computed on the processor, and never reach an accelerator. */
#ifndef SEXTIC_SCALAR_H
#define SEXTIC_SCALAR_H

#include "sextic/context.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const sx_curve *curve_;
    uint32_t words_[SX_MAX_WORDS];
} sx_scalar;

/**
 * Reads exactly sx_curve_scalar_bytes() big-endian bytes.
 *
 * @retval SX_ERR_LENGTH `size` is another.
 * @retval SX_ERR_RANGE the value is r or more.
 * @secrecy any
 */
sx_status sx_scalar_decode(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes,
                           size_t size);

/**
 * Reads any number of big-endian bytes modulo r. 16 more than r has make a uniform scalar.
 *
 * @return a common status.
 * @secrecy any
 */
sx_status sx_scalar_reduce(const sx_context *ctx, sx_scalar *out, const uint8_t *bytes,
                           size_t size);

/** @retval SX_ERR_LENGTH `size` is not sx_curve_scalar_bytes(). @secrecy any */
sx_status sx_scalar_encode(const sx_context *ctx, uint8_t *bytes, size_t size, const sx_scalar *in);

/** @return a common status. @secrecy any */
sx_status sx_scalar_add(const sx_context *ctx, sx_scalar *out, const sx_scalar *a,
                        const sx_scalar *b);
sx_status sx_scalar_sub(const sx_context *ctx, sx_scalar *out, const sx_scalar *a,
                        const sx_scalar *b);
sx_status sx_scalar_mul(const sx_context *ctx, sx_scalar *out, const sx_scalar *a,
                        const sx_scalar *b);

/**
 * out[i] = 1 / in[i], all with one inversion. Zero gives zero.
 *
 * @retval SX_ERR_ARGUMENT the arrays overlap and `count` is above 1.
 * @secrecy any
 */
sx_status sx_scalar_invert(const sx_context *ctx, sx_scalar out[], const sx_scalar in[],
                           size_t count);

/** @return the answer, and false for anything that the library did not make. @secrecy any */
bool sx_scalar_is_zero(const sx_scalar *a);

/** @return the answer, and false unless the library made both for one curve. @secrecy any */
bool sx_scalar_equal(const sx_scalar *a, const sx_scalar *b);

#ifdef __cplusplus
}
#endif

#endif
