/*
 * Wiping the stack. Whatever touches a secret runs in a worker that is SX_NOINLINE and reports its
 * depth as math/stack.h says. These macros call it, zero the stack that it used, and give its
 * value.
 */
#ifndef SX_BURN_H
#define SX_BURN_H

#include "math/stack.h"
#include "sextic/context.h"

/*
 * Bytes to wipe below the mark, for a frame with no array: the registers that it saves, which are 9
 * on a Cortex-M, and any variables that find none. Without optimisation, every value has a slot.
 * Except on 32-bit Arm, a protocol may take it once more for each level that it calls through.
 */
#ifndef __OPTIMIZE__
#define SX_BURN_MARGIN (96 * sizeof(void *))
#elif SX_SMALL && defined(__thumb2__)
#define SX_BURN_MARGIN (14 * sizeof(void *))
#else
#define SX_BURN_MARGIN (32 * sizeof(void *))
#endif

/* For a worker that reports to the context's mark, as the engines do. */
#define SX_WIPED(ctx, secrecy, call) SX_WIPED_TO_(&(ctx)->reached_, (secrecy) != SX_PUBLIC, call)

/* For one that has no context to write to. The call passes it `mark`. */
#define SX_WIPED_ALONE(call)                                                                       \
    __extension__({                                                                                \
        sx_floor *const mark = &(sx_floor){0};                                                     \
        SX_WIPED_TO_(mark, true, call);                                                            \
    })

/* The same with a context that is constant or null, and that a protocol may be measuring in. */
#define SX_WIPED_BESIDE(ctx, call) (sx_reach_in(ctx), SX_WIPED_ALONE(call))

SX_INLINE void sx_reach_in(const sx_context *ctx)
{
    if (ctx)
        sx_reach(&ctx->reached_);
}

/*
 * What zeroes the stack must have no frame in it, since a frame has padding that keeps what was
 * there. Calls may nest: `outer` is the mark as it was, which is then lowered to this call's.
 */
#ifdef __arm__

/* Assembly, which needs no frame at all. It zeroes to below the mark, and returns `value`. */
unsigned sx_burn_(unsigned value, sx_floor *mark, sx_floor outer, size_t margin);

#define SX_WIPED_TO_(mark, wanted, call)                                                           \
    __extension__({                                                                                \
        const sx_floor outer_ = *(mark);                                                           \
        if (wanted)                                                                                \
            *(mark) = UINTPTR_MAX;                                                                 \
        unsigned value_ = (call);                                                                  \
        if (wanted)                                                                                \
            value_ = sx_burn_(value_, mark, outer_, SX_BURN_MARGIN);                               \
        __asm__ volatile(""); /* no tail call: the caller's frame may be gone, mark and all */     \
        (__typeof__(call))value_;                                                                  \
    })

#else

void sx_burn_(void *low, const void *high, sx_floor *mark, sx_floor outer);

/*
 * An array of variable length lies below the rest of a frame. So the worker writes only below
 * `edge_`, and `used_` claims that room again, which puts the frame of sx_burn_() below it. `edge_`
 * is zeroed too, as it holds whatever an earlier call left there. It fills the stack's alignment of
 * 16 bytes, or else padding above it would keep that.
 */
#define SX_WIPED_TO_(mark, wanted, call)                                                           \
    __extension__({                                                                                \
        uint64_t edge_[sx_opaque(2)];                                                              \
        const sx_floor outer_ = *(mark);                                                           \
        if (wanted)                                                                                \
            *(mark) = (sx_floor)edge_;                                                             \
        const __typeof__(call) value_ = (call);                                                    \
        if (wanted) {                                                                              \
            uint64_t used_[((sx_floor)edge_ - *(mark) + SX_BURN_MARGIN) / sizeof *edge_];          \
            sx_burn_(used_, edge_ + 2, mark, outer_);                                              \
        }                                                                                          \
        value_;                                                                                    \
    })

#endif

#endif
