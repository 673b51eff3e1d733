/* Stand-ins for the functions whose parameters are more than values of the stack. */
#ifndef APP_ADAPTERS_H
#define APP_ADAPTERS_H

#include "stack.h"

/* These two always return SX_OK. */
sx_status app_hash_start(sx_hash *message);
sx_status app_hash_update(sx_hash *message, const void *bytes, size_t size);

sx_status app_bls_key_prepare(sx_context *ctx, struct app_bls_prepared *out, const sx_bls_key *key);
sx_status app_bls_key_assume_proven(sx_bls_key *out, const sx_bls_key *key);

/* `total` is the size of all the signatures, and `pool` holds random bytes. */
sx_status app_bls_aggregate(sx_context *ctx, uint8_t *out, size_t size, unsigned suite,
                            const uint8_t *signatures, size_t total);
sx_status app_bls_batch_verify(sx_context *ctx, const sx_bls_claim *claims, size_t count,
                               const uint8_t *signatures, size_t total, sx_random_pool pool);

/* Sets up a key for loading. `out` is followed by room for `count` bases. */
sx_groth16_key *app_groth16_place(struct app_groth16_key *out, size_t count);
sx_groth16_key *app_groth16_place_lined(struct app_groth16_lined *out, size_t count);

#define app_groth16_key_load_lined           sx_groth16_key_load
#define app_groth16_key_load_forgeable_lined sx_groth16_key_load_forgeable

static inline const sx_groth16_key *app_groth16_key(const struct app_groth16_key *value)
{
    return &value->key;
}

#endif
