/*
 * BLS signatures, by draft-irtf-cfrg-bls-signature-06. Keys and signatures are compressed points.
 *
 * A verifier returns SX_OK for a valid signature and nothing else.
 */
#ifndef SEXTIC_BLS_H
#define SEXTIC_BLS_H

#include "sextic/hash.h"
#include "sextic/pairing.h"
#include "sextic/random.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A suite is one scheme, perhaps ORed with SX_BLS_MIN_SIGNATURE. SX_BLS_POP is Ethereum's. */
enum {
    SX_BLS_BASIC = 1,     /**< an aggregate's messages must differ */
    SX_BLS_AUGMENTED = 2, /**< the signer's key is hashed with the message */
    SX_BLS_POP = 3,       /**< keys are added up only once their possession is proven */
    /** Signatures in G1 and keys in G2, instead of the reverse. */
    SX_BLS_MIN_SIGNATURE = 4,
};

/** Room for any key or signature of this build. */
enum { SX_BLS_MAX_BYTES = 2 * SX_MAX_G2_WORDS + 2 };

/**
 * @return 48 and 96 on bls12_381, or the reverse. 0 for an unknown suite.
 * @secrecy public
 */
size_t sx_bls_key_size(const sx_curve *curve, unsigned suite);
size_t sx_bls_signature_size(const sx_curve *curve, unsigned suite);

/* ---- Keys ---- */

struct sx_bls_point_ {
    bool in_g2;
    union {
        sx_g1 g1;
        sx_g2 g2;
    };
};

typedef struct {
    sx_g2_lines key_, generator_;
} sx_bls_lines;

/** A public key that has been checked, and its suite. Keep it to verify again. */
typedef struct {
    uint8_t suite_;
    bool proven_;
    uint16_t tag_size_;
    struct sx_bls_point_ point_;
    const sx_bls_lines *lines_;
    const void *tag_; /* NULL for the draft's */
} sx_bls_key;

/** Clear it with sx_wipe() after use. */
typedef struct {
    sx_bls_key key; /**< the public half */
    sx_scalar scalar_;
} sx_bls_secret;

/**
 * KeyGen on 32 random bytes.
 *
 * @retval SX_ERR_NO_RANDOM, SX_ERR_HASH
 * @secrecy secret
 */
sx_status sx_bls_generate(sx_context *ctx, sx_bls_secret *out, unsigned suite,
                          const sx_random *random);

typedef struct {
    const uint8_t *material; /**< IKM: secret, and at least 32 bytes */
    size_t material_size;
    const uint8_t *salt; /**< NULL for that of the draft's version 4 and of EIP-2333 */
    size_t salt_size;
    const uint8_t *info; /**< key_info, which may be empty */
    size_t info_size;
} sx_bls_seed;

/**
 * KeyGen.
 *
 * @retval SX_ERR_LENGTH there is too little material.
 * @retval SX_ERR_HASH
 * @secrecy secret
 */
sx_status sx_bls_derive(sx_context *ctx, sx_bls_secret *out, unsigned suite,
                        const sx_bls_seed *seed);

/**
 * A secret key as the bytes of a scalar. Decoding computes the public half.
 *
 * @retval SX_ERR_LENGTH, SX_ERR_RANGE
 * @retval SX_ERR_DEGENERATE it is zero.
 * @secrecy secret
 */
sx_status sx_bls_secret_decode(sx_context *ctx, sx_bls_secret *out, unsigned suite,
                               const uint8_t *bytes, size_t size);

/** @retval SX_ERR_LENGTH `size` is not sx_curve_scalar_bytes(). @secrecy secret */
sx_status sx_bls_secret_encode(const sx_context *ctx, uint8_t *bytes, size_t size,
                               const sx_bls_secret *secret);

/**
 * KeyValidate.
 *
 * @retval SX_ERR_DEGENERATE it is the identity.
 * @retval other as sx_g1_decode().
 * @secrecy public
 */
sx_status sx_bls_key_decode(sx_context *ctx, sx_bls_key *out, unsigned suite, const uint8_t *bytes,
                            size_t size);

/** @retval SX_ERR_LENGTH `size` is not sx_bls_key_size(). @secrecy public */
sx_status sx_bls_key_encode(const sx_context *ctx, uint8_t *bytes, size_t size,
                            const sx_bls_key *key);

/**
 * Speeds up a key in G2 by storing its Miller lines in `lines`, which must outlive it. If they are
 * then filled for another key, this one does without. A key in G1 has none, so it is ready once
 * decoded, and `lines` may be NULL.
 *
 * @return a common status.
 * @secrecy public
 */
sx_status sx_bls_key_prepare(sx_context *ctx, sx_bls_key *key, sx_bls_lines *lines);

#if SX_WITH_BLS_TAGS
/**
 * From now on, `key` and its later copies hash messages under `tag`, which must outlive them. To
 * sign, set it on a secret's `key`. Keys with different tags count as of different suites. Proofs
 * of possession keep the draft's tag, so do not sign others' messages under that one. For a proof
 * under another tag, verify the key's encoding as a message and call sx_bls_key_assume_proven().
 *
 * @retval SX_ERR_TAG it is empty.
 * @retval SX_ERR_LENGTH it has more than 65,535 bytes.
 * @secrecy public
 */
sx_status sx_bls_key_set_tag(sx_bls_key *key, const void *tag, size_t size);
#endif

/* ---- One signature ---- */

/**
 * @retval SX_ERR_LENGTH `size` is not sx_bls_signature_size().
 * @retval SX_ERR_HASH
 * @secrecy secret
 */
sx_status sx_bls_sign(sx_context *ctx, uint8_t *signature, size_t size, const sx_bls_secret *secret,
                      const void *message, size_t message_size);

/**
 * @retval SX_ERR_SIGNATURE the equation does not hold.
 * @retval SX_ERR_DEGENERATE the signature is the identity.
 * @retval SX_ERR_HASH
 * @retval other as sx_g1_decode(), for a malformed signature.
 * @secrecy public
 */
sx_status sx_bls_verify(sx_context *ctx, const sx_bls_key *key, const void *message,
                        size_t message_size, const uint8_t *signature, size_t size);

/** A message that arrives in pieces. Signing or verifying finishes it, whatever the outcome. */
typedef struct {
    sx_hash hash; /**< feed it with sx_hash_update() */
    const sx_bls_key *key_;
} sx_bls_stream;

/**
 * `key` is the signer's, and must outlive the stream.
 *
 * @return a common status.
 * @secrecy public
 */
sx_status sx_bls_stream_start(const sx_context *ctx, sx_bls_stream *stream, const sx_bls_key *key);

/**
 * @retval SX_ERR_ARGUMENT the stream was not started with &secret->key.
 * @retval other as sx_bls_sign().
 * @secrecy secret
 */
sx_status sx_bls_stream_sign(sx_context *ctx, uint8_t *signature, size_t size,
                             const sx_bls_secret *secret, sx_bls_stream *stream);

/** @return what sx_bls_verify() does. @secrecy public */
sx_status sx_bls_stream_verify(sx_context *ctx, sx_bls_stream *stream, const uint8_t *signature,
                               size_t size);

/**
 * A proof has the size of a signature.
 *
 * @retval SX_ERR_SCHEME the scheme is not SX_BLS_POP.
 * @retval other as sx_bls_sign().
 * @secrecy secret
 */
sx_status sx_bls_prove_possession(sx_context *ctx, uint8_t *proof, size_t size,
                                  const sx_bls_secret *secret);

/**
 * Verifies a proof. If it holds, `key` and its later copies are proven, and may be added up. That
 * mark is no part of the key's encoding.
 *
 * @retval SX_ERR_SCHEME the scheme is not SX_BLS_POP.
 * @retval other as sx_bls_verify().
 * @secrecy public
 */
sx_status sx_bls_key_admit(sx_context *ctx, sx_bls_key *key, const uint8_t *proof, size_t size);

/**
 * With a pointer to a writable key, this is sx_bls_key_admit(). A const key may lie in flash, so
 * its proof is verified and it stays as it was.
 *
 * @return what sx_bls_key_admit() does.
 * @secrecy public
 */
sx_status sx_bls_verify_possession(sx_context *ctx, const sx_bls_key *key, const uint8_t *proof,
                                   size_t size);

/**
 * Makes a key proven on your word that its proof was verified before, such as at enrolment.
 *
 * @return a common status.
 * @secrecy public
 */
sx_status sx_bls_key_assume_proven(sx_bls_key *key);

/* ---- Many signatures. Any number takes a bounded stack. ---- */

/**
 * Checks and adds `count` signatures of `size` bytes each, which lie one after another.
 *
 * @retval SX_ERR_EMPTY `count` is 0.
 * @retval other as sx_g1_decode().
 * @secrecy public
 */
sx_status sx_bls_aggregate(sx_context *ctx, uint8_t *out, size_t size, unsigned suite,
                           const uint8_t *signatures, size_t count);

typedef struct {
    const sx_bls_key *key;
    const void *message;
    size_t message_size;
} sx_bls_claim;

/**
 * Under SX_BLS_POP, the keys of equal messages are added up.
 *
 * @retval SX_ERR_UNPROVEN_KEY one of those keys is not proven.
 * @retval SX_ERR_REPEATED_MESSAGE two messages are equal under SX_BLS_BASIC.
 * @retval SX_ERR_DEGENERATE the keys of one message add up to the identity.
 * @retval SX_ERR_SCHEME the keys are of different suites.
 * @retval SX_ERR_EMPTY `count` is 0.
 * @retval other as sx_bls_verify().
 * @secrecy public
 */
sx_status sx_bls_aggregate_verify(sx_context *ctx, const sx_bls_claim claims[], size_t count,
                                  const uint8_t *signature, size_t size);

/**
 * The key under which an aggregate on one message verifies. Without proofs of possession, one
 * signer could choose it. The sum is proven too.
 *
 * @retval SX_ERR_UNPROVEN_KEY a key is not proven.
 * @retval SX_ERR_SCHEME the scheme is not SX_BLS_POP, or the keys are of different suites.
 * @retval SX_ERR_DEGENERATE they add up to the identity.
 * @retval SX_ERR_EMPTY `count` is 0.
 * @secrecy public
 */
sx_status sx_bls_key_aggregate(sx_context *ctx, sx_bls_key *out, const sx_bls_key keys[],
                               size_t count);

/** @return what sx_bls_key_aggregate() and then sx_bls_verify() do. @secrecy public */
sx_status sx_bls_fast_aggregate_verify(sx_context *ctx, const sx_bls_key keys[], size_t count,
                                       const void *message, size_t message_size,
                                       const uint8_t *signature, size_t size);

/**
 * Whether each of `count` signatures, laid out as for sx_bls_aggregate(), is valid for its claim.
 * It draws 16 random bytes for each, and accepts a bad batch with a chance of 2^-128.
 *
 * @retval SX_ERR_SCHEME the keys are of different suites.
 * @retval SX_ERR_EMPTY, SX_ERR_NO_RANDOM
 * @retval other as sx_bls_verify().
 * @secrecy public
 */
sx_status sx_bls_batch_verify(sx_context *ctx, const sx_bls_claim claims[], size_t count,
                              const uint8_t *signatures, size_t size, const sx_random *random);

#ifdef __cplusplus
}

inline sx_status sx_bls_verify_possession(sx_context *ctx, sx_bls_key *key, const uint8_t *proof,
                                          size_t size)
{
    return sx_bls_key_admit(ctx, key, proof, size);
}
#else
/* clang-format off */
#define sx_bls_verify_possession(ctx, key, ...)                                                    \
    _Generic((key), sx_bls_key *: sx_bls_key_admit, default: sx_bls_verify_possession)(            \
        ctx, key, __VA_ARGS__)
/* clang-format on */
#endif

#endif
