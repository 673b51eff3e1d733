/*
 * A tree of BLS keys from one seed, by EIP-2333, with the paths of EIP-2334.
 *
 * The standard is for bls12_381. On another curve the steps are the same, with that curve's order
 * and size of key, and no other program agrees.
 */
#ifndef SEXTIC_WALLET_H
#define SEXTIC_WALLET_H

#include "sextic/bls.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The key at a path such as SX_TEXT("m/12381/3600/0/0/0"), where "m" alone is what sx_bls_derive()
 * gives. The path is not secret, and needs no NUL. The seed's `salt` and `info` serve every level:
 * EIP-2333 has neither, and Chia's hardened keys have its salt. Any path takes under 2 KB more
 * stack than sx_bls_derive().
 *
 * @retval SX_ERR_PATH it is not "m" and then any number of "/INDEX", in decimal and below 2^32.
 * @retval other as sx_bls_derive().
 * @secrecy secret
 */
sx_status sx_wallet_derive(sx_context *ctx, sx_bls_secret *out, unsigned suite,
                           const sx_bls_seed *seed, const char *path, size_t path_size);

/**
 * One level down from `parent`, with its suite and tag, by EIP-2333. The index is not secret.
 *
 * @retval SX_ERR_HASH
 * @secrecy secret
 */
sx_status sx_wallet_child(sx_context *ctx, sx_bls_secret *out, const sx_bls_secret *parent,
                          uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
