#include "engine/accel/calls.h"

#if SX_WITH_ACCELERATOR

#define MAX_ROUTINES (SX_ROUTINE_SLOTS_ * 7 / 8)
#define MAX_LENGTH   (SX_INSN_LENGTH_MASK + 1)
#define MAX_REPEAT   (SX_INSN_COUNT_MASK + 1)

void sx_calls_step(sx_device *d, unsigned op, sx_handle r, const sx_handle *sources, unsigned count)
{
    if (SX_WITH_ROUTINES && d->recording) {
        sx_recording_add(d->recording, op, r, sources, count);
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
    if (SX_WITH_ROUTINES && d->recording)
        d->recording->full |= top > SX_MAX_NAMES;
    else
        sx_device_fail(d, SX_ERR_ACCEL_TOO_SMALL);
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

/* Returns the new routine, or null. Its frame is large, so it stays out of line. */
SX_NOINLINE static const struct sx_routine_ *record(struct sx_call formal, unsigned shape)
{
    sx_device *d = &formal.view.ctx->accel_;
    struct sx_recording recording;
    for (unsigned i = 0; i < SX_MAX_ARITY; i++)
        formal.arguments[i] = (sx_handle)((shape >> (1 + 2 * i) & 3) << SX_OPERAND_BASE_SHIFT);
    formal.view.top = SX_OPERANDS;

    sx_recording_begin(&recording);
    d->recording = &recording;
    invoke(&formal);
    d->recording = NULL;
    const unsigned bound = sx_recording_end(&recording);
    if (recording.full || bound > sx_least(MAX_LENGTH, d->program_size)) {
        sx_device_fail(d, SX_ERR_ACCEL_TOO_SMALL);
        return NULL;
    }

    if (d->routine_count == MAX_ROUTINES || d->program_used + bound > d->program_size) {
        sx_device_finish(d);
        sx_forget_routines(d);
    }
    const uint32_t address = d->program_used;
    sx_device_set(d, SX_REG_PROGRAM_ADDRESS, address);
    const uint32_t length = sx_compile(d, &recording);
    struct sx_routine_ *slot = slot_of(d, formal.formula, shape);
    *slot = (struct sx_routine_){formal.formula, address, length - 1, shape};
    d->program_used = (uint16_t)(address + length);
    d->routine_count++;
    return slot;
}

void sx_calls_run(const struct sx_call *call, unsigned times)
{
    sx_device *d = &call->view.ctx->accel_;
    if (d->status != SX_OK)
        return;
    if (!is_recorded(call) || d->recording) {
        while (times--)
            invoke(call);
        return;
    }

    const sx_handle *x = call->arguments;
    const unsigned shape = shape_of(call);
    const struct sx_routine_ *slot = slot_of(d, call->formula, shape);
    if (!slot->formula && !(slot = record(*call, shape)))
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
