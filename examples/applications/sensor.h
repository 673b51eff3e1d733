/*
 * A sensor proves who it is as it joins a network, by a short BLS signature on a fresh challenge,
 * its own name and the network's. A challenge serves for one answer within 30 seconds. BLS
 * (Boneh, Lynn and Shacham, 2001) rests on co-CDH.
 *
 * - The sensor does not authenticate the gateway, and the two agree on no key. To stop a live
 *   relay, add a value that is unique to the secured channel to the network's name.
 * - Anyone who can send an answer can use a challenge up.
 *
 * Besides the statuses given here, a call returns those of sextic/bls.h.
 */
#ifndef SENSOR_H
#define SENSOR_H

#include "sextic/bls.h"
#include "wire.h"

enum { SENSOR_CHALLENGE_BYTES = 32, SENSOR_PATIENCE_SECONDS = 30 };

/* Who joins what. */
typedef struct {
    const void *network;
    size_t network_size;
    const void *sensor;
    size_t sensor_size;
} sensor_names;

/* ---- The sensor ---- */

/* In the factory. The sensor keeps `secret`, and the network's owner is given `key`. */
sx_status sensor_provision(sx_context *ctx, sx_bls_secret *secret, wire *key,
                           const sx_random *random);

/* SX_ERR_LENGTH if that is not a challenge. */
sx_status sensor_respond(sx_context *ctx, wire *response, const sx_bls_secret *secret,
                         const sensor_names *names, const wire *challenge);

/* ---- The gateway. `now` is in seconds, from a clock that never goes back ---- */

/* What it keeps for each sensor. */
typedef struct {
    sx_bls_key key;
    bool waiting;
    uint32_t asked_at;
    uint8_t challenge[SENSOR_CHALLENGE_BYTES];
} gateway_entry;

sx_status gateway_enrol(sx_context *ctx, gateway_entry *entry, const wire *key);

/* It replaces any earlier challenge. */
sx_status gateway_challenge(sx_context *ctx, wire *challenge, gateway_entry *entry, uint32_t now,
                            const sx_random *random);

/* SX_ERR_SIGNATURE unless it answers the last challenge in time. Any answer uses that up. */
sx_status gateway_admit(sx_context *ctx, gateway_entry *entry, const sensor_names *names,
                        const wire *response, uint32_t now);

#endif
