#include "adapters.h"

#if SX_WITH_HASH
sx_status app_hash_start(sx_hash *message)
{
    sx_hash_start(message);
    return SX_OK;
}

sx_status app_hash_update(sx_hash *message, const void *bytes, size_t size)
{
    sx_hash_update(message, bytes, size);
    return SX_OK;
}
#endif

#if SX_WITH_BLS
sx_status app_bls_key_prepare(sx_context *ctx, struct app_bls_prepared *out, const sx_bls_key *key)
{
    out->key = *key;
    return sx_bls_key_prepare(ctx, &out->key, &out->lines);
}

sx_status app_bls_key_assume_proven(sx_bls_key *out, const sx_bls_key *key)
{
    *out = *key;
    out->lines_ = NULL; /* they leave the stack with `key` */
    return sx_bls_key_assume_proven(out);
}

sx_status app_bls_aggregate(sx_context *ctx, uint8_t *out, size_t size, unsigned suite,
                            const uint8_t *signatures, size_t total)
{
    if (!size || total % size)
        return SX_ERR_LENGTH;
    return sx_bls_aggregate(ctx, out, size, suite, signatures, total / size);
}

sx_status app_bls_batch_verify(sx_context *ctx, const sx_bls_claim *claims, size_t count,
                               const uint8_t *signatures, size_t total, sx_random_pool pool)
{
    if (count && total % count)
        return SX_ERR_LENGTH;
    const sx_random random = {sx_random_pool_fill, &pool};
    return sx_bls_batch_verify(ctx, claims, count, signatures, count ? total / count : 0, &random);
}
#endif

#if SX_WITH_GROTH16
sx_groth16_key *app_groth16_place(struct app_groth16_key *out, size_t count)
{
    *out = (struct app_groth16_key){count, {.input_count = count, .bases = (sx_g1 *)(out + 1)}};
    return &out->key;
}

sx_groth16_key *app_groth16_place_lined(struct app_groth16_lined *out, size_t count)
{
    out->plain = (struct app_groth16_key){
        count, {.input_count = count, .bases = (sx_g1 *)(out + 1), .lines = out->lines}};
    return &out->plain.key;
}
#endif
