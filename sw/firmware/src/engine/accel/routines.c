#include "engine/accel/routines.h"

#include "engine/accel/precompiled.h"

#if SX_WITH_ACCELERATOR

#define MAX_ROUTINES (SX_ROUTINE_SLOTS_ * 7 / 8)

/*
 * Arguments that are the same share a base, so the recording sees exactly which writes and reads
 * meet. The shape holds each argument's base, two bits apiece, above one bit for the field. Its
 * top bit says that the routine may use fewer registers than usual.
 */
static unsigned shape_of(const struct sx_call *call)
{
    const unsigned cramped = sx_is_cramped(&call->view.ctx->accel_);
    const sx_handle *x = call->arguments;
    const unsigned second = x[1] == x[0] ? 1 : 2, third = x[2] == x[0] ? 1 : x[2] == x[1] ? 2 : 3;
    return (call->view.degree - 1u) | 1u << 1 | second << 3 | third << 5 | cramped << 7;
}

/* The routine's slot, or the free one where it belongs. */
SX_INLINE struct sx_routine_ *slot_of(sx_device *d, sx_formula formula, unsigned shape)
{
    for (uint32_t i = ((uint32_t)(uintptr_t)formula + shape) * 0x9E3779B1u >> 16;; i++) {
        struct sx_routine_ *slot = &d->routines[i % SX_ROUTINE_SLOTS_];
        if (!slot->formula || (slot->formula == formula && slot->shape == shape))
            return slot;
    }
}

/* Makes room at `routines_end`, if need be by forgetting all the others. */
static bool make_room(sx_device *d, size_t length)
{
    if (length > sx_least(SX_MAX_LENGTH, d->scripts_start)) {
        sx_device_fail(d, SX_ERR_ACCEL_TOO_SMALL);
        return false;
    }
    if (d->routine_count == MAX_ROUTINES || d->routines_end + length > d->scripts_start) {
        sx_device_finish(d);
        sx_forget_routines(d);
    }
    return true;
}

/* This and the next store a routine, and return its length or 0. */
static uint32_t copy_precompiled(sx_context *ctx, sx_formula formula, unsigned shape)
{
#if SX_WITH_PRECOMPILED
    sx_device *d = &ctx->accel_;
    const struct sx_precompiled *all = &sx_precompiled[sx_curve_index(ctx->curve_)];
    const struct sx_precompiled_routine *routine = all->routines;
    const uint32_t *code = all->code;
    while (routine->formula && (routine->formula != formula || routine->shape != shape))
        code += routine++->length;
    if (!routine->formula || d->registers != all->registers || d->max_terms < all->terms ||
        !make_room(d, routine->length))
        return 0;
    sx_device_program(d, d->routines_end, code, routine->length);
    return routine->length;
#else
    (void)ctx, (void)formula, (void)shape;
    return 0;
#endif
}

/* Its frame is large, so it stays out of line. */
SX_NOINLINE static uint32_t record(struct sx_call formal, unsigned shape)
{
    sx_device *d = &formal.view.ctx->accel_;
    struct sx_recording recording;
    for (unsigned i = 0; i < SX_MAX_ARITY; i++)
        formal.arguments[i] = (sx_handle)((shape >> (1 + 2 * i) & 3) << SX_OPERAND_BASE_SHIFT);
    formal.view.top = SX_OPERANDS;

    sx_recording_begin(&recording);
    d->recording = &recording;
    sx_calls_invoke(&formal);
    d->recording = NULL;
    const unsigned bound = sx_recording_end(&recording);
    return make_room(d, recording.full ? SIZE_MAX : bound) ? sx_compile(d, &recording) : 0;
}

SX_NOINLINE static const struct sx_routine_ *store(const struct sx_call *call, unsigned shape)
{
    sx_device *d = &call->view.ctx->accel_;
    uint32_t length = copy_precompiled(call->view.ctx, call->formula, shape);
    if (!length && !(length = record(*call, shape)))
        return NULL;
    struct sx_routine_ *slot = slot_of(d, call->formula, shape);
    *slot = (struct sx_routine_){call->formula, d->routines_end, length - 1, shape};
    d->routines_end = (uint16_t)(d->routines_end + length);
    d->routine_count++;
    return slot;
}

const struct sx_routine_ *sx_routine_for(const struct sx_call *call)
{
    const unsigned shape = shape_of(call);
    const struct sx_routine_ *slot = slot_of(&call->view.ctx->accel_, call->formula, shape);
    return slot->formula ? slot : store(call, shape);
}

#endif
