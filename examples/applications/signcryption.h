/*
 * Identity-based signcryption: one step signs up to 1,024 bytes as one name and encrypts them to
 * another. The recipient is left with a signature that convinces a third party. The scheme is that
 * of Barreto, Libert, McCullagh and Quisquater (Asiacrypt 2005), and rests on q-BDHI and q-SDH.
 *
 * - The authority can read and sign as anyone.
 * - A message can be replayed, so put a counter in it.
 * - If the random source repeats itself, two signcryptions give the signer's key away.
 *
 * Besides the statuses given here, a call returns those of unpack() and of the library.
 */
#ifndef SIGNCRYPTION_H
#define SIGNCRYPTION_H

#include "wire.h"

enum { SC_MAX_MESSAGE = 1024 };

/* Who writes to whom. */
typedef struct {
    const void *sender;
    size_t sender_size;
    const void *recipient;
    size_t recipient_size;
} sc_names;

/* The authority's secret, and its public parameters. */
sx_status sc_setup(sx_context *ctx, wire *master, wire *params, const sx_random *random);

/* The two secret keys of a name. */
sx_status sc_extract(sx_context *ctx, wire *sending, wire *receiving, const wire *master,
                     const void *name, size_t size);

/* The sender needs no pairing. SX_ERR_LENGTH if `size` is above SC_MAX_MESSAGE. */
sx_status sc_seal(sx_context *ctx, wire *sealed, const wire *params, const wire *sending,
                  const sc_names *names, const void *message, size_t size, const sx_random *random);

/*
 * The message, and the sender's signature on it, which convinces a third party too.
 * SX_ERR_DECRYPTION, with both left empty, unless that sender sealed it for that recipient.
 */
sx_status sc_unseal(sx_context *ctx, wire *message, wire *signature, const wire *params,
                    const wire *receiving, const sc_names *names, const wire *sealed);

/* SX_ERR_SIGNATURE unless that sender wrote the message to that recipient. */
sx_status sc_verify(sx_context *ctx, const wire *params, const sc_names *names, const void *message,
                    size_t size, const wire *signature);

#endif
