/*
 * A routine in single-assignment form. Each step makes a new value, so the only order among steps
 * is that of their data, and registers are chosen after the schedule.
 */
#ifndef SX_ACCEL_RECORDING_H
#define SX_ACCEL_RECORDING_H

#include "engine/accel/layout.h"
#include "sextic/sextic.h"

enum {
    SX_MAX_STEPS = 224,
    SX_MAX_SOURCES = 6,
    SX_MAX_NAMES = SX_OPERANDS + 96,
    SX_NONE = 0xFFFF,
};

/* Below SX_OPERANDS, what that operand held on entry. From there on, the result of a step. */
typedef uint16_t sx_value;

struct sx_step {
    uint8_t op, count;
    sx_value sources[SX_MAX_SOURCES]; /* or the raw fields of a TEST */
    uint16_t after;                   /* the step it must follow for the flag's sake, if any */
    sx_handle home;                   /* the operand that must end up with the result, if any */
    sx_handle place;                  /* where the result went */
    uint16_t height;                  /* cycles from its issue to the end of the routine */
    uint16_t done;                    /* the cycle from which its result can be used */
    bool issued;
};

struct sx_recording {
    struct sx_step steps[SX_MAX_STEPS];
    sx_value current[SX_MAX_NAMES];              /* by handle */
    uint8_t readers[SX_OPERANDS + SX_MAX_STEPS]; /* by value: reads still to come */
    uint16_t count, last_flag_step;
    bool full;
};

static inline bool sx_op_multiplies(unsigned op)
{
    return op == SX_OP_MUL || op == SX_OP_SQR || op == SX_OP_MULFP;
}

static inline bool sx_op_has_result(unsigned op)
{
    return op != SX_OP_ISZERO && op != SX_OP_TEST && op != SX_OP_DIGIT;
}

/* How many of a step's sources are values. */
static inline unsigned sx_step_reads(const struct sx_step *step)
{
    return step->op == SX_OP_TEST ? 0 : step->count;
}

/* Writes a step's instructions, one for each term of a sum, and returns how many. */
unsigned sx_encode_step(uint32_t *words, unsigned op, sx_handle r, const sx_handle *sources,
                        unsigned count);

void sx_recording_begin(struct sx_recording *rec);
void sx_recording_add(struct sx_recording *rec, unsigned op, sx_handle r, const sx_handle *sources,
                      unsigned count);

/* Ties results to their homes, and returns a bound on the routine's length. */
unsigned sx_recording_end(struct sx_recording *rec);

/* Schedules, allocates and writes the routine at `routines_end`. Returns its length. */
unsigned sx_compile(sx_device *d, struct sx_recording *rec);

#endif
