/* SHA-256 by FIPS 180-4. */
#include "sextic/sha256.h"

#if SX_WITH_HASH && !SX_SHA256_PSA

#include <string.h>

#include "burn.h"
#include "hash/compress.h"
#include "sextic/wipe.h"

enum { BLOCK = SX_SHA256_BLOCK_BYTES };

/* The first 32 bits after the point of the square roots and cube roots of the first primes. */
static const uint32_t square_roots[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};
static const uint32_t cube_roots[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

#if SX_SHA256_THUMB2

static void compress(uint32_t *state, const uint8_t *block, sx_floor *mark)
{
    sx_lower(mark, sx_sha256_compress_(state, block, cube_roots));
}

#else

SX_INLINE uint32_t rotate(uint32_t x, unsigned n)
{
    return x >> n | x << (32 - n);
}

/*
 * One round. The variables stay where they are in v, and their names turn. The rotations are
 * nested, since an ARM instruction has one for free.
 */
SX_INLINE void mix(uint32_t *v, unsigned turn, uint32_t input)
{
    const uint32_t a = v[-turn % 8], b = v[(1 - turn) % 8], c = v[(2 - turn) % 8];
    const uint32_t e = v[(4 - turn) % 8], f = v[(5 - turn) % 8], g = v[(6 - turn) % 8];
    uint32_t *const d = &v[(3 - turn) % 8], *const h = &v[(7 - turn) % 8];
    *h += input + (g ^ (e & (f ^ g))) + rotate(e ^ rotate(e ^ rotate(e, 14), 5), 6);
    *d += *h;
    *h += (b ^ ((a ^ b) & (b ^ c))) + rotate(a ^ rotate(a ^ rotate(a, 9), 11), 2);
}

SX_INLINE void expand_block(uint32_t *w, const uint8_t *block)
{
    for (unsigned t = 0; t < 16; t++, block += 4)
        w[t] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 |
               block[3];
    _Pragma("GCC unroll 4") for (unsigned t = 16; t < 64; t++)
    {
        const uint32_t x = w[t - 15], y = w[t - 2];
        w[t] = w[t - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ x >> 3) + w[t - 7] +
               (rotate(y, 17) ^ rotate(y, 19) ^ y >> 10);
    }
}

static void compress(uint32_t *state, const uint8_t *block, sx_floor *mark)
{
    uint32_t w[64];
    expand_block(w, block);
    uint32_t v[8] = {state[0], state[1], state[2], state[3],
                     state[4], state[5], state[6], state[7]};
    for (unsigned t = 0; t < 64; t += 8) {
        _Pragma("GCC unroll 8") for (unsigned turn = 0; turn < 8; turn++)
            mix(v, turn, cube_roots[t + turn] + w[t + turn]);
    }
    _Pragma("GCC unroll 8") for (unsigned i = 0; i < 8; i++) state[i] += v[i];
    sx_reach(mark);
}

#endif

void sx_sha256_start(sx_sha256 *sha)
{
    if (!sha)
        return;
    memcpy(sha->state_, square_roots, sizeof square_roots);
    sha->size_ = 0;
    sha->status_ = SX_OK;
    sha->started_ = true;
}

SX_NOINLINE static sx_status absorb(sx_sha256 *sha, const uint8_t *next, size_t size,
                                    sx_floor *mark)
{
    sx_reach(mark);
    while (size) {
        const size_t held = sha->size_ % BLOCK, taken = size < BLOCK - held ? size : BLOCK - held;
        if (taken < BLOCK)
            memcpy(sha->block_ + held, next, taken);
        if (held + taken == BLOCK)
            compress(sha->state_, held ? sha->block_ : next, mark);
        sha->size_ += taken;
        next += taken;
        size -= taken;
    }
    return SX_OK;
}

void sx_sha256_update(sx_sha256 *sha, const void *bytes, size_t size)
{
    if (sha && size && !bytes)
        sha->status_ = SX_ERR_ARGUMENT;
    if (!sha || !sha->started_ || sha->status_ != SX_OK)
        return;
    SX_WIPED_ALONE(absorb(sha, bytes, size, mark));
}

/* A one bit, zeros, and the length in bits, to the end of a block. */
static void pad(sx_sha256 *sha, sx_floor *mark)
{
    size_t held = sha->size_ % BLOCK;
    sha->block_[held++] = 0x80;
    memset(sha->block_ + held, 0, BLOCK - held);
    if (held > BLOCK - 8) {
        compress(sha->state_, sha->block_, mark);
        memset(sha->block_, 0, BLOCK);
    }
    uint64_t bits = 8 * sha->size_;
    for (unsigned i = 1; i <= 8; i++, bits >>= 8)
        sha->block_[BLOCK - i] = (uint8_t)bits;
    compress(sha->state_, sha->block_, mark);
}

SX_NOINLINE static sx_status finish(sx_sha256 *sha, uint8_t *digest, sx_floor *mark)
{
    const sx_status status = sha->started_ ? sha->status_ : SX_ERR_ARGUMENT;
    if (digest && status == SX_OK) {
        pad(sha, mark);
        for (unsigned i = 0; i < SX_SHA256_BYTES; i++)
            digest[i] = (uint8_t)(sha->state_[i / 4] >> (24 - i % 4 * 8));
    }
    sx_wipe(sha, sizeof *sha);
    return status;
}

sx_status sx_sha256_finish(sx_sha256 *sha, uint8_t *digest)
{
    return sha ? SX_WIPED_ALONE(finish(sha, digest, mark)) : SX_ERR_ARGUMENT;
}

#endif
