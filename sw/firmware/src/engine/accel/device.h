/*
 * The accelerator's registers and queues. The first failure stays in `status` and turns every later
 * call into nothing, so callers check once, at the end of an operation. Until sx_device_finish()
 * has passed, whatever was read may be wrong.
 */
#ifndef SX_ACCEL_DEVICE_H
#define SX_ACCEL_DEVICE_H

#include "engine/accel/registers.h"
#include "math/words.h"
#include "sextic/private.h"

typedef struct sx_accel_ sx_device;

#define SX_FIELD(word, name) ((word) >> SX_##name##_SHIFT & SX_##name##_MASK)

static inline uint32_t sx_instruction(uint32_t op, uint32_t d, uint32_t a, uint32_t b)
{
    return op << SX_INSN_OP_SHIFT | d << SX_INSN_D_SHIFT | a << SX_INSN_A_SHIFT |
           b << SX_INSN_B_SHIFT;
}

void sx_device_fail(sx_device *d, sx_status cause);

/* Fails a device that has misbehaved: as one that was reset if it has lost the token. */
void sx_device_distrust(sx_device *d);

/* Drops whatever the device is doing, turns its checks on, and leaves the token there. */
void sx_device_reset(sx_device *d);

/* Null unless sx_transport_mmio() made the transport. */
volatile uint32_t *sx_mapped_registers(const sx_transport *t);

uint32_t sx_device_get(sx_device *d, uint32_t offset);

/* For the registers that the checksum covers. */
void sx_device_set(sx_device *d, uint32_t offset, uint32_t word);
void sx_device_stream(sx_device *d, uint32_t offset, const uint32_t *words, size_t count);

/* These wait for room or for data. */
void sx_device_command(sx_device *d, uint32_t word);
void sx_device_input(sx_device *d, const uint32_t *words, size_t count);
void sx_device_output(sx_device *d, uint32_t *words, size_t count);

enum { SX_MAX_REPEAT = SX_INSN_COUNT_MASK + 1 };

/* Sends CALL or RUN, as often as `times` needs. */
void sx_device_repeat(sx_device *d, unsigned op, unsigned address, unsigned length, unsigned times);

/* Writes to program memory. */
void sx_device_program(sx_device *d, unsigned address, const uint32_t *words, size_t count);

enum { SX_DRAFT_WORDS = 32 };

/* A script that is being written. */
struct sx_draft {
    uint32_t held[SX_DRAFT_WORDS];
    uint16_t count, end; /* of those words, and where they will go */
    bool spoilt;         /* it does not fit, or routines that it calls are gone */
};

/* Sends commands to a draft instead of the queue, until this is called with null. */
void sx_device_draft(sx_device *d, struct sx_draft *draft);

/* While this is on, formulas leave their routines and scripts, but nothing is computed. */
void sx_device_rehearse(sx_device *d, bool on);

/* After a command that will take long: a link sends it now, instead of waiting for more. */
void sx_device_start(sx_device *d);

/* Waits until all work is done, and has the device confirm the checksum with a new ticket. */
void sx_device_finish(sx_device *d);

#endif
