/* What hears a formula's steps in the device's place, while that formula becomes a routine. */
#ifndef SX_ACCEL_LISTENER_H
#define SX_ACCEL_LISTENER_H

#include "engine/accel/precompiled.h"
#include "engine/accel/recording.h"

struct sx_listener {
    struct sx_recording *recording; /* if null, it only takes the print */
    uint32_t print[SX_PRINT_WORDS];
};

/* Two rounds of multiplying and rotating, each of which passes every change on. */
SX_INLINE void sx_print_add(uint32_t *print, uint32_t word)
{
    const uint32_t first = (print[0] ^ word) * 0x9E3779B1u;
    const uint32_t second = (print[1] + first) * 0x85EBCA6Bu;
    print[0] = first << 15 | first >> 17;
    print[1] = second << 13 | second >> 19;
}

/* Sources come in pairs, so one that is alone needs a zero after it. */
void sx_listen(struct sx_listener *listener, unsigned op, sx_handle r, const sx_handle *sources,
               unsigned count);

#endif
