/* expand_message_xmd, by section 5.3 of RFC 9380. */
#include "sextic/hash.h"

#if SX_WITH_HASH

#include <string.h>

#include "burn.h"
#include "sextic/wipe.h"
#include "try.h"

enum { DIGEST = SX_SHA256_BYTES, MAX_TAG = 255 };

/* A message starts with a block of zeros. */
void sx_hash_start(sx_hash *message)
{
    if (!message)
        return;
    sx_sha256_start(&message->sha_);
#if SX_SHA256_PSA
    static const uint8_t z_pad[SX_SHA256_BLOCK_BYTES] = {0};
    sx_hash_update(message, z_pad, sizeof z_pad);
#else
    static const uint32_t state_after_it[8] = {0xda5698be, 0x17b9b469, 0x62335799, 0x779fbeca,
                                               0x8ce5d491, 0xc0d26243, 0xbafef9ea, 0x1837a9d8};
    memcpy(message->sha_.state_, state_after_it, sizeof state_after_it);
    message->sha_.size_ = SX_SHA256_BLOCK_BYTES;
#endif
}

void sx_hash_update(sx_hash *message, const void *bytes, size_t size)
{
    if (message)
        sx_sha256_update(&message->sha_, bytes, size);
}

void sx_hash_abandon(sx_hash *message)
{
    if (message)
        sx_sha256_finish(&message->sha_, NULL);
}

/* Each b_i is a hash that ends in i, the tag and the tag's length. All but b_0 are just `block`. */
static sx_status expand(uint8_t *out, size_t size, sx_sha256 *sha, const void *tag,
                        uint8_t tag_size, sx_floor *mark)
{
    uint8_t first[DIGEST] = {0}, block[DIGEST + 1 + tag_size + 1];
    uint8_t *const b = block, *const i = block + DIGEST;
    sx_reach(mark);
    i[-2] = (uint8_t)(size >> 8);
    i[-1] = (uint8_t)size;
    *i = 0;
    memcpy(i + 1, tag, tag_size);
    i[1 + tag_size] = tag_size;
    sx_sha256_update(sha, i - 2, sizeof block - (DIGEST - 2));
    sx_status status = sx_sha256_finish(sha, first);
    memset(b, 0, DIGEST);
    for (size_t done = 0; done < size && status == SX_OK; done += DIGEST) {
        for (unsigned j = 0; j < DIGEST; j++)
            b[j] ^= first[j];
        ++*i;
        sx_sha256_start(sha);
        sx_sha256_update(sha, block, sizeof block);
        status = sx_sha256_finish(sha, b);
        memcpy(out + done, b, size - done < DIGEST ? size - done : DIGEST);
    }
    if (status == SX_ERR_HASH)
        sx_wipe(out, size);
    return status;
}

SX_NOINLINE static sx_status check_and_expand(uint8_t *out, size_t size, sx_hash *message,
                                              const void *tag, size_t tag_size, sx_floor *mark)
{
    if (!out || !message || (tag_size && !tag))
        return SX_ERR_ARGUMENT;
    if (!tag_size)
        return SX_ERR_TAG;
    if (size > SX_HASH_MAX_BYTES)
        return SX_ERR_LENGTH;
    if (tag_size <= MAX_TAG)
        return expand(out, size, &message->sha_, tag, (uint8_t)tag_size, mark);

    sx_sha256 sha;
    uint8_t short_tag[DIGEST];
    sx_sha256_start(&sha);
    sx_sha256_update(&sha, SX_TEXT("H2C-OVERSIZE-DST-"));
    sx_sha256_update(&sha, tag, tag_size);
    TRY(sx_sha256_finish(&sha, short_tag));
    return expand(out, size, &message->sha_, short_tag, DIGEST, mark);
}

sx_status sx_hash_to_bytes(uint8_t *out, size_t size, sx_hash *message, const void *tag,
                           size_t tag_size)
{
    const sx_status status =
        SX_WIPED_ALONE(check_and_expand(out, size, message, tag, tag_size, mark));
    sx_hash_abandon(message);
    return status;
}

#endif
