/*
 * How the driver uses the register file. From the bottom: the curve's constants, two of the
 * driver's own, then a stack of the formulas' temporaries. The top belongs to the running routine.
 * Program memory has the routines, and from `scripts_start` on the scripts.
 */
#ifndef SX_ACCEL_LAYOUT_H
#define SX_ACCEL_LAYOUT_H

#include "curve.h"
#include "engine/accel/device.h"

/* An operand as an instruction holds it, or from SX_OPERANDS on, a temporary being recorded. */
typedef uint16_t sx_handle;

enum {
    SX_R_SQUARED = SX_CONSTANT_COUNT, /* multiplying by it enters Montgomery form */
    SX_PLAIN_ONE,                     /* and by this leaves it */
    SX_FIRST_TEMPORARY,

    SX_ROUTINE_REGISTERS = 32,
    SX_PAIRED_ROUTINE_REGISTERS = 12, /* in Fp3 and Fp4, a routine is a single product */
    SX_PAIRING_REGISTERS = 64,        /* what a pairing needs besides those */
    SX_OPERANDS = SX_INSN_D_MASK + 1,
    SX_MAX_LENGTH = SX_INSN_LENGTH_MASK + 1, /* of a routine */

    /* The datapath's words may overshoot the curve's by this much. */
    SX_MAX_BUS_WORDS = SX_MAX_WORDS + 8,
};

/* In words of program memory. What a device has beyond that is for scripts. */
#define SX_ROOM_FOR_ROUTINES(curve) (sx_is_above_fp2(curve) ? 1024u : 2048u)

/* Above Fp2 the constants take two registers each, on both sides of the driver's own. */
static inline sx_handle sx_constant_register(const struct sx_curve *curve, unsigned which)
{
    return (sx_handle)(!sx_is_above_fp2(curve) ? which
                                               : 2 * which + (2 * which < SX_R_SQUARED ? 0 : 2));
}

static inline sx_handle sx_first_temporary(const struct sx_curve *curve)
{
    return sx_is_above_fp2(curve) ? sx_constant_register(curve, SX_SHORT_LIST_COUNT)
                                  : SX_FIRST_TEMPORARY;
}

/* For this and the next, the device must be idle. */
static inline void sx_forget_scripts(sx_device *d)
{
    for (size_t i = 0; i < SX_SCRIPT_SLOTS_; i++)
        d->scripts[i].formula = NULL;
    d->script_count = 0;
    d->scripts_end = d->scripts_start;
}

/* Frees all of the program memory, since scripts call routines. */
static inline void sx_forget_routines(sx_device *d)
{
    for (size_t i = 0; i < SX_ROUTINE_SLOTS_; i++)
        d->routines[i].formula = NULL;
    d->routine_count = 0;
    d->routines_end = 0;
    if (SX_WITH_ROUTINES)
        sx_forget_scripts(d);
    if (SX_WITH_ROUTINES && d->draft)
        d->draft->spoilt = true;
}

/* Otherwise each step of a formula goes through the command queue. */
static inline bool sx_stores_routines(const sx_device *d)
{
    return SX_WITH_ROUTINES && d->program_size;
}

static inline void sx_reserve_for_routines(sx_device *d, unsigned count)
{
    d->temporaries_end = (uint16_t)(d->registers - (sx_stores_routines(d) ? count : 0));
}

/* Whether routines have fewer registers than usual. */
static inline bool sx_is_cramped(const sx_device *d)
{
    return SX_NEED_ABOVE_FP2 && d->registers - d->temporaries_end < SX_ROUTINE_REGISTERS;
}

#endif
