/*
 * Certificateless signatures: a signer needs a partial key from the authority and a secret of its
 * own. So its public key needs no certificate, and the authority cannot sign under that key.
 *
 * Many schemes that fold both secrets into one equation have been broken. This one, by Hu, Wong,
 * Zhang and Deng (2007), nests two whole signatures, and rests on co-CDH and q-SDH. Each covers the
 * parameters, the name, the public key and the message.
 *
 * - Whoever replaces the public key lacks the partial key, and cannot make the outer one, BLMQ.
 * - The authority lacks the signer's secret, and cannot make the inner one, BLS.
 * - An authority that also replaces the public key can sign as anyone, as in any such scheme.
 *
 * Besides the statuses given here, a call returns those of unpack() and of the library.
 */
#ifndef CERTIFICATELESS_H
#define CERTIFICATELESS_H

#include "wire.h"

/* The authority's secret, and its public parameters. */
sx_status cl_setup(sx_context *ctx, wire *master, wire *params, const sx_random *random);

/* The partial key of a name. Hand it over in private. */
sx_status cl_extract(sx_context *ctx, wire *partial, const wire *master, const void *name,
                     size_t name_size);

/* The secret and the public key of a signer. SX_ERR_MISMATCH if `partial` is not for that name. */
sx_status cl_complete(sx_context *ctx, wire *key, wire *signer, const wire *params,
                      const wire *partial, const void *name, size_t name_size,
                      const sx_random *random);

sx_status cl_sign(sx_context *ctx, wire *signature, const wire *params, const wire *key,
                  const void *name, size_t name_size, const wire *signer, const void *message,
                  size_t size, const sx_random *random);

/* `signer` may come from anywhere. SX_ERR_SIGNATURE unless that name signed under it. */
sx_status cl_verify(sx_context *ctx, const wire *params, const void *name, size_t name_size,
                    const wire *signer, const void *message, size_t size, const wire *signature);

#endif
