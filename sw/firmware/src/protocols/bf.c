/*
 * FullIdent of Boneh and Franklin (2001), with J in G2 from the identity:
 *   master  s        parameters  S = [s] P        key  D = [s] J
 *   ciphertext  U = [t] P, V = sigma ^ H(e(S, J)^t), W = M ^ H(sigma)
 * sigma is random and t = H(identity, sigma, M), so the recipient can make U again and compare.
 */
#include "sextic/bf.h"

#include <string.h>

#include "protocols/generators.h"
#include "protocols/transcript.h"

#if SX_WITH_BF

/* The secrets of any of the operations. */
struct work {
    sx_scalar k;
    sx_g1 point;
    sx_bf_key key; /* the sender has J in place of D */
    sx_gt secret;
    uint8_t sigma[SX_KEY_BYTES], message[SX_KEY_BYTES], pad[SX_KEY_BYTES];
};

static sx_status hash_identity(sx_context *ctx, sx_bf_key *out, const void *identity, size_t size)
{
    TRY(sx_labelled_digest(ctx, out->identity_, "BF-ID", identity, size));
    sx_hash digest;
    sx_hash_start(&digest);
    sx_hash_update(&digest, out->identity_, sizeof out->identity_);
    return sx_hash_to_g2(ctx, &out->d_, &digest, SX_TEXT("SEXTIC1-BF-POINT"), SX_PUBLIC);
}

static void exclusive_or(uint8_t *block, const uint8_t *pad)
{
    for (size_t i = 0; i < SX_KEY_BYTES; i++)
        block[i] ^= pad[i];
}

/* Turns sigma into V or back, by the pairing of `point` with the key. */
static sx_status mask_sigma(sx_context *ctx, struct work *w, const sx_g1 *point)
{
    TRY(sx_pairing(ctx, &w->secret, &(sx_pair){.p = point, .q = &w->key.d_}, 1, SX_SECRET));
    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "BF-V");
    sx_transcript_gt(&t, &w->secret);
    TRY(sx_transcript_digest(&t, w->pad));
    exclusive_or(w->sigma, w->pad);
    return SX_OK;
}

/* Turns M into W or back. */
static sx_status mask_message(sx_context *ctx, struct work *w)
{
    TRY(sx_labelled_digest(ctx, w->pad, "BF-W", w->sigma, sizeof w->sigma));
    exclusive_or(w->message, w->pad);
    return SX_OK;
}

/* Sets k to t, and `u` to U. */
static sx_status commit(sx_context *ctx, struct work *w, sx_g1 *u)
{
    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "BF-U");
    sx_transcript_bytes(&t, w->key.identity_, sizeof w->key.identity_);
    sx_transcript_bytes(&t, w->sigma, sizeof w->sigma);
    sx_transcript_bytes(&t, w->message, sizeof w->message);
    TRY(sx_transcript_scalar(&t, &w->k));
    return sx_times_p(ctx, u, &w->k);
}

/* ---- The authority ---- */

sx_status sx_bf_master_generate(sx_context *ctx, sx_packet *master, const sx_random *random)
{
    return sx_secret_generate(ctx, master, SX_BF_MASTER, 1, random);
}

sx_status sx_bf_params_derive(sx_context *ctx, sx_packet *params, const uint8_t *master,
                              size_t size)
{
    return sx_secret_publish(ctx, params, SX_BF_PARAMS, sx_write_times_p, SX_BF_MASTER, master,
                             size);
}

SX_NOINLINE static sx_status extract(sx_context *ctx, sx_packet *key, const uint8_t *master,
                                     size_t size, const void *identity, size_t identity_size)
{
    struct work w;
    TRY(sx_secret_read(ctx, &w.k, SX_BF_MASTER, 1, master, size));
    TRY(hash_identity(ctx, &w.key, identity, identity_size));
    TRY(sx_g2_mul(ctx, &w.key.d_, &w.key.d_, &w.k, SX_SECRET));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_BF_KEY);
    sx_write_block(&to, w.key.identity_);
    sx_write_g2(&to, &w.key.d_);
    return sx_write_end(&to, key);
}

sx_status sx_bf_extract(sx_context *ctx, sx_packet *key, const uint8_t *master, size_t size,
                        const void *identity, size_t identity_size)
{
    return WIPED(extract(ctx, key, master, size, identity, identity_size));
}

/* ---- The sender ---- */

sx_status sx_bf_params_load(sx_context *ctx, sx_bf_params *out, const uint8_t *bytes, size_t size)
{
    sx_bf_params draft;
    struct sx_reader in = sx_read_start(ctx, SX_BF_PARAMS, bytes, size, SX_PUBLIC);
    sx_read_g1(&in, &draft.authority_);
    return sx_read_commit(&in, out, &draft, sizeof draft);
}

SX_NOINLINE static sx_status encrypt(sx_context *ctx, sx_packet *ciphertext, const uint8_t *message,
                                     const sx_bf_params *params, const void *identity,
                                     size_t identity_size, const sx_random *random)
{
    struct work w;
    sx_reach_in(ctx);
    memcpy(w.message, message, sizeof w.message);
    sx_g1 u;
    TRY(sx_random_bytes(random, w.sigma, sizeof w.sigma));
    TRY(hash_identity(ctx, &w.key, identity, identity_size));
    TRY(commit(ctx, &w, &u));
    TRY(mask_message(ctx, &w));
    /* e([t] S, J) is cheaper than a power in GT. */
    TRY(sx_g1_mul(ctx, &w.point, &params->authority_, &w.k, SX_SECRET));
    TRY(mask_sigma(ctx, &w, &w.point));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_BF_CIPHERTEXT);
    sx_write_g1(&to, &u);
    sx_write_block(&to, w.sigma);
    sx_write_block(&to, w.message);
    return sx_write_end(&to, ciphertext);
}

sx_status sx_bf_encrypt(sx_context *ctx, sx_packet *ciphertext, const uint8_t message[SX_KEY_BYTES],
                        const sx_bf_params *params, const void *identity, size_t identity_size,
                        const sx_random *random)
{
    if (!message || !params)
        return SX_ERR_ARGUMENT;
    return WIPED(encrypt(ctx, ciphertext, message, params, identity, identity_size, random));
}

/* ---- The recipient ---- */

SX_NOINLINE static sx_status load_key(sx_context *ctx, sx_bf_key *out, const uint8_t *bytes,
                                      size_t size)
{
    sx_bf_key draft;
    struct sx_reader in = sx_read_start(ctx, SX_BF_KEY, bytes, size, SX_SECRET);
    sx_read_block(&in, draft.identity_);
    sx_read_g2(&in, &draft.d_);
    return sx_read_commit(&in, out, &draft, sizeof draft);
}

sx_status sx_bf_key_load(sx_context *ctx, sx_bf_key *out, const uint8_t *bytes, size_t size)
{
    return WIPED(load_key(ctx, out, bytes, size));
}

SX_NOINLINE static sx_status decrypt(sx_context *ctx, uint8_t *message, const sx_bf_key *key,
                                     const uint8_t *ciphertext, size_t size)
{
    struct work w;
    w.key = *key;
    sx_g1 u;
    struct sx_reader in = sx_read_start(ctx, SX_BF_CIPHERTEXT, ciphertext, size, SX_PUBLIC);
    sx_read_g1(&in, &u);
    sx_read_block(&in, w.sigma);
    sx_read_block(&in, w.message);
    TRY(sx_read_end(&in));
    TRY(mask_sigma(ctx, &w, &u));
    TRY(mask_message(ctx, &w));
    TRY(commit(ctx, &w, &w.point));
    if (!SX_DECLASSIFY(sx_g1_equal(&w.point, &u)))
        return SX_ERR_DECRYPTION;
    memcpy(message, w.message, sizeof w.message);
    return SX_OK;
}

sx_status sx_bf_decrypt(sx_context *ctx, uint8_t message[SX_KEY_BYTES], const sx_bf_key *key,
                        const uint8_t *ciphertext, size_t size)
{
    if (!message || !key)
        return SX_ERR_ARGUMENT;
    return WIPED(decrypt(ctx, message, key, ciphertext, size));
}

#endif
