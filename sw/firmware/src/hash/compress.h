/* Whether SHA-256's compression function is the one in assembly, which reads this too. */
#ifndef SX_HASH_COMPRESS_H
#define SX_HASH_COMPRESS_H

#include "sextic/options.h"

#if SX_WITH_HASH && !SX_SHA256_PSA && !SX_SMALL && !SX_PORTABLE && defined(__thumb2__) &&          \
    defined(__ARM_FEATURE_UNALIGNED) && !defined(__ARM_BIG_ENDIAN)
#define SX_SHA256_THUMB2 1
#else
#define SX_SHA256_THUMB2 0
#endif

#if SX_SHA256_THUMB2 && !defined(__ASSEMBLER__)
#include "math/stack.h"

sx_floor sx_sha256_compress_(uint32_t *state, const uint8_t *block, const uint32_t *constants);
#endif

#endif
