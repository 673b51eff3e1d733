#include "engine/accel/calls.h"

#include "engine/accel/routines.h"
#include "engine/accel/scripts.h"

#if SX_WITH_ACCELERATOR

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

/* Formulas over Fp3 and Fp4 are too long to record. They are scripts, and their products routines.
 */
static inline bool is_above_fp2(const struct sx_call *call)
{
    return SX_NEED_ABOVE_FP2 && call->view.degree > 2;
}

static inline bool is_recorded(const struct sx_call *call)
{
    return sx_stores_routines(&call->view.ctx->accel_) && !is_above_fp2(call);
}

void sx_calls_overflow(sx_device *d, unsigned top)
{
    if (SX_WITH_ROUTINES && d->recording)
        d->recording->full |= top > SX_MAX_NAMES;
    else
        sx_device_fail(d, SX_ERR_ACCEL_TOO_SMALL);
}

void sx_calls_run(const struct sx_call *call, unsigned times)
{
    sx_device *d = &call->view.ctx->accel_;
    if (d->status != SX_OK || !times)
        return;
    if (!sx_stores_routines(d) || d->recording) {
        while (times--)
            sx_calls_invoke(call);
        return;
    }
    if (is_above_fp2(call)) {
        sx_scripts_run(call, times);
        return;
    }
    const struct sx_routine_ *routine = sx_routine_for(call);
    if (!routine)
        return;
    const sx_handle *x = call->arguments;
    const uint32_t bind = sx_instruction(SX_OP_BIND, x[0], x[1], x[2]);
    if (bind != d->bound)
        sx_device_command(d, d->bound = bind);
    sx_device_repeat(d, SX_OP_CALL, routine->address, routine->last + 1u, times);
}

void sx_calls_script(const struct sx_call *call)
{
    if (!is_recorded(call)) {
        sx_calls_invoke(call);
        return;
    }
    sx_scripts_run(call, 1);
    sx_device_start(&call->view.ctx->accel_);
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
        const unsigned now = (unsigned)sx_least(count, SX_MAX_REPEAT);
        uint32_t words[SX_MAX_REPEAT];
        sx_calls_run(call, now);
        for (unsigned i = 0; i < now; i++)
            words[i] = *digits++;
        sx_device_input(d, words, now);
        count -= now;
    }
}

#endif
