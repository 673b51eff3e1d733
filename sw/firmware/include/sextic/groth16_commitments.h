/*
 * Groth16 proofs with gnark's Pedersen commitments. See groth16.md. Everything is public data.
 *
 * Each of the n commitments adds a base to the key, so load it with an input_count that is n above
 * the number of public inputs. The rest is the commitment key, which is read where it lies:
 *   n, the point G, and the n points -sigma G, all of G2 and in SX_FORMAT_RAW;
 *   for each commitment, the number of inputs that are hashed with it, and their positions.
 * Numbers are 32 bits, big-endian. Positions start at 1, and run on into the commitments' hashes.
 *
 * Never give such a key to sx_groth16_verify_vartime(), which knows nothing of commitments.
 */
#ifndef SEXTIC_GROTH16_COMMITMENTS_H
#define SEXTIC_GROTH16_COMMITMENTS_H

#include "sextic/groth16.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SX_GROTH16_MAX_COMMITMENTS = 16 };

/**
 * Checks a commitment key without a proof. Verification makes the same checks by itself.
 *
 * @retval SX_ERR_LENGTH `key_size` does not fit the numbers in it.
 * @retval SX_ERR_RANGE n is 0, above the limit or above the key's input_count, or a position is
 *         that of no input and no earlier commitment.
 * @retval SX_ERR_DEGENERATE one of its points is the identity.
 * @retval SX_ERR_FORGEABLE_KEY two of them are equal or opposite.
 * @retval SX_ERR_MISMATCH as for sx_groth16_verify_vartime().
 * @retval other as sx_g2_decode().
 * @secrecy public
 */
sx_status sx_groth16_commitments_check_key(sx_context *ctx, const sx_groth16_key *key,
                                           const uint8_t *commitment_key, size_t key_size);

/**
 * Checks a proof in gnark's layout: A, B, C, the number n, the commitments, and one point that
 * proves knowledge of them. WriteTo gives SX_FORMAT_COMPRESSED, and WriteRawTo gives
 * SX_FORMAT_UNCOMPRESSED. Commitments are hashed as gnark does by default, by RFC 9380.
 *
 * @retval SX_ERR_INPUT_COUNT `count` + n is not the key's input_count.
 * @retval SX_ERR_LENGTH the proof has another size, or another n.
 * @retval SX_ERR_HASH as for sx_hash_to_bytes().
 * @retval other as sx_groth16_verify_vartime() and sx_groth16_commitments_check_key().
 * @secrecy public
 */
sx_status sx_groth16_commitments_verify_vartime(sx_context *ctx, const sx_groth16_key *key,
                                                const uint8_t *commitment_key, size_t key_size,
                                                const sx_scalar inputs[], size_t count,
                                                sx_format format, const uint8_t *proof, size_t size,
                                                const sx_scratch *scratch);

#ifdef __cplusplus
}
#endif

#endif
