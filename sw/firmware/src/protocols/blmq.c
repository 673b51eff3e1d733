/*
 * The signature of Barreto, Libert, McCullagh and Quisquater (2005). With i from the identity, and
 * g = e(P, Q):
 *   master  s        parameters  Z = [s] Q        key  K = [1 / (i + s)] P
 *   signature  h = H(identity, message, g^x), S = [x + h] K
 * The verifier finds g^x again as e(S, [i] Q + Z) g^-h = e([i] S - [h] P, Q) e(S, Z).
 */
#include "sextic/blmq.h"

#include "protocols/generators.h"
#include "protocols/transcript.h"

#if SX_WITH_BLMQ

static sx_status hash_identity(sx_context *ctx, uint8_t *digest, sx_scalar *i, const void *identity,
                               size_t size)
{
    TRY(sx_labelled_digest(ctx, digest, "BLMQ-ID", identity, size));
    return sx_digest_to_scalar(ctx, i, digest);
}

static sx_status challenge(sx_context *ctx, sx_scalar *h, const uint8_t *identity,
                           const uint8_t *digest, const sx_gt *commitment)
{
    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "BLMQ-H");
    sx_transcript_bytes(&t, identity, SX_SHA256_BYTES);
    sx_transcript_bytes(&t, digest, SX_SHA256_BYTES);
    sx_transcript_gt(&t, commitment);
    return sx_transcript_scalar(&t, h);
}

/* ---- The authority ---- */

sx_status sx_blmq_master_generate(sx_context *ctx, sx_packet *master, const sx_random *random)
{
    return sx_secret_generate(ctx, master, SX_BLMQ_MASTER, 1, random);
}

sx_status sx_blmq_params_derive(sx_context *ctx, sx_packet *params, const uint8_t *master,
                                size_t size)
{
    return sx_secret_publish(ctx, params, SX_BLMQ_PARAMS, sx_write_times_q, SX_BLMQ_MASTER, master,
                             size);
}

SX_NOINLINE static sx_status extract(sx_context *ctx, sx_packet *key, const uint8_t *master,
                                     size_t size, const void *identity, size_t identity_size)
{
    sx_blmq_key made;
    sx_scalar i, k;
    TRY(sx_secret_read(ctx, &k, SX_BLMQ_MASTER, 1, master, size));
    TRY(hash_identity(ctx, made.identity_, &i, identity, identity_size));
    TRY(sx_scalar_add(ctx, &k, &k, &i));
    TRY(sx_scalar_invert(ctx, &k, &k, 1));
    TRY(sx_times_p(ctx, &made.point_, &k));
    TRY(sx_pair_generators(ctx, &made.g_));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_BLMQ_KEY);
    sx_write_block(&to, made.identity_);
    sx_write_g1(&to, &made.point_);
    sx_write_gt(&to, &made.g_);
    return sx_write_end(&to, key);
}

sx_status sx_blmq_extract(sx_context *ctx, sx_packet *key, const uint8_t *master, size_t size,
                          const void *identity, size_t identity_size)
{
    return WIPED(extract(ctx, key, master, size, identity, identity_size));
}

/* ---- The signer ---- */

SX_NOINLINE static sx_status load_key(sx_context *ctx, sx_blmq_key *out, const uint8_t *bytes,
                                      size_t size)
{
    sx_blmq_key draft;
    struct sx_reader in = sx_read_start(ctx, SX_BLMQ_KEY, bytes, size, SX_SECRET);
    sx_read_block(&in, draft.identity_);
    sx_read_g1(&in, &draft.point_);
    sx_read_gt(&in, &draft.g_);
    return sx_read_commit(&in, out, &draft, sizeof draft);
}

sx_status sx_blmq_key_load(sx_context *ctx, sx_blmq_key *out, const uint8_t *bytes, size_t size)
{
    return WIPED(load_key(ctx, out, bytes, size));
}

SX_NOINLINE static sx_status sign(sx_context *ctx, sx_packet *signature, const sx_blmq_key *key,
                                  const uint8_t *digest, const sx_random *random)
{
    /* One x for two messages would give K away, so x does not rest on the generator alone. */
    uint8_t seed[SX_SHA256_BYTES];
    sx_scalar x;
    TRY(sx_random_bytes(random, seed, sizeof seed));
    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "BLMQ-X");
    sx_transcript_bytes(&t, seed, sizeof seed);
    sx_transcript_g1(&t, &key->point_);
    sx_transcript_bytes(&t, key->identity_, sizeof key->identity_);
    sx_transcript_bytes(&t, digest, SX_SHA256_BYTES);
    TRY(sx_transcript_scalar(&t, &x));

    sx_gt commitment;
    sx_scalar h;
    sx_g1 s;
    TRY(sx_gt_pow(ctx, &commitment, &key->g_, &x, SX_SECRET));
    TRY(challenge(ctx, &h, key->identity_, digest, &commitment));
    TRY(sx_scalar_add(ctx, &x, &x, &h));
    TRY(sx_g1_mul(ctx, &s, &key->point_, &x, SX_SECRET));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_BLMQ_SIGNATURE);
    sx_write_scalar(&to, &h);
    sx_write_g1(&to, &s);
    return sx_write_end(&to, signature);
}

sx_status sx_blmq_sign(sx_context *ctx, sx_packet *signature, const sx_blmq_key *key,
                       const uint8_t digest[SX_SHA256_BYTES], const sx_random *random)
{
    return key ? WIPED(sign(ctx, signature, key, digest, random)) : SX_ERR_ARGUMENT;
}

/* ---- The verifier ---- */

sx_status sx_blmq_params_load(sx_context *ctx, sx_blmq_params *out, const uint8_t *bytes,
                              size_t size)
{
    sx_blmq_params draft;
    struct sx_reader in = sx_read_start(ctx, SX_BLMQ_PARAMS, bytes, size, SX_PUBLIC);
    sx_read_g2(&in, &draft.authority_);
    return sx_read_commit(&in, out, &draft, sizeof draft);
}

sx_status sx_blmq_verify(sx_context *ctx, const sx_blmq_params *params, const void *identity,
                         size_t identity_size, const uint8_t digest[SX_SHA256_BYTES],
                         const uint8_t *signature, size_t size)
{
    if (!params)
        return SX_ERR_ARGUMENT;
    sx_g1 points[2], sum; /* S and -P */
    sx_scalar k[2];       /* i and h */
    struct sx_reader in = sx_read_start(ctx, SX_BLMQ_SIGNATURE, signature, size, SX_PUBLIC);
    sx_read_scalar(&in, &k[1]);
    sx_read_g1(&in, &points[0]);
    TRY(sx_read_end(&in));

    uint8_t signer[SX_SHA256_BYTES];
    uint32_t memory[SX_SCRATCH_WORDS(sx_g1, 2)];
    const sx_scratch scratch = {memory, SX_SCRATCH_WORDS(sx_g1, 2)};
    TRY(hash_identity(ctx, signer, &k[0], identity, identity_size));
    TRY(sx_g1_generator(ctx, &points[1]));
    TRY(sx_g1_negate(ctx, &points[1], &points[1]));
    TRY(sx_g1_multi_mul(ctx, &sum, points, k, 2, &scratch, SX_PUBLIC));

    sx_g2 q;
    sx_gt commitment;
    sx_scalar h;
    TRY(sx_g2_generator(ctx, &q));
    const sx_pair pairs[] = {{.p = &sum, .q = &q}, {.p = &points[0], .q = &params->authority_}};
    TRY(sx_pairing(ctx, &commitment, pairs, 2, SX_PUBLIC));
    TRY(challenge(ctx, &h, signer, digest, &commitment));
    return sx_scalar_equal(&h, &k[1]) ? SX_OK : SX_ERR_SIGNATURE;
}

#endif
