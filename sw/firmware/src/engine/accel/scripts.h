/*
 * A script is the commands of a formula, calls included, kept in program memory. It names its
 * registers outright, so it serves again only with the same arguments and temporaries.
 */
#ifndef SX_ACCEL_SCRIPTS_H
#define SX_ACCEL_SCRIPTS_H

#include "engine/accel/calls.h"

/* Runs a formula `times` times by its script, which it writes first if the device has none. */
void sx_scripts_run(const struct sx_call *call, unsigned times);

#endif
