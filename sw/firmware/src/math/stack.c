#include "math/stack.h"

/* A function of its own lies below all of its caller's frame, however that is laid out. */
SX_NOINLINE sx_floor sx_stack_floor_(void)
{
    __asm__ volatile(""); /* or the compiler may take it for a constant */
    return (sx_floor)__builtin_frame_address(0);
}
