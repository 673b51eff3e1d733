/* A call that marks the stack, and then a deeper one that wipes it. */
#include "burn.h"

#define MARKER ((uintptr_t)0xa5c3a5c3)

SX_NOINLINE static void scribble(void)
{
    volatile uintptr_t words[64];
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = MARKER;
}

SX_NOINLINE static int worker(sx_floor *mark, sx_floor *floor)
{
    volatile uintptr_t words[128];
    words[0] = 0;
    sx_reach(mark);
    *floor = sx_stack_floor();
    return (int)words[0];
}

SX_NOINLINE static int both(bool wipes, sx_floor *floor)
{
    scribble();
    return wipes ? SX_WIPED_ALONE(worker(mark, floor)) : worker(&(sx_floor){0}, floor);
}

size_t markers_left(bool wipes)
{
    sx_floor floor;
    size_t count = 0;
    both(wipes, &floor);
    for (sx_floor at = floor; at < (sx_floor)&floor; at += sizeof MARKER)
        count += *(volatile uintptr_t *)at == MARKER;
    return count;
}
