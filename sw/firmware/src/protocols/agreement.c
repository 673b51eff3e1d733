/*
 * ECDH: a share is [a] P, and the secret is [a b] P.
 * Joux (2000): a share is [a] P and [a] Q, and the secret is e(P, Q)^(a b c).
 * The key hashes every share and the secret. The shares are sorted, so the parties need no roles.
 */
#include "sextic/agreement.h"

#include <string.h>

#include "protocols/generators.h"
#include "protocols/transcript.h"

#if SX_WITH_ECDH || SX_WITH_JOUX

SX_NOINLINE static sx_status make_share(sx_context *ctx, sx_party *out, enum sx_kind kind,
                                        const sx_random *random)
{
    if (!out)
        return SX_ERR_ARGUMENT;
    struct sx_writer to;
    sx_scalar a;
    TRY(sx_random_scalar(ctx, &a, random));
    sx_write_start(&to, ctx, kind);
    sx_write_times_p(&to, &a);
    if (SX_WITH_JOUX && kind == SX_JOUX_SHARE)
        sx_write_times_q(&to, &a);
    TRY(sx_write_end(&to, &out->share));
    out->secret_ = a;
    return SX_OK;
}

/* Whether the party was started for this agreement on this curve, whose shares have `size`. */
static sx_status admit(sx_context *ctx, const sx_party *party, enum sx_kind kind, size_t size)
{
    if (!party)
        return SX_ERR_ARGUMENT;
    TRY(sx_read_start(ctx, kind, party->share.bytes, size, SX_PUBLIC).status);
    return party->share.size == size ? SX_OK : SX_ERR_LENGTH;
}

/* A point has one encoding only, so equal shares are equal bytes. */
static sx_status sort(const uint8_t **shares, size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            const uint8_t *earlier = shares[i];
            const int order = memcmp(earlier, shares[j], size);
            if (!order)
                return SX_ERR_REPEATED_KEY;
            if (order > 0) {
                shares[i] = shares[j];
                shares[j] = earlier;
            }
        }
    }
    return SX_OK;
}

#endif

#if SX_WITH_ECDH

sx_status sx_ecdh_start(sx_context *ctx, sx_party *out, const sx_random *random)
{
    return WIPED(make_share(ctx, out, SX_ECDH_SHARE, random));
}

SX_NOINLINE static sx_status finish_ecdh(sx_context *ctx, uint8_t shared[SX_KEY_BYTES],
                                         const sx_party *party, const uint8_t *share, size_t size)
{
    sx_g1 point;
    struct sx_reader in = sx_read_start(ctx, SX_ECDH_SHARE, share, size, SX_PUBLIC);
    sx_read_g1(&in, &point);
    TRY(sx_read_end(&in));
    TRY(admit(ctx, party, SX_ECDH_SHARE, size));
    const uint8_t *shares[] = {party->share.bytes, share};
    TRY(sort(shares, 2, size));
    TRY(sx_g1_mul(ctx, &point, &point, &party->secret_, SX_SECRET));

    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "ECDH");
    sx_transcript_bytes(&t, shares[0], size);
    sx_transcript_bytes(&t, shares[1], size);
    sx_transcript_g1(&t, &point);
    return sx_transcript_digest(&t, shared);
}

sx_status sx_ecdh_finish(sx_context *ctx, uint8_t shared[SX_KEY_BYTES], const sx_party *party,
                         const uint8_t *share, size_t size)
{
    return WIPED(finish_ecdh(ctx, shared, party, share, size));
}

#endif

#if SX_WITH_JOUX

sx_status sx_joux_start(sx_context *ctx, sx_party *out, const sx_random *random)
{
    return WIPED(make_share(ctx, out, SX_JOUX_SHARE, random));
}

static sx_status read_share(sx_context *ctx, sx_g1 *bp, sx_g2 *bq, const uint8_t *share,
                            size_t size)
{
    struct sx_reader in = sx_read_start(ctx, SX_JOUX_SHARE, share, size, SX_PUBLIC);
    sx_read_g1(&in, bp);
    sx_read_g2(&in, bq);
    TRY(sx_read_end(&in));
    return sx_check_same_multiple(ctx, bp, bq);
}

SX_NOINLINE static sx_status finish_joux(sx_context *ctx, uint8_t shared[SX_KEY_BYTES],
                                         const sx_party *party, const uint8_t *first,
                                         size_t first_size, const uint8_t *second,
                                         size_t second_size)
{
    sx_g1 bp, cp;
    sx_g2 bq, cq;
    TRY(read_share(ctx, &bp, &bq, first, first_size));
    TRY(read_share(ctx, &cp, &cq, second, second_size));
    TRY(admit(ctx, party, SX_JOUX_SHARE, first_size));
    const uint8_t *shares[] = {party->share.bytes, first, second};
    TRY(sort(shares, 3, first_size));

    sx_gt secret;
    TRY(sx_g1_mul(ctx, &bp, &bp, &party->secret_, SX_SECRET));
    TRY(sx_pairing(ctx, &secret, &(sx_pair){.p = &bp, .q = &cq}, 1, SX_SECRET));
    struct sx_transcript t;
    sx_transcript_start(&t, ctx, "JOUX");
    for (size_t i = 0; i < 3; i++)
        sx_transcript_bytes(&t, shares[i], first_size);
    sx_transcript_gt(&t, &secret);
    return sx_transcript_digest(&t, shared);
}

sx_status sx_joux_finish(sx_context *ctx, uint8_t shared[SX_KEY_BYTES], const sx_party *party,
                         const uint8_t *first, size_t first_size, const uint8_t *second,
                         size_t second_size)
{
    return WIPED(finish_joux(ctx, shared, party, first, first_size, second, second_size));
}

#endif
