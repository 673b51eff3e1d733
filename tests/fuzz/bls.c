/* BLS keys and signatures. An input is a use, a suite and the bytes. */
#include "sextic/bls.h"
#include "fuzz.h"
#include "sextic/threshold.h"

enum use { KEY, SECRET, SIGNATURE, POSSESSION, AGGREGATE, PARTIAL, USES };
enum { SUITES = 8 };

#define MESSAGE "a message", 9

static struct signer {
    sx_bls_secret secret;
    uint8_t signature[SX_BLS_MAX_BYTES], proof[SX_BLS_MAX_BYTES];
    bool proves;
} signers[SUITES];

static void start(void)
{
    for (unsigned suite = 0; suite < SUITES; suite++) {
        struct signer *s = &signers[suite];
        const size_t size = sx_bls_signature_size(curve, suite);
        if (!size)
            continue;
        MUST(sx_bls_generate(ctx, &s->secret, suite, repeatable_random()));
        MUST(sx_bls_sign(ctx, s->signature, size, &s->secret, MESSAGE));
        s->proves = sx_bls_prove_possession(ctx, s->proof, size, &s->secret) == SX_OK;
        if (!s->proves)
            continue; /* the other schemes are a bit of the suite away */

        uint8_t key[sx_bls_key_size(curve, suite)], secret[sx_curve_scalar_bytes(curve)];
        uint8_t both[2 * size];
        MUST(sx_bls_key_encode(ctx, key, sizeof key, &s->secret.key));
        MUST(sx_bls_secret_encode(ctx, secret, sizeof secret, &s->secret));
        memcpy(both, s->signature, size);
        memcpy(both + size, s->proof, size);
        seed(KEY, suite, (struct bytes){key, sizeof key});
        seed(SECRET, suite, (struct bytes){secret, sizeof secret});
        seed(SIGNATURE, suite, (struct bytes){s->signature, size});
        seed(POSSESSION, suite, (struct bytes){s->proof, size});
        seed(AGGREGATE, suite, (struct bytes){both, sizeof both});
        seed(PARTIAL, suite, (struct bytes){s->signature, size});
    }
}

/* Whether this encodes a point other than the identity, of the group that has points this long. */
static bool is_finite_point(struct bytes in)
{
    sx_g1 p;
    sx_g2 q;
    if (sx_g1_decode(ctx, &p, SX_FORMAT_COMPRESSED, in.data, in.size, SX_PUBLIC) == SX_OK)
        return !sx_g1_is_identity(&p);
    return sx_g2_decode(ctx, &q, SX_FORMAT_COMPRESSED, in.data, in.size, SX_PUBLIC) == SX_OK &&
           !sx_g2_is_identity(&q);
}

static bool decode_key(unsigned suite, struct bytes in)
{
    sx_bls_key key;
    if (!MAKES(key, sx_bls_key_decode(ctx, &key, suite, in.data, in.size)))
        return false;
    uint8_t again[sx_bls_key_size(curve, suite)];
    MUST(sx_bls_key_encode(ctx, again, sizeof again, &key));
    REQUIRE(same(in, (struct bytes){again, sizeof again}) && is_finite_point(in));
    return true;
}

static bool decode_secret(unsigned suite, struct bytes in)
{
    sx_bls_secret secret;
    if (!MAKES(secret, sx_bls_secret_decode(ctx, &secret, suite, in.data, in.size)))
        return false;
    uint8_t again[sx_curve_scalar_bytes(curve)], key[sx_bls_key_size(curve, suite)];
    MUST(sx_bls_secret_encode(ctx, again, sizeof again, &secret));
    MUST(sx_bls_key_encode(ctx, key, sizeof key, &secret.key));
    REQUIRE(same(in, (struct bytes){again, sizeof again}));
    REQUIRE(is_finite_point((struct bytes){key, sizeof key}));
    return true;
}

static bool decode_partial(unsigned suite, struct bytes in)
{
    sx_threshold_partial partial;
    const bool taken =
        MAKES(partial, sx_threshold_partial_decode(ctx, &partial, suite, 1, in.data, in.size));
    REQUIRE(taken == (in.size == sx_bls_signature_size(curve, suite) && is_finite_point(in)));
    return taken;
}

/* An aggregate is made of valid points alone. */
static bool aggregate(unsigned suite, struct bytes in, size_t size)
{
    uint8_t sum[size];
    const size_t count = in.size / size;
    if (!WRITES(sum, size, sx_bls_aggregate(ctx, sum, size, suite, in.data, count)))
        return false;
    REQUIRE(count > 1 || same((struct bytes){sum, size}, (struct bytes){in.data, size}));
    for (const uint8_t *part = in.data; part < in.data + count * size; part += size) {
        sx_g1 p;
        sx_g2 q;
        REQUIRE(sx_g1_decode(ctx, &p, SX_FORMAT_COMPRESSED, part, size, SX_PUBLIC) == SX_OK ||
                sx_g2_decode(ctx, &q, SX_FORMAT_COMPRESSED, part, size, SX_PUBLIC) == SX_OK);
    }
    return true;
}

/* A key has one signature of a message, and one proof. */
static bool run(struct bytes in)
{
    const enum use use = take(&in) % USES;
    const unsigned suite = take(&in) % SUITES;
    const size_t size = sx_bls_signature_size(curve, suite);
    const struct signer *s = &signers[suite];
    if (use == KEY || use == SECRET)
        return (use == KEY ? decode_key : decode_secret)(suite, in);
    if (!size)
        return false;
    if (use == PARTIAL)
        return decode_partial(suite, in);
    if (use == AGGREGATE)
        return aggregate(suite, in, size);

    const bool proof = use == POSSESSION;
    const sx_status status = proof ? sx_bls_verify_possession(ctx, &s->secret.key, in.data, in.size)
                                   : sx_bls_verify(ctx, &s->secret.key, MESSAGE, in.data, in.size);
    const bool genuine = proof ? s->proves && same(in, (struct bytes){s->proof, size})
                               : same(in, (struct bytes){s->signature, size});
    REQUIRE((status == SX_OK) == genuine);
    return genuine;
}

const struct target bls_target = {"bls", start, run};
