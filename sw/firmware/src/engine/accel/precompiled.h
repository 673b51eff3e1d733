/*
 * Routines that `make generate` has recorded and scheduled, from the same formulas. One is found by
 * the print of its steps, so a build or a device for which a formula runs differently records it.
 */
#ifndef SX_ACCEL_PRECOMPILED_H
#define SX_ACCEL_PRECOMPILED_H

#include "curve.h"

/* A routine is its print, its length and its instructions. A length of 0 ends a curve's list. */
enum { SX_PRINT_WORDS = 2, SX_PRECOMPILED_LENGTH = SX_PRINT_WORDS, SX_PRECOMPILED_CODE };

/* In the order of sx_curves. No curve points at its own, so only the driver links them. */
extern const uint32_t *const sx_precompiled[];

/* Returns the routine, or null. */
const uint32_t *sx_precompiled_find(const struct sx_curve *curve, const uint32_t *print);

#endif
