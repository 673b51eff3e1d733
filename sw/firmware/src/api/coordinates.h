/* Coordinates from outside, on their way from bytes to integers below p. */
#ifndef SX_API_COORDINATES_H
#define SX_API_COORDINATES_H

#include "api/layout.h"

/* Checks the size and padding, and reads the coordinates without their flags. */
sx_status sx_read_coordinates(const sx_context *ctx, const struct sx_layout *layout,
                              uint32_t *words, const uint8_t *bytes, size_t size);

sx_status sx_check_range(const sx_context *ctx, const uint32_t *words, size_t count);

#endif
