/*
 * FullIdent of Boneh and Franklin (2001), with the hashes of Gailly, Melissaris and Romailler's
 * tlock (2023). The chain's key is S = [s] P, a round is signed as J, and its beacon is [s] J:
 *   ciphertext  U = [t] P, V = sigma ^ H2(e(S, J)^t), W = key ^ H4(sigma)
 * sigma is random and t = H3(sigma, key), so whoever opens it can make U again and compare.
 */
#include "sextic/tlock.h"

#if SX_WITH_TLOCK

#include "hash/digest.h"
#include "protocols/bls/points.h"
#include "protocols/rounds.h"

enum { BLOCK = SX_TLOCK_KEY_BYTES, DIGEST = SX_SHA256_BYTES, COORDINATES = 12, FIELD_BYTES = 48 };

/* H3 refuses a candidate with a chance of 1 - r / 2^255 = 0.0943, and all with one below 2^-129. */
enum { CANDIDATES = 38 };

/* The secrets of either operation. */
struct work {
    uint8_t sigma[BLOCK], key[BLOCK];
    sx_scalar t;
    point u;
    sx_gt shared;
};

static sx_status mask(uint8_t *block, const struct sx_bytes *pieces, size_t count)
{
    uint8_t pad[DIGEST];
    TRY(sx_digest(pad, pieces, count));
    for (size_t i = 0; i < BLOCK; i++)
        block[i] ^= pad[i];
    return SX_OK;
}

/* Turns sigma into V or back. H2 takes the coordinates of GT in the reverse of our order. */
SX_NOINLINE static sx_status mask_sigma(sx_context *ctx, struct work *w)
{
    const size_t width = sx_curve_field_bytes(sx_curve_of(ctx));
    uint8_t raw[COORDINATES * FIELD_BYTES];
    struct sx_bytes pieces[1 + COORDINATES] = {{SX_TEXT("IBE-H2")}};
    TRY(sx_gt_encode(ctx, raw, COORDINATES * width, SX_FORMAT_RAW, &w->shared, SX_SECRET));
    for (size_t i = 0; i < COORDINATES; i++)
        pieces[COORDINATES - i] = (struct sx_bytes){raw + i * width, width};
    return mask(w->sigma, pieces, 1 + COORDINATES);
}

/* Turns the key into W or back. */
static sx_status mask_key(struct work *w)
{
    return mask(w->key, (struct sx_bytes[]){{SX_TEXT("IBE-H4")}, {w->sigma, BLOCK}}, 2);
}

/* chosen = candidate, unless that is above `largest`. All are big-endian. */
static void choose(uint8_t *chosen, const uint8_t *candidate, const uint8_t *largest)
{
    uint32_t borrow = 0;
    for (size_t i = DIGEST; i-- > 0;) /* hidden, or Clang turns the borrow into a comparison */
        borrow = sx_opaque((uint32_t)largest[i] - candidate[i] - borrow) >> 31;
    const sx_mask fits = ~sx_mask_of_bit(borrow);
    for (size_t i = 0; i < DIGEST; i++)
        chosen[i] ^= (uint8_t)(fits & (chosen[i] ^ candidate[i]));
}

/* H3: the first candidate that is below r. Making them all, last first, hides which one that is. */
SX_NOINLINE static sx_status derive_t(const sx_context *ctx, struct work *w)
{
    uint8_t largest[DIGEST], seed[DIGEST], candidate[DIGEST], chosen[DIGEST];
    sx_scalar one;
    TRY(sx_scalar_reduce(ctx, &one, &(uint8_t){1}, 1));
    TRY(sx_scalar_reduce(ctx, &w->t, &(uint8_t){0}, 1));
    TRY(sx_scalar_sub(ctx, &w->t, &w->t, &one));
    TRY(sx_scalar_encode(ctx, largest, DIGEST, &w->t));

    const struct sx_bytes secrets[] = {{SX_TEXT("IBE-H3")}, {w->sigma, BLOCK}, {w->key, BLOCK}};
    TRY(sx_digest(seed, secrets, 3));
    memcpy(chosen, seed, DIGEST);
    for (uint8_t count[2] = {CANDIDATES}; count[0]; count[0]--) {
        TRY(sx_digest(candidate, (struct sx_bytes[]){{count, 2}, {seed, DIGEST}}, 2));
        candidate[0] >>= 1;
        choose(chosen, candidate, largest);
    }
    return sx_scalar_reduce(ctx, &w->t, chosen, DIGEST);
}

/* Sets t and U. */
static sx_status commit(sx_context *ctx, struct work *w, const sx_drand_chain *chain)
{
    TRY(derive_t(ctx, w));
    TRY(point_generator(ctx, &w->u, chain->key.point_.in_g2));
    return point_scale(ctx, &w->u, &w->t, SX_SECRET);
}

size_t sx_tlock_size(const sx_drand_chain *chain)
{
    if (!chain || !is_key(&chain->key) || chain->chained_ || (SX_WITH_KECCAK && chain->keccak_))
        return 0;
    return sx_bls_key_size(chain->key.point_.g1.curve_, chain->key.suite_) + 2 * BLOCK;
}

static sx_status admit(const sx_context *ctx, const sx_drand_chain *chain, size_t size)
{
    TRY(sx_check_context(ctx));
    if (!chain || !is_key(&chain->key))
        return SX_ERR_ARGUMENT;
    if (chain->key.point_.g1.curve_ != sx_curve_of(ctx))
        return SX_ERR_WRONG_CURVE;
    if (!sx_tlock_size(chain))
        return SX_ERR_SCHEME;
    return size == sx_tlock_size(chain) ? SX_OK : SX_ERR_LENGTH;
}

static sx_status hash_round(sx_context *ctx, point *out, const sx_drand_chain *chain,
                            uint64_t round)
{
    uint8_t bytes[SX_ROUND_BYTES], message[DIGEST];
    sx_round_encode(bytes, round);
    TRY(sx_digest(message, &(struct sx_bytes){bytes, sizeof bytes}, 1));
    return sx_bls_hash_claim(ctx, out, &(sx_bls_claim){&chain->key, message, sizeof message});
}

SX_NOINLINE static sx_status encrypt(sx_context *ctx, uint8_t *ciphertext, size_t size,
                                     const sx_drand_chain *chain, uint64_t round,
                                     const uint8_t *key, const sx_random *random)
{
    TRY(admit(ctx, chain, size));
    if (!round)
        return SX_ERR_BEACON;
    struct work w;
    point s = chain->key.point_, j;
    memcpy(w.key, key, BLOCK);
    TRY(sx_random_bytes(random, w.sigma, BLOCK));
    TRY(hash_round(ctx, &j, chain, round));
    TRY(commit(ctx, &w, chain));
    TRY(mask_key(&w));
    TRY(point_scale(ctx, s.in_g2 ? &j : &s, &w.t, SX_SECRET)); /* cheaper in G1 than in GT */
    const sx_pair pair = pair_of(&s, &j, lines_of(&chain->key), false);
    TRY(sx_pairing(ctx, &w.shared, &pair, 1, SX_SECRET));
    TRY(mask_sigma(ctx, &w));
    TRY(point_encode(ctx, ciphertext, size - 2 * BLOCK, &w.u));
    memcpy(ciphertext + size - 2 * BLOCK, w.sigma, BLOCK);
    memcpy(ciphertext + size - BLOCK, w.key, BLOCK);
    return SX_OK;
}

sx_status sx_tlock_encrypt(sx_context *ctx, uint8_t *ciphertext, size_t size,
                           const sx_drand_chain *chain, const uint64_t *round,
                           const uint8_t key[SX_TLOCK_KEY_BYTES], const sx_random *random)
{
    if (!ciphertext || !round || !key)
        return SX_ERR_ARGUMENT;
    return WIPED(encrypt(ctx, ciphertext, size, chain, *round, key, random));
}

/* Once the beacon is out, a ciphertext is as secret as the key in it. */
static sx_status read_u(sx_context *ctx, point *out, bool in_g2, const uint8_t *bytes, size_t size)
{
    out->in_g2 = in_g2;
    return in_g2 ? sx_g2_decode(ctx, &out->g2, SX_FORMAT_COMPRESSED, bytes, size, SX_SECRET)
                 : sx_g1_decode(ctx, &out->g1, SX_FORMAT_COMPRESSED, bytes, size, SX_SECRET);
}

SX_NOINLINE static sx_status decrypt(sx_context *ctx, uint8_t *key, const sx_drand_chain *chain,
                                     const sx_drand_field *signature, const uint8_t *ciphertext,
                                     size_t size)
{
    TRY(admit(ctx, chain, size));
    const bool in_g2 = chain->key.point_.in_g2;
    struct work w;
    point beacon, u;
    TRY(point_accept(ctx, &beacon, !in_g2, signature->bytes, signature->size));
    TRY(read_u(ctx, &u, in_g2, ciphertext, size - 2 * BLOCK));
    memcpy(w.sigma, ciphertext + size - 2 * BLOCK, BLOCK);
    memcpy(w.key, ciphertext + size - BLOCK, BLOCK);
    const sx_pair pair = pair_of(&u, &beacon, NULL, false);
    TRY(sx_pairing(ctx, &w.shared, &pair, 1, SX_SECRET));
    TRY(mask_sigma(ctx, &w));
    TRY(mask_key(&w));
    TRY(commit(ctx, &w, chain));
    if (!SX_DECLASSIFY(in_g2 ? sx_g2_equal(&w.u.g2, &u.g2) : sx_g1_equal(&w.u.g1, &u.g1)))
        return SX_ERR_DECRYPTION;
    memcpy(key, w.key, BLOCK);
    return SX_OK;
}

sx_status sx_tlock_decrypt(sx_context *ctx, uint8_t key[SX_TLOCK_KEY_BYTES],
                           const sx_drand_chain *chain, const sx_drand_beacon *beacon,
                           const uint8_t *ciphertext, size_t size)
{
    if (!key || !beacon || !ciphertext)
        return SX_ERR_ARGUMENT;
    return WIPED(decrypt(ctx, key, chain, &beacon->signature, ciphertext, size));
}

#endif
