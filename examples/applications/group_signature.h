/*
 * Group signatures by Pointcheval and Sanders (CT-RSA 2016): a member signs for the group, and only
 * the manager can tell who did, and prove it to a judge. They rest on the paper's own assumption,
 * which holds in generic groups, and on DDH in G1 for anonymity.
 *
 * - Opening takes a pairing for each member that is tried. Members cannot be revoked.
 * - The manager's records, a request to join, or a member's key each reveal that member's
 *   signatures.
 * - The manager cannot blame an honest member, but can credit a signature to an accomplice.
 * - If the random source repeats itself, two signatures give the signer's key away.
 * - The paper's proof on joining is interactive, and here it is a hash. It leaves open a person's
 *   own signature and the proof of an opening, which here are BLS and a Schnorr proof.
 *
 * Besides the statuses given here, a call returns those of unpack() and of the library.
 */
#ifndef GROUP_SIGNATURE_H
#define GROUP_SIGNATURE_H

#include "wire.h"

/* The manager's secret, and the group's public key. */
sx_status gs_setup(sx_context *ctx, wire *manager, wire *group, const sx_random *random);

/* A person's own key pair. Manager and judge must know whose `person` is. */
sx_status gs_person(sx_context *ctx, wire *secret, wire *person, const sx_random *random);

/* ---- Joining, over a private channel: whoever reads a request can open its signatures ---- */

/* The person keeps `pending`, which is secret, and sends `request`. */
sx_status gs_request(sx_context *ctx, wire *pending, wire *request, const wire *group,
                     const wire *secret, const sx_random *random);

/*
 * The manager sends `credential` back, and adds `record` to its records, which are secret.
 * SX_ERR_PROOF if the request is not that person's, SX_ERR_REPEATED_KEY if it is on record already.
 */
sx_status gs_admit(sx_context *ctx, wire *credential, wire *record, const wire *group,
                   const wire *manager, const wire *person, const wire *request,
                   const wire records[], size_t count, const sx_random *random);

/* The member's secret key. SX_ERR_SIGNATURE if the credential is not for that request. */
sx_status gs_accept(sx_context *ctx, wire *key, const wire *group, const wire *pending,
                    const wire *credential);

/* ---- Signing ---- */

sx_status gs_sign(sx_context *ctx, wire *signature, const wire *group, const wire *key,
                  const void *message, size_t size, const sx_random *random);

/* SX_ERR_SIGNATURE unless a member signed. */
sx_status gs_verify(sx_context *ctx, const wire *group, const void *message, size_t size,
                    const wire *signature);

/* ---- Opening ---- */

/*
 * The signer's public key, and a proof of that for a judge. It fails as gs_verify() does, or with
 * SX_ERR_MISMATCH if no record is the signer's.
 */
sx_status gs_open(sx_context *ctx, wire *person, wire *opening, const wire *group,
                  const wire records[], size_t count, const void *message, size_t size,
                  const wire *signature, const sx_random *random);

/* It fails as gs_verify() does, or with SX_ERR_PROOF unless that person signed. */
sx_status gs_judge(sx_context *ctx, const wire *group, const wire *person, const void *message,
                   size_t size, const wire *signature, const wire *opening);

#endif
