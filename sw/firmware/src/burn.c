/* For any processor but a 32-bit Arm, which has burn_arm.S. */
#include "burn.h"

#ifndef __arm__

/*
 * It takes four arguments, so none of their registers holds a secret if it is pushed to align the
 * frame. The range is more than one object: it has the padding between the two arrays.
 */
SX_NOINLINE __attribute__((no_sanitize_address)) void sx_burn_(void *low, const void *high,
                                                               sx_floor *mark, sx_floor outer)
{
    *mark = outer;
    sx_lower(mark, (sx_floor)low);
    __asm__ volatile("" : "+r"(low), "+r"(high));
    for (volatile uint64_t *word = low; word < (const uint64_t *)high; word++)
        *word = 0;
}

#endif
