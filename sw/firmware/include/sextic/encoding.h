/* Elements as bytes. docs/reference/library.md gives the layouts of the first five formats. */
#ifndef SEXTIC_ENCODING_H
#define SEXTIC_ENCODING_H

#include "sextic/groups.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    /** Points and GT: big-endian coordinates in order, c0 before c1. Infinity is all zeros. */
    SX_FORMAT_RAW,
    /** Points: x and y with flags in the top bits, c1 before c0. Zcash's form on bls12_381. */
    SX_FORMAT_UNCOMPRESSED,
    /** Points: likewise with x alone and the sign of y. GT: half of its raw size. */
    SX_FORMAT_COMPRESSED,
    /** Points of alt_bn128, by EIP-196 and EIP-197. */
    SX_FORMAT_EIP197,
    /** Points of bls12_381. */
    SX_FORMAT_EIP2537,
    /** G2 of a KSS curve, as a point of the curve itself over Fpk: x, then y, each as a raw GT. */
    SX_FORMAT_UNTWISTED,

    /*
     * These need SX_WITH_OTHER_FORMATS. Coordinates are little-endian, c0 comes before c1, and the
     * flags are the top bits of the last byte. GT is in the raw order. The same bytes can be
     * another valid point in another format, so never try one after another.
     */

    /**
     * Points and GT of alt_bn128 and bls12_381, as arkworks' serialize_compressed writes them.
     * Bit 7 says that y is the larger, and bit 6 with zeros is infinity. On bls12_381, arkworks
     * gives a point the bytes of SX_FORMAT_COMPRESSED instead.
     */
    SX_FORMAT_ARKWORKS,
    /** For serialize_uncompressed: bit 7 must agree with y, and bls12_381 is as UNCOMPRESSED. */
    SX_FORMAT_ARKWORKS_UNCOMPRESSED,
    /**
     * Points and GT of the BN and BLS12 curves, as mcl writes them in its default mode. Bit 7 says
     * that y, or its c0, is odd, and infinity is all zeros. Its Ethereum mode is
     * SX_FORMAT_COMPRESSED.
     */
    SX_FORMAT_MCL,
} sx_format;

/**
 * E1 and E2 have the sizes of G1 and G2.
 *
 * @return the size of an encoding, or 0 if the format does not apply.
 * @secrecy public
 */
size_t sx_g1_size(const sx_curve *curve, sx_format format);
size_t sx_g2_size(const sx_curve *curve, sx_format format);
size_t sx_gt_size(const sx_curve *curve, sx_format format);

/**
 * Reads an element and checks it.
 *
 * @retval SX_ERR_FORMAT the format does not apply to this curve or group.
 * @retval SX_ERR_LENGTH `size` is not the format's.
 * @retval SX_ERR_FLAGS the flag bits are not the format's, or infinity has other bits set.
 * @retval SX_ERR_PADDING the bytes that EIP-2537 leaves zero are not.
 * @retval SX_ERR_RANGE a coordinate is p or more.
 * @retval SX_ERR_NOT_ON_CURVE, SX_ERR_NOT_IN_SUBGROUP
 */
sx_status sx_g1_decode(sx_context *ctx, sx_g1 *out, sx_format format, const uint8_t *bytes,
                       size_t size, sx_secrecy secrecy);
sx_status sx_g2_decode(sx_context *ctx, sx_g2 *out, sx_format format, const uint8_t *bytes,
                       size_t size, sx_secrecy secrecy);
sx_status sx_gt_decode(sx_context *ctx, sx_gt *out, sx_format format, const uint8_t *bytes,
                       size_t size, sx_secrecy secrecy);

/**
 * These skip the subgroup check, as their type says.
 *
 * @retval SX_ERR_UNSUPPORTED on a KSS-16 curve, which has points of order 2.
 * @retval other as sx_g1_decode().
 */
sx_status sx_e1_decode(sx_context *ctx, sx_e1 *out, sx_format format, const uint8_t *bytes,
                       size_t size, sx_secrecy secrecy);
sx_status sx_e2_decode(sx_context *ctx, sx_e2 *out, sx_format format, const uint8_t *bytes,
                       size_t size, sx_secrecy secrecy);

/** @retval SX_ERR_FORMAT, SX_ERR_LENGTH as in decoding. @secrecy any */
sx_status sx_g1_encode(const sx_context *ctx, uint8_t *bytes, size_t size, sx_format format,
                       const sx_g1 *in);
sx_status sx_g2_encode(const sx_context *ctx, uint8_t *bytes, size_t size, sx_format format,
                       const sx_g2 *in);
sx_status sx_e1_encode(const sx_context *ctx, uint8_t *bytes, size_t size, sx_format format,
                       const sx_e1 *in);
sx_status sx_e2_encode(const sx_context *ctx, uint8_t *bytes, size_t size, sx_format format,
                       const sx_e2 *in);

/** @retval SX_ERR_FORMAT, SX_ERR_LENGTH as in decoding. */
sx_status sx_gt_encode(sx_context *ctx, uint8_t *bytes, size_t size, sx_format format,
                       const sx_gt *in, sx_secrecy secrecy);

#ifdef __cplusplus
}
#endif

#endif
