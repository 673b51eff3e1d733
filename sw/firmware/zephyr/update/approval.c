#include "approval.h"

#include <string.h>

#include <sextic/bls.h>
#include <sextic/zephyr.h>
#include <zephyr/sys/byteorder.h>
#include <zephyr/sys/util.h>

static const struct {
    const char *key, *proof;
} signers[] = {
#include "signers.inc"
};

BUILD_ASSERT(ARRAY_SIZE(signers) <= 32, "an approval has 32 bits for the signers");
BUILD_ASSERT(CONFIG_UPDATE_THRESHOLD <= ARRAY_SIZE(signers), "there are too few signers");

static sx_context ctx;

/* Without the proof, one signer could choose a key that cancels those of the others. */
static sx_status load_signer(sx_bls_key *key, size_t n)
{
    uint8_t bytes[SX_BLS_MAX_BYTES];
    size_t size = hex2bin(signers[n].key, strlen(signers[n].key), bytes, sizeof bytes);
    const sx_status status = sx_bls_key_decode(&ctx, key, SX_BLS_POP, bytes, size);
    if (status != SX_OK)
        return status;
    size = hex2bin(signers[n].proof, strlen(signers[n].proof), bytes, sizeof bytes);
    return sx_bls_verify_possession(&ctx, key, bytes, size);
}

/* The key under which the aggregate of those signers verifies. */
static const char *joint_key(sx_bls_key *out, uint32_t chosen)
{
    static sx_bls_key keys[ARRAY_SIZE(signers)];
    size_t count = 0;
    for (size_t n = 0; n < ARRAY_SIZE(signers); n++) {
        if (!(chosen & BIT(n)))
            continue;
        if (load_signer(&keys[count], n) != SX_OK)
            return "a signer's key or proof of possession is not valid";
        /* A key has one encoding, and the table is in lower case. */
        for (size_t earlier = 0; earlier < n; earlier++) {
            if (strcmp(signers[earlier].key, signers[n].key) == 0)
                return "a signer is listed twice";
        }
        count++;
    }
    const sx_status status = sx_bls_key_aggregate(&ctx, out, keys, count);
    return status == SX_OK ? NULL : sx_status_text(status);
}

/* The image is never in RAM as a whole. */
static const char *verify(const sx_bls_key *key, const struct approval *approval,
                          const struct flash_area *slot, size_t offset, size_t size)
{
    static sx_bls_stream stream;
    static uint8_t piece[256];
    sx_status status = sx_bls_stream_start(&ctx, &stream, key);
    if (status != SX_OK)
        return sx_status_text(status);
    for (size_t done = 0; done < size; done += sizeof piece) {
        const size_t now = MIN(sizeof piece, size - done);
        if (flash_area_read(slot, offset + done, piece, now) != 0) {
            sx_hash_abandon(&stream.hash);
            return "the flash cannot be read";
        }
        sx_hash_update(&stream.hash, piece, now);
    }
    status = sx_bls_stream_verify(&ctx, &stream, approval->signature, sizeof approval->signature);
    return status == SX_OK ? NULL : sx_status_text(status);
}

const char *approval_check(const struct approval *approval, const struct flash_area *slot,
                           size_t offset)
{
    static sx_bls_key key;
    const uint32_t size = sys_get_be32(approval->image_size);
    const uint32_t chosen = sys_get_be32(approval->signers);
    if (size == 0 || size == UINT32_MAX) /* erased flash */
        return "there is no approval";
    if (size > slot->fa_size - offset)
        return "the image is larger than its partition";
    if ((uint64_t)chosen >> ARRAY_SIZE(signers))
        return "the approval names an unknown signer";
    if (POPCOUNT(chosen) < CONFIG_UPDATE_THRESHOLD)
        return "too few have signed";

    const sx_status status = sx_zephyr_init(&ctx, &sx_bls12_381, 0);
    if (status != SX_OK)
        return sx_status_text(status);
    const char *refusal = joint_key(&key, chosen);
    return refusal ? refusal : verify(&key, approval, slot, offset, size);
}
