#include "engine/accel/scripts.h"

#if SX_WITH_ACCELERATOR

#define MAX_SCRIPTS (SX_SCRIPT_SLOTS_ * 7 / 8)

/* All that a script depends on, besides its formula and the curve. */
static uint32_t key_of(const struct sx_call *call)
{
    const sx_handle *x = call->arguments;
    const uint32_t place = x[0] | x[1] << 7 | x[2] << 14 | (uint32_t)call->view.top << 21;
    const uint32_t cramped = sx_is_cramped(&call->view.ctx->accel_);
    return place | (call->view.degree - 1u) << 29 | cramped << 31;
}

/* The script's slot, or the free one where it belongs. */
static struct sx_script_ *slot_of(sx_device *d, sx_formula formula, uint32_t key)
{
    for (uint32_t i = ((uint32_t)(uintptr_t)formula + key) * 0x9E3779B1u >> 24;; i++) {
        struct sx_script_ *slot = &d->scripts[i % SX_SCRIPT_SLOTS_];
        if (!slot->formula || (slot->formula == formula && slot->key == key))
            return slot;
    }
}

/* Returns null if there was no room. Nothing has run, so the caller can try another way. */
SX_NOINLINE static const struct sx_script_ *write_script(const struct sx_call *call)
{
    sx_device *d = &call->view.ctx->accel_;
    const uint16_t start = d->scripts_end;
    struct sx_draft draft;
    draft.count = 0;
    draft.end = start;
    draft.spoilt = false;
    sx_device_draft(d, &draft);
    sx_calls_invoke(call);
    sx_device_draft(d, NULL);
    if (draft.spoilt)
        return NULL;
    struct sx_script_ *slot = slot_of(d, call->formula, key_of(call));
    *slot = (struct sx_script_){call->formula, key_of(call), start, (uint16_t)(draft.end - start)};
    d->scripts_end = draft.end;
    d->script_count++;
    return slot;
}

static const struct sx_script_ *script_for(const struct sx_call *call)
{
    sx_device *d = &call->view.ctx->accel_;
    const struct sx_script_ *script = slot_of(d, call->formula, key_of(call));
    if (script->formula)
        return script;
    if (d->script_count != MAX_SCRIPTS && (script = write_script(call)) != NULL)
        return script;
    sx_device_finish(d);
    sx_forget_scripts(d);
    return write_script(call);
}

void sx_scripts_run(const struct sx_call *call, unsigned times)
{
    sx_device *d = &call->view.ctx->accel_;
    const bool scripted = d->scripts_start < d->program_size && !d->draft && d->status == SX_OK;
    const struct sx_script_ *script = scripted ? script_for(call) : NULL;
    if (!script) {
        while (times--)
            sx_calls_invoke(call);
        return;
    }
    const unsigned together = script->length <= SX_MAX_LENGTH ? times : 1;
    for (; times; times -= together)
        for (unsigned done = 0; done < script->length; done += SX_MAX_LENGTH)
            sx_device_repeat(d, SX_OP_RUN, script->address + done,
                             (unsigned)sx_least(script->length - done, SX_MAX_LENGTH), together);
    d->bound = 0; /* it may have bound others */
}

#endif
