/* BBS keys, signatures and proofs. The first byte picks one, and the second has a proof's indexes.
 */
#include "sextic/bbs.h"
#include "fuzz.h"

enum { KEY, SECRET, SIGNATURE, PROOF, KINDS };
enum { COUNT = 3, INDEXES = 0x20 }; /* 0 and 2, in four bits each */

static const sx_bbs_message messages[COUNT] = {{SX_TEXT("one")}, {SX_TEXT("two")}, {NULL, 0}};
static const sx_bbs_content content = {SX_TEXT("header"), messages, COUNT};
static sx_bbs_key key;
static uint8_t encoded[SX_BBS_KEY_BYTES], signature[SX_BBS_SIGNATURE_BYTES];
static uint8_t proof[SX_BBS_PROOF_BYTES(1)];

#define WHOLE(array) ((struct bytes){array, sizeof array})

static void start(void)
{
    static sx_bbs_tables tables;
    sx_bbs_secret secret;
    sx_bbs_credential credential;
    const sx_bbs_presentation shown = {SX_TEXT("nonce"), (size_t[]){0, 2}, 2};
    MUST(sx_bbs_generate(ctx, &secret, repeatable_random()));
    key = secret.key;
    MUST(sx_bbs_key_prepare(ctx, &key, &tables, content.header, content.header_size, COUNT));
    MUST(sx_bbs_key_encode(ctx, encoded, sizeof encoded, &key));
    MUST(sx_bbs_sign(ctx, signature, sizeof signature, &secret, &content));
    MUST(sx_bbs_credential_load(ctx, &credential, &key, &content, signature, sizeof signature));
    MUST(sx_bbs_prove(ctx, proof, sizeof proof, &credential, messages, COUNT, &shown,
                      repeatable_random()));
    uint8_t stored[SX_BBS_SECRET_BYTES];
    MUST(sx_bbs_secret_encode(ctx, stored, sizeof stored, &secret));
    seed(KEY, 0, WHOLE(encoded));
    seed(SECRET, 0, WHOLE(stored));
    seed(SIGNATURE, 0, WHOLE(signature));
    seed(PROOF, INDEXES, WHOLE(proof));
}

static bool run_key(struct bytes in)
{
    sx_bbs_key read;
    uint8_t again[SX_BBS_KEY_BYTES];
    if (!MAKES(read, sx_bbs_key_decode(ctx, &read, in.data, in.size)))
        return false;
    MUST(sx_bbs_key_encode(ctx, again, sizeof again, &read));
    REQUIRE(same(in, WHOLE(again)));
    return true;
}

static bool run_secret(struct bytes in)
{
    sx_bbs_secret read;
    uint8_t again[SX_BBS_SECRET_BYTES], public_half[SX_BBS_KEY_BYTES];
    if (!MAKES(read, sx_bbs_secret_decode(ctx, &read, in.data, in.size)))
        return false;
    MUST(sx_bbs_secret_encode(ctx, again, sizeof again, &read));
    MUST(sx_bbs_key_encode(ctx, public_half, sizeof public_half, &read.key));
    REQUIRE(same(in, WHOLE(again)) && run_key(WHOLE(public_half)));
    return true;
}

static bool run_signature(struct bytes in)
{
    sx_bbs_credential held;
    const bool valid = sx_bbs_verify_vartime(ctx, &key, &content, in.data, in.size) == SX_OK;
    REQUIRE(valid == same(in, WHOLE(signature)));
    REQUIRE(valid ==
            MAKES(held, sx_bbs_credential_load(ctx, &held, &key, &content, in.data, in.size)));
    return valid;
}

static bool run_proof(uint8_t indexes, struct bytes in)
{
    const sx_bbs_message disclosed[] = {messages[0], messages[2]};
    const sx_bbs_content claim = {content.header, content.header_size, disclosed, 2};
    const sx_bbs_presentation shown = {SX_TEXT("nonce"), (size_t[]){indexes & 15, indexes >> 4}, 2};
    const bool valid =
        sx_bbs_verify_proof_vartime(ctx, &key, &claim, &shown, in.data, in.size) == SX_OK;
    REQUIRE(valid == (indexes == INDEXES && same(in, WHOLE(proof))));
    return valid;
}

static bool run(struct bytes in)
{
    const unsigned kind = take(&in) % KINDS;
    const uint8_t indexes = take(&in);
    if (kind == KEY)
        return run_key(in);
    if (kind == SECRET)
        return run_secret(in);
    return kind == PROOF ? run_proof(indexes, in) : run_signature(in);
}

const struct target bbs_target = {"bbs", start, run};
