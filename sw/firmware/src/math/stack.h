/*
 * Measuring how deep the stack goes, while it does. burn.h then wipes just that much.
 *
 * A mark is the lowest address seen so far, or 0 while nothing is measured. A function with an
 * array of secrets reports to one, or else a function that it calls does: by sx_reach() if it has
 * the mark at hand, and otherwise by returning sx_stack_floor(). That measures every frame above
 * too. Left out are only the last, small frames, such as those of words.h: see SX_BURN_MARGIN.
 */
#ifndef SX_STACK_H
#define SX_STACK_H

#include "math/words.h"

typedef uintptr_t sx_floor;

sx_floor sx_stack_floor_(void);

/* The lowest address of the caller's frame, or one just below it. */
SX_INLINE sx_floor sx_stack_floor(void)
{
    sx_floor floor;
#ifdef __arm__ /* quicker than a call. To save lr, the compiler must first make the frame */
    __asm__ volatile("mov %0, sp" : "=r"(floor) : : "lr", "memory");
#else
    floor = sx_stack_floor_();
    __asm__ volatile("" : "+r"(floor)); /* no tail call, which would leave the frame */
#endif
    return floor;
}

/* A mark of 0 is never written, so it may be a constant. */
SX_INLINE void sx_lower(const sx_floor *mark, sx_floor floor)
{
    if (floor < *mark)
        *(sx_floor *)mark = floor;
}

/* Lowers the mark to the caller's floor. */
SX_INLINE void sx_reach(const sx_floor *mark)
{
    sx_lower(mark, sx_stack_floor());
}

#endif
