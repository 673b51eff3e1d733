/*
 * Pointcheval and Sanders, "Short randomizable signatures" (2016), section 5.
 *   parameters  X1 = [x] P, X2 = [x] Q        key  Y = [y] Q, with Schnorr's proof of y
 *   aggregate   (S1, S2), valid when e(S1, X2 + the sum of [m] Y) = e(S2, Q)
 * It starts as (P, X1), and a signer makes it ([t] S1, [t] S2 + [t y m] S1) for a random t.
 */
#include "sextic/ps.h"

#include "protocols/generators.h"
#include "protocols/transcript.h"

#if SX_WITH_PS

/* ---- Parameters ---- */

SX_NOINLINE static sx_status make_params(sx_context *ctx, sx_packet *params,
                                         const sx_random *random)
{
    sx_scalar x;
    TRY(sx_random_scalar(ctx, &x, random));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_PS_PARAMS);
    sx_write_times_p(&to, &x);
    sx_write_times_q(&to, &x);
    return sx_write_end(&to, params);
}

sx_status sx_ps_params_generate(sx_context *ctx, sx_packet *params, const sx_random *random)
{
    return WIPED(make_params(ctx, params, random));
}

sx_status sx_ps_params_load(sx_context *ctx, sx_ps_params *out, const uint8_t *bytes, size_t size)
{
    sx_ps_params draft;
    struct sx_reader in = sx_read_start(ctx, SX_PS_PARAMS, bytes, size, SX_PUBLIC);
    sx_read_g1(&in, &draft.x1_);
    sx_read_g2(&in, &draft.x2_);
    TRY(sx_read_end(&in));
    TRY(sx_check_same_multiple(ctx, &draft.x1_, &draft.x2_));
    return sx_read_commit(&in, out, &draft, sizeof draft);
}

/* ---- Keys. The proof is c = H(Y, [n] Q) and z = n - c y, so that [n] Q = [c] Y + [z] Q. ---- */

sx_status sx_ps_secret_generate(sx_context *ctx, sx_packet *secret, const sx_random *random)
{
    return sx_secret_generate(ctx, secret, SX_PS_SECRET, 1, random);
}

static sx_status challenge(sx_context *ctx, sx_scalar *c, const sx_g2 *y, const sx_g2 *commitment)
{
    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "PS-C");
    sx_transcript_g2(&t, y);
    sx_transcript_g2(&t, commitment);
    return sx_transcript_scalar(&t, c);
}

SX_NOINLINE static sx_status derive_key(sx_context *ctx, sx_packet *key, const uint8_t *secret,
                                        size_t size, const sx_random *random)
{
    /* Whoever knows n knows y, so n does not rest on the generator alone. */
    uint8_t seed[SX_SHA256_BYTES];
    sx_scalar log_y, n;
    TRY(sx_secret_read(ctx, &log_y, SX_PS_SECRET, 1, secret, size));
    TRY(sx_random_bytes(random, seed, sizeof seed));
    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "PS-N");
    sx_transcript_bytes(&t, seed, sizeof seed);
    sx_transcript_bytes(&t, secret, size);
    TRY(sx_transcript_scalar(&t, &n));

    sx_g2 y, commitment;
    sx_scalar c, z;
    TRY(sx_times_q(ctx, &y, &log_y));
    TRY(sx_times_q(ctx, &commitment, &n));
    TRY(challenge(ctx, &c, &y, &commitment));
    TRY(sx_scalar_mul(ctx, &z, &c, &log_y));
    TRY(sx_scalar_sub(ctx, &z, &n, &z));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_PS_KEY);
    sx_write_g2(&to, &y);
    sx_write_scalar(&to, &c);
    sx_write_scalar(&to, &z);
    return sx_write_end(&to, key);
}

sx_status sx_ps_key_derive(sx_context *ctx, sx_packet *key, const uint8_t *secret, size_t size,
                           const sx_random *random)
{
    return WIPED(derive_key(ctx, key, secret, size, random));
}

sx_status sx_ps_key_load(sx_context *ctx, sx_ps_key *out, const uint8_t *bytes, size_t size)
{
    if (!out)
        return SX_ERR_ARGUMENT;
    sx_g2 points[2], commitment; /* Y and Q */
    sx_scalar proof[2], c;
    struct sx_reader in = sx_read_start(ctx, SX_PS_KEY, bytes, size, SX_PUBLIC);
    sx_read_g2(&in, &points[0]);
    sx_read_scalar(&in, &proof[0]);
    sx_read_scalar(&in, &proof[1]);
    TRY(sx_read_end(&in));
    TRY(sx_g2_generator(ctx, &points[1]));
    TRY(sx_g2_multi_mul(ctx, &commitment, points, proof, 2, NULL, SX_PUBLIC));
    TRY(challenge(ctx, &c, &points[0], &commitment));
    if (!sx_scalar_equal(&c, &proof[0]))
        return SX_ERR_PROOF;
    out->y_ = points[0];
    return SX_OK;
}

/* ---- Aggregates ---- */

/* Under one key, only the sum of two messages would be signed. */
static sx_status admit(const sx_ps_params *params, const sx_ps_entry *entries, size_t count)
{
    if (!params || (count && !entries))
        return SX_ERR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        if (!entries[i].key || !entries[i].digest)
            return SX_ERR_ARGUMENT;
        for (size_t j = 0; j < i; j++)
            if (sx_g2_equal(&entries[i].key->y_, &entries[j].key->y_))
                return SX_ERR_REPEATED_KEY;
    }
    return count ? SX_OK : SX_ERR_EMPTY;
}

static sx_status message_of(sx_context *ctx, sx_scalar *m, const sx_ps_entry *entry)
{
    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "PS-M");
    sx_transcript_bytes(&t, entry->digest, SX_SHA256_BYTES);
    TRY(sx_transcript_scalar(&t, m));
    return sx_scalar_is_zero(m) ? SX_ERR_DEGENERATE : SX_OK;
}

/* Reads an aggregate into s[0] and s[1], and verifies it. */
static sx_status check(sx_context *ctx, sx_g1 *s, const sx_ps_params *params,
                       const sx_ps_entry *entries, size_t count, const uint8_t *bytes, size_t size)
{
    struct sx_reader in = sx_read_start(ctx, SX_PS_AGGREGATE, bytes, size, SX_PUBLIC);
    sx_read_g1(&in, &s[0]);
    sx_read_g1(&in, &s[1]);
    TRY(sx_read_end(&in));
    sx_g2 sum = params->x2_, term, q;
    for (size_t i = 0; i < count; i++) {
        sx_scalar m;
        TRY(message_of(ctx, &m, &entries[i]));
        TRY(sx_g2_mul(ctx, &term, &entries[i].key->y_, &m, SX_PUBLIC));
        TRY(sx_g2_add(ctx, &sum, &sum, &term, SX_PUBLIC));
    }
    TRY(sx_g2_generator(ctx, &q));
    const sx_pair pairs[] = {{.p = &s[0], .q = &sum}, {.p = &s[1], .q = &q, .divide = true}};
    return as_verdict(sx_pairing_check(ctx, pairs, 2, SX_PUBLIC));
}

sx_status sx_ps_verify(sx_context *ctx, const sx_ps_params *params, const sx_ps_entry *entries,
                       size_t count, const uint8_t *aggregate, size_t size)
{
    sx_g1 s[2];
    TRY(admit(params, entries, count));
    return check(ctx, s, params, entries, count, aggregate, size);
}

static sx_status extend(sx_context *ctx, sx_packet *aggregate, sx_g1 *s, const sx_ps_entry *own,
                        const uint8_t *secret, size_t size, const sx_random *random)
{
    sx_scalar log_y, k[2]; /* t y m and t */
    sx_g2 y;
    TRY(sx_secret_read(ctx, &log_y, SX_PS_SECRET, 1, secret, size));
    TRY(sx_times_q(ctx, &y, &log_y));
    if (!SX_DECLASSIFY(sx_g2_equal(&y, &own->key->y_)))
        return SX_ERR_MISMATCH;
    TRY(sx_random_scalar(ctx, &k[1], random));
    TRY(message_of(ctx, &k[0], own));
    TRY(sx_scalar_mul(ctx, &k[0], &k[0], &log_y));
    TRY(sx_scalar_mul(ctx, &k[0], &k[0], &k[1]));
    TRY(sx_g1_multi_mul(ctx, &s[1], s, k, 2, NULL, SX_SECRET));
    TRY(sx_g1_mul(ctx, &s[0], &s[0], &k[1], SX_SECRET));
    struct sx_writer to;
    sx_write_start(&to, ctx, SX_PS_AGGREGATE);
    sx_write_g1(&to, &s[0]);
    sx_write_g1(&to, &s[1]);
    return sx_write_end(&to, aggregate);
}

SX_NOINLINE static sx_status sign(sx_context *ctx, sx_packet *aggregate, const sx_ps_params *params,
                                  const sx_ps_entry *entries, size_t count, const uint8_t *previous,
                                  size_t previous_size, const uint8_t *secret, size_t secret_size,
                                  const sx_random *random)
{
    sx_g1 s[2];
    TRY(admit(params, entries, count));
    if (count > 1) {
        TRY(check(ctx, s, params, entries, count - 1, previous, previous_size));
    } else {
        if (previous_size)
            return SX_ERR_LENGTH;
        TRY(sx_g1_generator(ctx, &s[0]));
        s[1] = params->x1_;
    }
    return extend(ctx, aggregate, s, &entries[count - 1], secret, secret_size, random);
}

sx_status sx_ps_sign(sx_context *ctx, sx_packet *aggregate, const sx_ps_params *params,
                     const sx_ps_entry *entries, size_t count, const uint8_t *previous,
                     size_t previous_size, const uint8_t *secret, size_t secret_size,
                     const sx_random *random)
{
    return WIPED(sign(ctx, aggregate, params, entries, count, previous, previous_size, secret,
                      secret_size, random));
}

#endif
