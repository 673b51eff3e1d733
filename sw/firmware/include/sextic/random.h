/* Randomness comes from the caller. The library has no generator to fall back on. */
#ifndef SEXTIC_RANDOM_H
#define SEXTIC_RANDOM_H

#include "sextic/scalar.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Whatever takes one returns SX_ERR_NO_RANDOM if it is null, has no `fill`, or `fill` fails. */
typedef struct sx_random {
    /** Writes `size` bytes of cryptographic quality, or returns false. */
    bool (*fill)(void *source, uint8_t *bytes, size_t size);
    void *source;
} sx_random;

/**
 * @retval SX_ERR_NO_RANDOM also for 16 or more bytes that are all alike: the source is stuck.
 * @secrecy secret
 */
sx_status sx_random_bytes(const sx_random *random, uint8_t *bytes, size_t size);

/**
 * A uniform scalar other than zero, from sx_curve_scalar_bytes() + 16 bytes.
 *
 * @retval SX_ERR_NO_RANDOM as sx_random_bytes(), or the bytes gave zero.
 * @secrecy secret
 */
sx_status sx_random_scalar(const sx_context *ctx, sx_scalar *out, const sx_random *random);

#if SX_WITH_HARDENING
/**
 * From now on, this context's SX_SECRET operations split each scalar into two random shares, and
 * give random projective coordinates to the points that they multiply, pair or check. Results stay
 * the same, a multiplication takes twice as long, and any of them may return SX_ERR_NO_RANDOM.
 *
 * @param random must outlive the context. NULL turns hardening off, as sx_init() does.
 * @retval SX_ERR_NO_RANDOM `random` has no `fill`.
 * @secrecy public
 */
sx_status sx_harden(sx_context *ctx, const sx_random *random);
#endif

/** A `source` for sx_random_pool_fill(): random bytes that were drawn elsewhere. */
typedef struct {
    uint8_t *bytes;
    size_t size;
} sx_random_pool;

/** Hands out each byte once, and wipes it. @return false if too few are left. @secrecy secret */
bool sx_random_pool_fill(void *pool, uint8_t *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
