/* Routines that `make generate` has recorded and scheduled, from the same formulas. */
#ifndef SX_ACCEL_PRECOMPILED_H
#define SX_ACCEL_PRECOMPILED_H

#include "engine/accel/calls.h"

struct sx_precompiled_routine {
    sx_formula formula; /* null after the last */
    uint16_t shape, length;
};

/* Those of one curve. They are right on any device with as many registers and terms. */
struct sx_precompiled {
    const struct sx_precompiled_routine *routines;
    const uint32_t *code; /* of one routine after another */
    uint16_t registers, terms;
};

/* In the order of sx_curves. No curve points at its own, so only the driver links them. */
extern const struct sx_precompiled sx_precompiled[];

#endif
