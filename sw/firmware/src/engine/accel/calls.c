#include "engine/accel/calls.h"

#if SX_WITH_ACCELERATOR

#define MAX_ROUTINES (SX_ROUTINE_SLOTS_ * 7 / 8)
#define MAX_LENGTH   (SX_INSN_LENGTH_MASK + 1)
#define MAX_REPEAT   (SX_INSN_COUNT_MASK + 1)

void sx_listen(struct sx_listener *listener, unsigned op, sx_handle r, const sx_handle *sources,
               unsigned count)
{
    if (!SX_WITH_PRECOMPILED || listener->recording) {
        sx_recording_add(listener->recording, op, r, sources, count);
        return;
    }
    sx_print_add(listener->print, op << 24 | count << 16 | r);
    for (unsigned i = 0; i < count; i += 2)
        sx_print_add(listener->print, sources[i] | (uint32_t)sources[i + 1] << 16);
}

void sx_calls_step(sx_device *d, unsigned op, sx_handle r, const sx_handle *sources, unsigned count)
{
    if (SX_WITH_ROUTINES && d->listener) {
        sx_listen(d->listener, op, r, sources, count);
    } else {
        uint32_t words[SX_MAX_SOURCES / 2];
        const unsigned length = sx_encode_step(words, op, r, sources, count);
        for (unsigned i = 0; i < length; i++)
            sx_device_command(d, words[i]);
    }
}

/* Formulas over Fp3 and Fp4 are too long to record, so there only the products are routines. */
static inline bool is_recorded(const struct sx_call *call)
{
    return sx_stores_routines(&call->view.ctx->accel_) &&
           !(SX_NEED_ABOVE_FP2 && call->view.degree > 2);
}

void sx_calls_overflow(sx_device *d, unsigned top)
{
    if (!SX_WITH_ROUTINES || !d->listener)
        sx_device_fail(d, SX_ERR_ACCEL_TOO_SMALL);
    else if (d->listener->recording)
        d->listener->recording->full |= top > SX_MAX_NAMES;
}

static void invoke(const struct sx_call *call)
{
    const sx_handle *x = call->arguments;
    if (call->arity == 1)
        ((void (*)(sx_view, sx_handle))call->formula)(call->view, x[0]);
    else if (call->arity == 2)
        ((void (*)(sx_view, sx_handle, sx_handle))call->formula)(call->view, x[0], x[1]);
    else
        ((void (*)(sx_view, sx_handle, sx_handle, sx_handle))call->formula)(call->view, x[0], x[1],
                                                                            x[2]);
}

/*
 * Arguments that are the same share a base, so the recording sees exactly which writes and reads
 * meet. The shape holds each argument's base, two bits apiece, above one bit for the field. Its
 * top bit says that the routine may use fewer registers than usual.
 */
static unsigned shape_of(const struct sx_call *call)
{
    const sx_device *d = &call->view.ctx->accel_;
    const unsigned cramped =
        SX_NEED_ABOVE_FP2 && d->registers - d->temporaries_end < SX_ROUTINE_REGISTERS;
    const sx_handle *x = call->arguments;
    const unsigned second = x[1] == x[0] ? 1 : 2, third = x[2] == x[0] ? 1 : x[2] == x[1] ? 2 : 3;
    return (call->view.degree - 1u) | 1u << 1 | second << 3 | third << 5 | cramped << 7;
}

/* The routine's slot, or the free one where it belongs. */
static struct sx_routine_ *slot_of(sx_device *d, sx_formula formula, unsigned shape)
{
    for (uint32_t i = ((uint32_t)(uintptr_t)formula + shape) * 0x9E3779B1u >> 16;; i++) {
        struct sx_routine_ *slot = &d->routines[i % SX_ROUTINE_SLOTS_];
        if (!slot->formula || (slot->formula == formula && slot->shape == shape))
            return slot;
    }
}

static void play_to(struct sx_listener *listener, const struct sx_call *formal)
{
    sx_device *d = &formal->view.ctx->accel_;
    d->listener = listener;
    invoke(formal);
    d->listener = NULL;
}

/* Points PROGRAM_ADDRESS at room for a routine, if need be by forgetting all the others. */
static bool make_room(sx_device *d, size_t length)
{
    if (length > sx_least(MAX_LENGTH, d->program_size)) {
        sx_device_fail(d, SX_ERR_ACCEL_TOO_SMALL);
        return false;
    }
    if (d->routine_count == MAX_ROUTINES || d->program_used + length > d->program_size) {
        sx_device_finish(d);
        sx_forget_routines(d);
    }
    sx_device_set(d, SX_REG_PROGRAM_ADDRESS, d->program_used);
    return true;
}

/* This and the next store a routine, and return its length or 0. */
static uint32_t copy_precompiled(const struct sx_call *formal)
{
    sx_device *d = &formal->view.ctx->accel_;
    struct sx_listener listener = {NULL, {d->temporaries_end, d->registers}};
    play_to(&listener, formal);
    const uint32_t *routine = sx_precompiled_find(formal->view.ctx->curve_, listener.print);
    if (!routine || !make_room(d, routine[SX_PRECOMPILED_LENGTH]))
        return 0;
    sx_device_stream(d, SX_REG_PROGRAM_DATA, routine + SX_PRECOMPILED_CODE,
                     routine[SX_PRECOMPILED_LENGTH]);
    return routine[SX_PRECOMPILED_LENGTH];
}

/* Its frame is large, so it stays out of line. */
SX_NOINLINE static uint32_t record(const struct sx_call *formal)
{
    sx_device *d = &formal->view.ctx->accel_;
    struct sx_recording recording;
    sx_recording_begin(&recording);
    play_to(&(struct sx_listener){.recording = &recording}, formal);
    const unsigned bound = sx_recording_end(&recording);
    return make_room(d, recording.full ? SIZE_MAX : bound) ? sx_compile(d, &recording) : 0;
}

/* Returns the new routine, or null. */
SX_NOINLINE static const struct sx_routine_ *learn(struct sx_call formal, unsigned shape)
{
    sx_device *d = &formal.view.ctx->accel_;
    for (unsigned i = 0; i < SX_MAX_ARITY; i++)
        formal.arguments[i] = (sx_handle)((shape >> (1 + 2 * i) & 3) << SX_OPERAND_BASE_SHIFT);
    formal.view.top = SX_OPERANDS;

    uint32_t length = SX_WITH_PRECOMPILED ? copy_precompiled(&formal) : 0;
    if (!length && !(length = record(&formal)))
        return NULL;
    struct sx_routine_ *slot = slot_of(d, formal.formula, shape);
    *slot = (struct sx_routine_){formal.formula, d->program_used, length - 1, shape};
    d->program_used = (uint16_t)(d->program_used + length);
    d->routine_count++;
    return slot;
}

void sx_calls_run(const struct sx_call *call, unsigned times)
{
    sx_device *d = &call->view.ctx->accel_;
    if (d->status != SX_OK)
        return;
    if (!is_recorded(call) || d->listener) {
        while (times--)
            invoke(call);
        return;
    }

    const sx_handle *x = call->arguments;
    const unsigned shape = shape_of(call);
    const struct sx_routine_ *slot = slot_of(d, call->formula, shape);
    if (!slot->formula && !(slot = learn(*call, shape)))
        return;
    const uint32_t run = SX_OP_CALL << SX_INSN_OP_SHIFT |
                         (uint32_t)slot->address << SX_INSN_ADDRESS_SHIFT |
                         (uint32_t)slot->last << SX_INSN_LENGTH_SHIFT;
    const uint32_t bind = sx_instruction(SX_OP_BIND, x[0], x[1], x[2]);
    if (times && bind != d->bound)
        sx_device_command(d, d->bound = bind);
    while (times) {
        const unsigned now = (unsigned)sx_least(times, MAX_REPEAT);
        sx_device_command(d, run | (now - 1) << SX_INSN_COUNT_SHIFT);
        times -= now;
    }
}

void sx_calls_rehearse(sx_device *d, bool on)
{
    d->rehearsing = on;
    d->queue_free = 0; /* so that each command takes the path that looks */
    d->bound = 0;
}

/*
 * Neither queue may fill while the device waits on the other. So a call goes ahead of its digits,
 * and a digit ahead of a formula that is sent step by step.
 */
void sx_calls_run_digits(const struct sx_call *call, const uint8_t *digits, unsigned count)
{
    sx_device *d = &call->view.ctx->accel_;
    for (; count && !is_recorded(call); count--) {
        sx_device_input(d, &(uint32_t){*digits++}, 1);
        sx_calls_run(call, 1);
    }
    while (count) {
        const unsigned now = (unsigned)sx_least(count, MAX_REPEAT);
        uint32_t words[MAX_REPEAT];
        sx_calls_run(call, now);
        for (unsigned i = 0; i < now; i++)
            words[i] = *digits++;
        sx_device_input(d, words, now);
        count -= now;
    }
}

#endif
