/*
 * BBS signatures and their selective-disclosure proofs, by draft-irtf-cfrg-bbs-signatures-09 with
 * the ciphersuite BLS12-381-SHA-256. See docs/reference/bbs.md.
 *
 * An issuer signs a list of messages. Their holder can then prove that it has that signature, and
 * disclose any of them. On another curve than bls12_381, a call returns SX_ERR_WRONG_CURVE. The
 * holder's calls need under 12 KB of stack, for any number of messages.
 */
#ifndef SEXTIC_BBS_H
#define SEXTIC_BBS_H

#include "sextic/hash.h"
#include "sextic/pairing.h"
#include "sextic/random.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SX_BBS_SECRET_BYTES = 32,
    SX_BBS_KEY_BYTES = 96,
    SX_BBS_SIGNATURE_BYTES = 80,
    /** So many have their generators in 3.3 KB of flash. Each further one costs hashes to G1. */
    SX_BBS_STORED_MESSAGES = 32,
    SX_BBS_MAX_MESSAGES = 4096,
};

/** The size of a proof that hides so many messages. */
#define SX_BBS_PROOF_BYTES(hidden) (272 + 32 * (size_t)(hidden))

/* ---- Keys ---- */

typedef struct {
    sx_g2 point_;
    uint32_t key_[SX_MONIC_WORDS_], generator_[SX_MONIC_WORDS_];
    sx_scalar domain_;
    sx_g1 base_; /* P1 + [domain] Q1 */
} sx_bbs_tables;

/** An issuer's public key that has been checked. Keep it to verify again. */
typedef struct {
    sx_g2 point_;
    const sx_bbs_tables *tables_;
} sx_bbs_key;

/** Clear it with sx_wipe() after use. */
typedef struct {
    sx_bbs_key key; /**< the public half */
    sx_scalar scalar_;
} sx_bbs_secret;

/**
 * KeyGen on 32 random bytes.
 *
 * @retval SX_ERR_NO_RANDOM, SX_ERR_HASH
 * @secrecy secret
 */
sx_status sx_bbs_generate(sx_context *ctx, sx_bbs_secret *out, const sx_random *random);

typedef struct {
    const uint8_t *material; /**< secret, and at least 32 bytes */
    size_t material_size;
    const uint8_t *info; /**< key_info, of 0 to 65,535 bytes */
    size_t info_size;
    const void *tag; /**< key_dst, of 1 to 255 bytes, or NULL for the draft's default */
    size_t tag_size;
} sx_bbs_seed;

/**
 * KeyGen.
 *
 * @retval SX_ERR_LENGTH there is too little material, or the info or the tag is too long.
 * @retval SX_ERR_TAG, SX_ERR_HASH
 * @secrecy secret
 */
sx_status sx_bbs_derive(sx_context *ctx, sx_bbs_secret *out, const sx_bbs_seed *seed);

/**
 * Decoding computes the public half.
 *
 * @retval SX_ERR_LENGTH, SX_ERR_RANGE
 * @retval SX_ERR_DEGENERATE it is zero.
 * @secrecy secret
 */
sx_status sx_bbs_secret_decode(sx_context *ctx, sx_bbs_secret *out, const uint8_t *bytes,
                               size_t size);

/** @retval SX_ERR_LENGTH `size` is not SX_BBS_SECRET_BYTES. @secrecy secret */
sx_status sx_bbs_secret_encode(const sx_context *ctx, uint8_t *bytes, size_t size,
                               const sx_bbs_secret *secret);

/**
 * @retval SX_ERR_DEGENERATE it is the identity.
 * @retval other as sx_g2_decode().
 * @secrecy public
 */
sx_status sx_bbs_key_decode(sx_context *ctx, sx_bbs_key *out, const uint8_t *bytes, size_t size);

/** @retval SX_ERR_LENGTH `size` is not SX_BBS_KEY_BYTES. @secrecy public */
sx_status sx_bbs_key_encode(const sx_context *ctx, uint8_t *bytes, size_t size,
                            const sx_bbs_key *key);

/**
 * Speeds up verification, most of all for proofs on `count` messages under that header. The key
 * still verifies any others. `tables` must outlive it, and if they are then filled for another key,
 * this one does without.
 *
 * @retval SX_ERR_LENGTH there are too many messages.
 * @retval SX_ERR_HASH
 * @secrecy public
 */
sx_status sx_bbs_key_prepare(sx_context *ctx, sx_bbs_key *key, sx_bbs_tables *tables,
                             const void *header, size_t header_size, size_t count);

/* ---- Signatures ---- */

typedef struct {
    const void *bytes;
    size_t size;
} sx_bbs_message;

/** What an issuer signs. Any part may be empty. */
typedef struct {
    const void *header; /**< no proof can hide it, so many holders should share it */
    size_t header_size;
    const sx_bbs_message *messages;
    size_t count;
} sx_bbs_content;

/**
 * Sign, which needs no randomness.
 *
 * @retval SX_ERR_LENGTH `size` is not SX_BBS_SIGNATURE_BYTES, or there are too many messages.
 * @retval SX_ERR_HASH
 * @secrecy secret
 */
sx_status sx_bbs_sign(sx_context *ctx, uint8_t *signature, size_t size, const sx_bbs_secret *secret,
                      const sx_bbs_content *content);

/**
 * Verify, for a signature and messages that are public. A holder uses sx_bbs_credential_load().
 *
 * @retval SX_OK the signature is valid.
 * @retval SX_ERR_SIGNATURE it is well formed, and not valid.
 * @retval SX_ERR_LENGTH `size` is not SX_BBS_SIGNATURE_BYTES, or there are too many messages.
 * @retval SX_ERR_DEGENERATE its point is the identity, or its scalar is zero.
 * @retval SX_ERR_RANGE its scalar is r or more.
 * @retval SX_ERR_HASH
 * @retval other as sx_g1_decode().
 * @secrecy public
 */
sx_status sx_bbs_verify_vartime(sx_context *ctx, const sx_bbs_key *key,
                                const sx_bbs_content *content, const uint8_t *signature,
                                size_t size);

/* ---- Proofs ---- */

/** A signature that has been verified, and what all its proofs share. Clear it with sx_wipe(). */
typedef struct {
    sx_g1 a_, b_, c_;
    sx_scalar e_, domain_, digest_;
} sx_bbs_credential;

/**
 * Verifies a signature, and makes it ready for any number of proofs. Of the signature and the
 * messages, only their sizes and the verdict steer this.
 *
 * @return what sx_bbs_verify_vartime() does.
 * @secrecy secret
 */
sx_status sx_bbs_credential_load(sx_context *ctx, sx_bbs_credential *out, const sx_bbs_key *key,
                                 const sx_bbs_content *content, const uint8_t *signature,
                                 size_t size);

/** What one proof shows, and to whom. */
typedef struct {
    const void *header; /**< the presentation header: put the verifier's fresh challenge here */
    size_t header_size;
    const size_t *indexes; /**< of the disclosed messages: from 0, and ascending */
    size_t count;
} sx_bbs_presentation;

/**
 * ProofGen, on all the messages that the credential was loaded with. It draws 48 random bytes for
 * each hidden message, and 240 more. `proof` is its working memory, so it may not overlap an input,
 * and holds secrets until this returns. A failure leaves it untouched or zeroed.
 *
 * @retval SX_ERR_DISCLOSURE the indexes do not ascend, or one is `count` or more.
 * @retval SX_ERR_LENGTH `size` is not SX_BBS_PROOF_BYTES(), or there are too many messages.
 * @retval SX_ERR_MISMATCH these are not the credential's messages.
 * @retval SX_ERR_NO_RANDOM also if the source repeats itself at once.
 * @retval SX_ERR_HASH
 * @secrecy secret
 */
sx_status sx_bbs_prove(sx_context *ctx, uint8_t *proof, size_t size,
                       const sx_bbs_credential *credential, const sx_bbs_message messages[],
                       size_t count, const sx_bbs_presentation *presentation,
                       const sx_random *random);

/**
 * ProofVerify. `disclosed` has the issuer's header, and a message for each index. The proof's size
 * tells how many are hidden, and the time grows with it: refuse any size that you do not expect.
 *
 * @retval SX_OK the proof is valid.
 * @retval SX_ERR_PROOF it is well formed, and not valid.
 * @retval SX_ERR_DISCLOSURE the indexes do not ascend, or one is beyond the last message.
 * @retval SX_ERR_MISMATCH the indexes and the disclosed messages differ in number.
 * @retval SX_ERR_LENGTH no proof has that size, or there are too many messages.
 * @retval SX_ERR_DEGENERATE one of its points is the identity, or one of its scalars is zero.
 * @retval SX_ERR_RANGE one of its scalars is r or more.
 * @retval SX_ERR_HASH
 * @retval other as sx_g1_decode().
 * @secrecy public
 */
sx_status sx_bbs_verify_proof_vartime(sx_context *ctx, const sx_bbs_key *key,
                                      const sx_bbs_content *disclosed,
                                      const sx_bbs_presentation *presentation, const uint8_t *proof,
                                      size_t size);

#ifdef __cplusplus
}
#endif

#endif
