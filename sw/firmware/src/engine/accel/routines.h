/* The routines that a device holds, each of which is stored when it is first wanted. */
#ifndef SX_ACCEL_ROUTINES_H
#define SX_ACCEL_ROUTINES_H

#include "engine/accel/calls.h"

/* Returns null if the device has failed, or is too small for the formula. */
const struct sx_routine_ *sx_routine_for(const struct sx_call *call);

#endif
