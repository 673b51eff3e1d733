/* Reading and writing packets. A failure sticks, so that only the last call needs a check. */
#ifndef SX_PROTOCOLS_PACKETS_H
#define SX_PROTOCOLS_PACKETS_H

#include "protocols/common.h"
#include "sextic/packet.h"

/* The second byte of a packet. The numbers are stable. */
enum sx_kind {
    SX_BB1_MASTER = 0x10,
    SX_BB1_PARAMS,
    SX_BB1_KEY,
    SX_BB1_CAPSULE,
    SX_BF_MASTER = 0x20,
    SX_BF_PARAMS,
    SX_BF_KEY,
    SX_BF_CIPHERTEXT,
    SX_BLMQ_MASTER = 0x30,
    SX_BLMQ_PARAMS,
    SX_BLMQ_KEY,
    SX_BLMQ_SIGNATURE,
    SX_PS_SECRET = 0x40,
    SX_PS_PARAMS,
    SX_PS_KEY,
    SX_PS_AGGREGATE,
    SX_ECDH_SHARE = 0x50,
    SX_JOUX_SHARE = 0x60,
};

/* Reading and writing alike refuse a zero scalar and an identity element. */
struct sx_reader {
    sx_context *ctx;
    sx_secrecy secrecy;
    sx_status status;
    const uint8_t *next;
    size_t left;
};

struct sx_reader sx_read_start(sx_context *ctx, enum sx_kind kind, const uint8_t *bytes,
                               size_t size, sx_secrecy secrecy);
void sx_read_block(struct sx_reader *in, uint8_t out[SX_SHA256_BYTES]);
void sx_read_scalar(struct sx_reader *in, sx_scalar *out);
void sx_read_g1(struct sx_reader *in, sx_g1 *out);
void sx_read_g2(struct sx_reader *in, sx_g2 *out);
void sx_read_gt(struct sx_reader *in, sx_gt *out);
sx_status sx_read_end(const struct sx_reader *in);

/* The same, and if all was well, copies the `size` bytes of `draft` to `out`. */
sx_status sx_read_commit(const struct sx_reader *in, void *out, const void *draft, size_t size);

struct sx_writer {
    sx_context *ctx;
    sx_status status;
    sx_packet draft;
};

void sx_write_start(struct sx_writer *to, sx_context *ctx, enum sx_kind kind);
void sx_write_block(struct sx_writer *to, const uint8_t block[SX_SHA256_BYTES]);
void sx_write_scalar(struct sx_writer *to, const sx_scalar *k);
void sx_write_g1(struct sx_writer *to, const sx_g1 *point);
void sx_write_g2(struct sx_writer *to, const sx_g2 *point);
void sx_write_gt(struct sx_writer *to, const sx_gt *element);

/* [k] P and [k] Q, for a secret k. */
typedef void sx_write_multiple(struct sx_writer *to, const sx_scalar *k);
sx_write_multiple sx_write_times_p, sx_write_times_q;

/* Copies the packet to `out` if all was well. */
sx_status sx_write_end(const struct sx_writer *to, sx_packet *out);

/* A secret packet of `count` scalars: made at random, and read. */
sx_status sx_secret_generate(sx_context *ctx, sx_packet *out, enum sx_kind kind, size_t count,
                             const sx_random *random);
sx_status sx_secret_read(sx_context *ctx, sx_scalar *out, enum sx_kind kind, size_t count,
                         const uint8_t *bytes, size_t size);

/* From a secret packet of one scalar, the public one that holds a generator's multiple by it. */
sx_status sx_secret_publish(sx_context *ctx, sx_packet *out, enum sx_kind kind,
                            sx_write_multiple *write, enum sx_kind secret_kind,
                            const uint8_t *bytes, size_t size);

#endif
