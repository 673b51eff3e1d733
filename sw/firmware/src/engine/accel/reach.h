/* The driver's part in measuring the stack: see math/stack.h. */
#ifndef SX_ACCEL_REACH_H
#define SX_ACCEL_REACH_H

#include "math/stack.h"
#include "sextic/context.h"

/* For each function that hands operands to the transport, or takes them from it. */
SX_INLINE void sx_device_reach(const struct sx_accel_ *d)
{
#if SX_WITH_ACCELERATOR
    const void *ctx = (const char *)d - offsetof(sx_context, accel_);
    sx_reach(&((const sx_context *)ctx)->reached_);
#else
    (void)d;
#endif
}

#endif
