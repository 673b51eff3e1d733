/* SHA-256: the library's own, or with SX_SHA256_PSA the platform's. */
#ifndef SEXTIC_SHA256_H
#define SEXTIC_SHA256_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sextic/abi.h"
#include "sextic/status.h"

#if SX_SHA256_PSA
#include <psa/crypto.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

SX_ABI_REQUIRE_(SX_ABI_SHA256_);

enum { SX_SHA256_BYTES = 32, SX_SHA256_BLOCK_BYTES = 64 };

/** Do not copy one. Finish each one that you start: the platform's may hold resources. */
typedef struct {
#if SX_SHA256_PSA
    psa_hash_operation_t operation_;
#else
    uint64_t size_;
    uint32_t state_[8];
    uint8_t block_[SX_SHA256_BLOCK_BYTES];
#endif
    sx_status status_; /* the first failure, which finishing reports */
    bool started_;     /* so that a zeroed state is refused */
} sx_sha256;

/** @secrecy public */
void sx_sha256_start(sx_sha256 *sha);

/** Finishing reports any failure. @secrecy any */
void sx_sha256_update(sx_sha256 *sha, const void *bytes, size_t size);

/**
 * Writes SX_SHA256_BYTES, unless `digest` is null, and wipes the state.
 *
 * @retval SX_ERR_ARGUMENT an update had a null pointer, or the state is zeroed or finished.
 * @retval SX_ERR_HASH the platform's SHA-256 failed.
 * @secrecy any
 */
sx_status sx_sha256_finish(sx_sha256 *sha, uint8_t *digest);

#ifdef __cplusplus
}
#endif

#endif
