/* What only a C caller can do: share memory between keys, keep a key in flash, or skip a start. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#include <string.h>
#include <sys/mman.h>

#include "example.h"
#include "groth16/door.h"
#include "sextic/bls.h"

enum { POINT_BYTES = 48, SUITE = SX_BLS_POP | SX_BLS_MIN_SIGNATURE };

static sx_context ctx;
static sx_bls_secret secrets[2];
static uint8_t signatures[2][POINT_BYTES], proofs[2][POINT_BYTES], total[POINT_BYTES];

static int make_signers(void)
{
    const sx_random random = {system_random, NULL};
    CHECK(sx_init(&ctx, &sx_bls12_381, NULL, 0));
    for (int i = 0; i < 2; i++) {
        CHECK(sx_bls_generate(&ctx, &secrets[i], SUITE, &random));
        CHECK(sx_bls_sign(&ctx, signatures[i], POINT_BYTES, &secrets[i], SX_TEXT("m")));
        CHECK(sx_bls_prove_possession(&ctx, proofs[i], POINT_BYTES, &secrets[i]));
    }
    CHECK(sx_bls_aggregate(&ctx, total, POINT_BYTES, SUITE, signatures[0], 2));
    return 0;
}

static int each_sum_gives(sx_status wanted, const sx_bls_key *keys)
{
    const sx_bls_claim claims[] = {{&keys[0], SX_TEXT("m")}, {&keys[1], SX_TEXT("m")}};
    sx_bls_key sum;
    EXPECT(wanted, sx_bls_key_aggregate(&ctx, &sum, keys, 2));
    EXPECT(wanted, sx_bls_fast_aggregate_verify(&ctx, keys, 2, SX_TEXT("m"), total, POINT_BYTES));
    EXPECT(wanted, sx_bls_aggregate_verify(&ctx, claims, 2, total, POINT_BYTES));
    return 0;
}

static int unproven_keys(void)
{
    int failed = make_signers();
    for (int i = 0; i < 2; i++) {
        sx_bls_key keys[] = {secrets[0].key, secrets[1].key};
        CHECK(sx_bls_verify_possession(&ctx, &keys[i], proofs[i], POINT_BYTES));
        EXPECT(SX_ERR_SIGNATURE, sx_bls_key_admit(&ctx, &keys[!i], proofs[i], POINT_BYTES));
        failed |= each_sum_gives(SX_ERR_UNPROVEN_KEY, keys);
        CHECK(sx_bls_key_assume_proven(&keys[!i]));
        failed |= each_sum_gives(SX_OK, keys);

        uint8_t bytes[2 * POINT_BYTES];
        CHECK(sx_bls_key_encode(&ctx, bytes, sizeof bytes, &keys[i]));
        CHECK(sx_bls_key_decode(&ctx, &keys[i], SUITE, bytes, sizeof bytes));
        failed |= each_sum_gives(SX_ERR_UNPROVEN_KEY, keys);
    }
    return failed;
}

static int key_in_flash(void)
{
    void *page = mmap(NULL, sizeof(sx_bls_key), PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (make_signers() || page == MAP_FAILED)
        return 1;
    const sx_bls_key *key = (sx_bls_key *)memcpy(page, &secrets[0].key, sizeof *key);
    if (mprotect(page, sizeof *key, PROT_READ))
        return 1;
    CHECK(sx_bls_verify_possession(&ctx, key, proofs[0], POINT_BYTES));
    return 0;
}

static int shared_bls_lines(void)
{
    static sx_bls_lines lines;
    const sx_random random = {system_random, NULL};
    const int failed = make_signers();
    const sx_bls_claim first = {&secrets[0].key, SX_TEXT("m")};
    for (int i = 0; i < 2; i++)
        CHECK(sx_bls_key_prepare(&ctx, &secrets[i].key, &lines));
    for (int i = 0; i < 2; i++) {
        const sx_status wanted = i ? SX_ERR_SIGNATURE : SX_OK;
        CHECK(sx_bls_verify(&ctx, &secrets[i].key, SX_TEXT("m"), signatures[i], POINT_BYTES));
        EXPECT(wanted, sx_bls_verify(&ctx, first.key, SX_TEXT("m"), signatures[i], POINT_BYTES));
        EXPECT(wanted, sx_bls_aggregate_verify(&ctx, &first, 1, signatures[i], POINT_BYTES));
        EXPECT(wanted, sx_bls_batch_verify(&ctx, &first, 1, signatures[i], POINT_BYTES, &random));
    }
    return failed;
}

static sx_status verify_door(const sx_groth16_key *key)
{
    sx_scalar inputs[DOOR_INPUT_COUNT];
    for (size_t i = 0; i < DOOR_INPUT_COUNT; i++)
        sx_scalar_decode(&ctx, &inputs[i], door_inputs + 32 * i, 32);
    return sx_groth16_verify_vartime(&ctx, key, inputs, DOOR_INPUT_COUNT, DOOR_FORMAT, door_proof,
                                     sizeof door_proof, NULL);
}

/* The other key has the door's gamma and delta swapped, and its last base replaced. */
static int shared_groth16_memory(void)
{
    enum { G1 = 64, G2 = 128, GAMMA = G1 + G2, DELTA = GAMMA + G2 };
    static sx_g1 bases[2][DOOR_INPUT_COUNT];
    static sx_g2_lines lines[2];
    static sx_groth16_key door, other;
    uint8_t bytes[sizeof door_key];
    memcpy(bytes, door_key, sizeof bytes);
    memcpy(bytes + GAMMA, door_key + DELTA, G2);
    memcpy(bytes + DELTA, door_key + GAMMA, G2);
    memcpy(bytes + sizeof bytes - G1, door_key, G1);

    CHECK(sx_init(&ctx, &DOOR_CURVE, NULL, 0));
    door.input_count = other.input_count = DOOR_INPUT_COUNT;
    door.lines = other.lines = lines;
    door.bases = bases[0], other.bases = bases[1];
    CHECK(sx_groth16_key_load(&ctx, &door, DOOR_FORMAT, door_key, sizeof door_key));
    CHECK(sx_groth16_key_load(&ctx, &other, DOOR_FORMAT, bytes, sizeof bytes));
    CHECK(verify_door(&door));
    other.bases = door.bases;
    CHECK(sx_groth16_key_load(&ctx, &other, DOOR_FORMAT, bytes, sizeof bytes));
    EXPECT(SX_ERR_MISMATCH, verify_door(&door));
    return 0;
}

static int unstarted_hashes(void)
{
    static sx_sha256 sha;
    static sx_hash hashes[3];
    uint8_t digest[SX_SHA256_BYTES];
    sx_scalar k;
    sx_g1 point;
    CHECK(sx_init(&ctx, &sx_bls12_381, NULL, 0));
    sx_sha256_update(&sha, SX_TEXT("abc"));
    EXPECT(SX_ERR_ARGUMENT, sx_sha256_finish(&sha, digest));
    EXPECT(SX_ERR_ARGUMENT, sx_hash_to_bytes(digest, sizeof digest, &hashes[0], SX_TEXT("T")));
    EXPECT(SX_ERR_ARGUMENT, sx_hash_to_scalar(&ctx, &k, &hashes[1], SX_TEXT("T")));
    EXPECT(SX_ERR_ARGUMENT, sx_hash_to_g1(&ctx, &point, &hashes[2], SX_TEXT("T"), SX_PUBLIC));
    return 0;
}

#define RUN_IF_NAMED(name)                                                                         \
    if (count == 2 && !strcmp(words[1], #name))                                                    \
    return name()

int main(int count, char **words)
{
    RUN_IF_NAMED(unproven_keys);
    RUN_IF_NAMED(key_in_flash);
    RUN_IF_NAMED(shared_bls_lines);
    RUN_IF_NAMED(shared_groth16_memory);
    RUN_IF_NAMED(unstarted_hashes);
    return 2;
}
