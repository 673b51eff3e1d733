/* SHA-256 through the PSA Crypto API. */
#include "sextic/sha256.h"

#if SX_WITH_HASH && SX_SHA256_PSA

static void note(sx_sha256 *sha, psa_status_t status)
{
    sha->status_ = status == PSA_SUCCESS ? SX_OK : SX_ERR_HASH;
}

void sx_sha256_start(sx_sha256 *sha)
{
    if (!sha)
        return;
    sha->operation_ = psa_hash_operation_init();
    sha->started_ = true;
    note(sha, psa_hash_setup(&sha->operation_, PSA_ALG_SHA_256));
}

void sx_sha256_update(sx_sha256 *sha, const void *bytes, size_t size)
{
    if (!sha || !size || !sha->started_ || sha->status_ != SX_OK)
        return;
    if (bytes)
        note(sha, psa_hash_update(&sha->operation_, bytes, size));
    else
        sha->status_ = SX_ERR_ARGUMENT;
}

sx_status sx_sha256_finish(sx_sha256 *sha, uint8_t *digest)
{
    if (!sha || !sha->started_)
        return SX_ERR_ARGUMENT;
    size_t size;
    if (digest && sha->status_ == SX_OK)
        note(sha, psa_hash_finish(&sha->operation_, digest, SX_SHA256_BYTES, &size));
    psa_hash_abort(&sha->operation_); /* which is allowed in any state */
    sha->started_ = false;
    return sha->status_;
}

#endif
