/*
 * Hashing to bytes, scalars, G1 and G2 by RFC 9380, with expand_message_xmd over SHA-256.
 *
 * Start an sx_hash, feed it the message in any pieces, and pass it to one function that takes it.
 * That function finishes and wipes it, even if it fails. Give each use of a hash a tag of its own.
 */
#ifndef SEXTIC_HASH_H
#define SEXTIC_HASH_H

#include "sextic/encoding.h"
#include "sextic/sha256.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A string literal as two arguments: its bytes, and their number without the final zero. */
#define SX_TEXT(literal) ("" literal), (sizeof(literal) - 1)

enum { SX_HASH_MAX_BYTES = 255 * SX_SHA256_BYTES };

typedef struct {
    sx_sha256 sha_;
} sx_hash;

/** @secrecy public */
void sx_hash_start(sx_hash *message);

/** Finishing reports any failure. @secrecy any */
void sx_hash_update(sx_hash *message, const void *bytes, size_t size);

/** Finishes a message that is no longer wanted. @secrecy any */
void sx_hash_abandon(sx_hash *message);

/**
 * expand_message_xmd.
 *
 * @retval SX_ERR_LENGTH `size` is above SX_HASH_MAX_BYTES.
 * @retval SX_ERR_TAG the tag is empty.
 * @retval SX_ERR_HASH the platform's SHA-256 failed, and `out` may have been zeroed.
 * @secrecy any
 */
sx_status sx_hash_to_bytes(uint8_t *out, size_t size, sx_hash *message, const void *tag,
                           size_t tag_size);

/**
 * hash_to_field, for one integer modulo r.
 *
 * @retval SX_ERR_TAG, SX_ERR_HASH as for sx_hash_to_bytes().
 * @secrecy any
 */
sx_status sx_hash_to_scalar(const sx_context *ctx, sx_scalar *out, sx_hash *message,
                            const void *tag, size_t tag_size);

/**
 * hash_to_curve, a random oracle: by SSWU on bls12_381, and by SVDW on the other curves.
 *
 * @retval SX_ERR_TAG, SX_ERR_HASH as for sx_hash_to_bytes().
 */
sx_status sx_hash_to_g1(sx_context *ctx, sx_g1 *out, sx_hash *message, const void *tag,
                        size_t tag_size, sx_secrecy secrecy);
sx_status sx_hash_to_g2(sx_context *ctx, sx_g2 *out, sx_hash *message, const void *tag,
                        size_t tag_size, sx_secrecy secrecy);

/**
 * encode_to_curve: quicker, but not uniform. Use it only where a protocol asks for it.
 *
 * @return what sx_hash_to_g1() does.
 */
sx_status sx_hash_to_g1_nonuniform(sx_context *ctx, sx_g1 *out, sx_hash *message, const void *tag,
                                   size_t tag_size, sx_secrecy secrecy);
sx_status sx_hash_to_g2_nonuniform(sx_context *ctx, sx_g2 *out, sx_hash *message, const void *tag,
                                   size_t tag_size, sx_secrecy secrecy);

/**
 * The ID of the suite of sx_hash_to_g1() or sx_hash_to_g2(), with which a tag should end. Every
 * suite has k = 128, and SVDW takes the first Z of 1, -1, 2, ... that the RFC allows. Cofactors are
 * cleared as by sx_e1_clear_cofactor() and sx_e2_clear_cofactor().
 *
 * @return NULL for a null pointer.
 * @secrecy public
 */
const char *sx_hash_g1_suite(const sx_curve *curve);
const char *sx_hash_g2_suite(const sx_curve *curve);

/**
 * Maps one element of Fp, or of the twist's field, to the curve and clears the cofactor, as
 * EIP-2537 does. This is not a hash. The format is SX_FORMAT_RAW or SX_FORMAT_EIP2537, and the size
 * half of a point's.
 *
 * @retval SX_ERR_FORMAT, SX_ERR_LENGTH, SX_ERR_PADDING, SX_ERR_RANGE
 */
sx_status sx_map_to_g1(sx_context *ctx, sx_g1 *out, sx_format format, const uint8_t *bytes,
                       size_t size, sx_secrecy secrecy);
sx_status sx_map_to_g2(sx_context *ctx, sx_g2 *out, sx_format format, const uint8_t *bytes,
                       size_t size, sx_secrecy secrecy);

/* Private. The rest of sx_hash_to_g1(), for a public message that another hash has expanded. */
sx_status sx_expanded_to_g1_(sx_context *ctx, sx_g1 *out, const uint8_t *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
