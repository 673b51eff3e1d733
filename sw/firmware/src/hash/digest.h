/* SHA-256 of several pieces, in one call. */
#ifndef SX_HASH_DIGEST_H
#define SX_HASH_DIGEST_H

#include "sextic/sha256.h"

struct sx_bytes {
    const void *start;
    size_t size;
};

sx_status sx_digest(uint8_t *digest, const struct sx_bytes *pieces, size_t count);

#endif
