#include "hash/digest.h"

#if SX_WITH_HASH

sx_status sx_digest(uint8_t *digest, const struct sx_bytes *pieces, size_t count)
{
    sx_sha256 sha;
    sx_sha256_start(&sha);
    for (size_t i = 0; i < count; i++)
        sx_sha256_update(&sha, pieces[i].start, pieces[i].size);
    return sx_sha256_finish(&sha, digest);
}

#endif
