/* Taking up an accelerator for a curve, and moving elements in and out of it. */
#ifndef SX_ACCEL_SESSION_H
#define SX_ACCEL_SESSION_H

#include "engine/accel/layout.h"

/* Probes and configures the device, unless it is still just as this context left it. */
void sx_session_begin(sx_device *d, const struct sx_curve *curve);

/* Waits for an operation to end. With `secret`, it leaves nothing of it in the registers. */
void sx_session_end(sx_device *d, const struct sx_curve *curve, bool secret);

/* `count` elements of `degree` plain integers each, with `spare` as free registers to work in. */
void sx_session_load(sx_device *d, const struct sx_curve *curve, sx_handle r, sx_handle spare,
                     const uint32_t *words, unsigned degree, unsigned count);
/* One element, whose zeros are not sent. */
void sx_session_load_public(sx_device *d, const struct sx_curve *curve, sx_handle r,
                            sx_handle spare, const uint32_t *words, unsigned degree);

void sx_session_store(sx_device *d, const struct sx_curve *curve, uint32_t *words, sx_handle spare,
                      sx_handle a, unsigned degree, unsigned count);

#endif
