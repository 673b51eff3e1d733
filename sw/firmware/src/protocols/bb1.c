/*
 * The first scheme of Boneh and Boyen (2004), in Boyen's form as a KEM. With h from the identity:
 *   master   a, c, w               parameters   A = [a] P, C = [c] P, v = e(P, Q)^w
 *   key      D0 = [w + t (a h + c)] Q, D1 = [t] Q
 *   capsule  E0 = [s] P, E1 = [s h] A + [s] C,  whose secret is v^s = e(E0, D0) / e(E1, D1).
 */
#include "sextic/bb1.h"

#include <string.h>

#include "protocols/generators.h"
#include "protocols/transcript.h"

#if SX_WITH_BB1

enum { A, C, W, MASTER_SCALARS };

/* h need only be free of collisions, so it is the digest's low 252 bits, which are below any r. */
static sx_status hash_identity(sx_context *ctx, uint8_t *digest, sx_scalar *h, const void *identity,
                               size_t size)
{
    TRY(sx_labelled_digest(ctx, digest, "BB1-ID", identity, size));
    uint8_t padded[SX_MAX_BYTES] = {0};
    const size_t width = sx_curve_scalar_bytes(sx_curve_of(ctx));
    if (width < SX_SHA256_BYTES)
        return SX_ERR_LENGTH;
    memcpy(padded + width - SX_SHA256_BYTES, digest, SX_SHA256_BYTES);
    padded[width - SX_SHA256_BYTES] &= 0x0F;
    return sx_scalar_decode(ctx, h, padded, width);
}

/* With the capsule in the hash, a changed capsule gives an unrelated key. */
static sx_status derive_key(sx_context *ctx, uint8_t *shared, const uint8_t *identity,
                            const uint8_t *capsule, size_t size, const sx_gt *secret)
{
    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "BB1-KEY");
    sx_transcript_bytes(&t, identity, SX_SHA256_BYTES);
    sx_transcript_bytes(&t, capsule, size);
    sx_transcript_half_gt(&t, secret);
    return sx_transcript_digest(&t, shared);
}

/* ---- The authority ---- */

sx_status sx_bb1_master_generate(sx_context *ctx, sx_packet *master, const sx_random *random)
{
    return sx_secret_generate(ctx, master, SX_BB1_MASTER, MASTER_SCALARS, random);
}

SX_NOINLINE static sx_status derive_params(sx_context *ctx, sx_packet *params,
                                           const uint8_t *master, size_t size)
{
    sx_scalar m[MASTER_SCALARS];
    sx_bb1_params p;
    TRY(sx_secret_read(ctx, m, SX_BB1_MASTER, MASTER_SCALARS, master, size));
    TRY(sx_times_p(ctx, &p.bases_[A], &m[A]));
    TRY(sx_times_p(ctx, &p.bases_[C], &m[C]));
    TRY(sx_pair_generators(ctx, &p.v_));
    TRY(sx_gt_pow(ctx, &p.v_, &p.v_, &m[W], SX_SECRET));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_BB1_PARAMS);
    sx_write_g1(&to, &p.bases_[A]);
    sx_write_g1(&to, &p.bases_[C]);
    sx_write_gt(&to, &p.v_);
    return sx_write_end(&to, params);
}

sx_status sx_bb1_params_derive(sx_context *ctx, sx_packet *params, const uint8_t *master,
                               size_t size)
{
    return WIPED(derive_params(ctx, params, master, size));
}

SX_NOINLINE static sx_status extract(sx_context *ctx, sx_packet *key, const uint8_t *master,
                                     size_t size, const void *identity, size_t identity_size,
                                     const sx_random *random)
{
    sx_scalar m[MASTER_SCALARS], t, k;
    sx_bb1_key made;
    TRY(sx_secret_read(ctx, m, SX_BB1_MASTER, MASTER_SCALARS, master, size));
    TRY(sx_random_scalar(ctx, &t, random));
    TRY(hash_identity(ctx, made.identity_, &k, identity, identity_size));
    TRY(sx_scalar_mul(ctx, &k, &k, &m[A]));
    TRY(sx_scalar_add(ctx, &k, &k, &m[C]));
    TRY(sx_scalar_mul(ctx, &k, &k, &t));
    TRY(sx_scalar_add(ctx, &k, &k, &m[W]));
    TRY(sx_times_q(ctx, &made.d0_, &k));
    TRY(sx_times_q(ctx, &made.d1_, &t));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_BB1_KEY);
    sx_write_block(&to, made.identity_);
    sx_write_g2(&to, &made.d0_);
    sx_write_g2(&to, &made.d1_);
    return sx_write_end(&to, key);
}

sx_status sx_bb1_extract(sx_context *ctx, sx_packet *key, const uint8_t *master, size_t size,
                         const void *identity, size_t identity_size, const sx_random *random)
{
    return WIPED(extract(ctx, key, master, size, identity, identity_size, random));
}

/* ---- The sender ---- */

sx_status sx_bb1_params_load(sx_context *ctx, sx_bb1_params *out, const uint8_t *bytes, size_t size)
{
    sx_bb1_params draft;
    struct sx_reader in = sx_read_start(ctx, SX_BB1_PARAMS, bytes, size, SX_PUBLIC);
    sx_read_g1(&in, &draft.bases_[A]);
    sx_read_g1(&in, &draft.bases_[C]);
    sx_read_gt(&in, &draft.v_);
    return sx_read_commit(&in, out, &draft, sizeof draft);
}

SX_NOINLINE static sx_status encapsulate(sx_context *ctx, sx_packet *capsule, uint8_t *shared,
                                         const sx_bb1_params *params, const void *identity,
                                         size_t identity_size, const sx_random *random)
{
    sx_scalar k[2]; /* s h and s */
    sx_gt secret;
    uint32_t memory[SX_SCRATCH_WORDS(sx_g1, 2)];
    const sx_scratch scratch = {memory, SX_SCRATCH_WORDS(sx_g1, 2)};
    uint8_t digest[SX_SHA256_BYTES];
    sx_g1 e0, e1;
    TRY(sx_random_scalar(ctx, &k[C], random));
    TRY(hash_identity(ctx, digest, &k[A], identity, identity_size));
    TRY(sx_scalar_mul(ctx, &k[A], &k[A], &k[C]));
    TRY(sx_times_p(ctx, &e0, &k[C]));
    TRY(sx_g1_multi_mul(ctx, &e1, params->bases_, k, 2, &scratch, SX_SECRET));
    TRY(sx_gt_pow(ctx, &secret, &params->v_, &k[C], SX_SECRET));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_BB1_CAPSULE);
    sx_write_g1(&to, &e0);
    sx_write_g1(&to, &e1);
    TRY(to.status);
    TRY(derive_key(ctx, shared, digest, to.draft.bytes, to.draft.size, &secret));
    return sx_write_end(&to, capsule);
}

sx_status sx_bb1_encapsulate(sx_context *ctx, sx_packet *capsule, uint8_t shared[SX_KEY_BYTES],
                             const sx_bb1_params *params, const void *identity,
                             size_t identity_size, const sx_random *random)
{
    if (!capsule || !shared || !params)
        return SX_ERR_ARGUMENT;
    return WIPED(encapsulate(ctx, capsule, shared, params, identity, identity_size, random));
}

/* ---- The recipient ---- */

SX_NOINLINE static sx_status load_key(sx_context *ctx, sx_bb1_key *out, const uint8_t *bytes,
                                      size_t size)
{
    sx_bb1_key draft;
    struct sx_reader in = sx_read_start(ctx, SX_BB1_KEY, bytes, size, SX_SECRET);
    sx_read_block(&in, draft.identity_);
    sx_read_g2(&in, &draft.d0_);
    sx_read_g2(&in, &draft.d1_);
    return sx_read_commit(&in, out, &draft, sizeof draft);
}

sx_status sx_bb1_key_load(sx_context *ctx, sx_bb1_key *out, const uint8_t *bytes, size_t size)
{
    return WIPED(load_key(ctx, out, bytes, size));
}

SX_NOINLINE static sx_status decapsulate(sx_context *ctx, uint8_t shared[SX_KEY_BYTES],
                                         const sx_bb1_key *key, const uint8_t *capsule, size_t size)
{
    if (!shared || !key)
        return SX_ERR_ARGUMENT;
    sx_g1 e0, e1;
    struct sx_reader in = sx_read_start(ctx, SX_BB1_CAPSULE, capsule, size, SX_PUBLIC);
    sx_read_g1(&in, &e0);
    sx_read_g1(&in, &e1);
    TRY(sx_read_end(&in));
    const sx_pair pairs[] = {{.p = &e0, .q = &key->d0_},
                             {.p = &e1, .q = &key->d1_, .divide = true}};
    sx_gt secret;
    TRY(sx_pairing(ctx, &secret, pairs, 2, SX_SECRET));
    return derive_key(ctx, shared, key->identity_, capsule, size, &secret);
}

sx_status sx_bb1_decapsulate(sx_context *ctx, uint8_t shared[SX_KEY_BYTES], const sx_bb1_key *key,
                             const uint8_t *capsule, size_t size)
{
    return WIPED(decapsulate(ctx, shared, key, capsule, size));
}

#endif
