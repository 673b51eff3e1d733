#include "engine/accel/recording.h"

unsigned sx_encode_step(uint32_t *words, unsigned op, sx_handle r, const sx_handle *sources,
                        unsigned count)
{
    unsigned length = 0;
    for (; count > 2; count -= 2, sources += 2)
        words[length++] = sx_instruction(SX_OP_MAC, 0, sources[0], sources[1]);
    words[length] = sx_instruction(op, r, count > 0 ? sources[0] : 0, count > 1 ? sources[1] : 0);
    return length + 1;
}

void sx_recording_begin(struct sx_recording *rec)
{
    for (unsigned name = 0; name < SX_MAX_NAMES; name++)
        rec->current[name] = (sx_value)(name < SX_OPERANDS ? name : SX_ZERO);
    for (size_t value = 0; value < sizeof rec->readers; value++)
        rec->readers[value] = 0;
    rec->count = 0;
    rec->last_flag_step = SX_NONE;
    rec->full = false;
}

static sx_value append(struct sx_recording *rec, unsigned op, const sx_value *sources,
                       unsigned count)
{
    if (rec->count == SX_MAX_STEPS) {
        rec->full = true;
        return SX_OPERANDS;
    }
    struct sx_step *step = &rec->steps[rec->count];
    *step = (struct sx_step){(uint8_t)op, (uint8_t)count, .after = SX_NONE, .home = SX_NONE};
    for (unsigned i = 0; i < count; i++)
        step->sources[i] = sources[i];
    for (unsigned i = 0; i < sx_step_reads(step); i++)
        rec->readers[sources[i]]++;
    if (op == SX_OP_SELECT || !sx_op_has_result(op)) {
        step->after = rec->last_flag_step;
        rec->last_flag_step = rec->count;
    }
    return (sx_value)(SX_OPERANDS + rec->count++);
}

void sx_recording_add(struct sx_recording *rec, unsigned op, sx_handle r, const sx_handle *sources,
                      unsigned count)
{
    if (rec->full)
        return;
    sx_value values[SX_MAX_SOURCES] = {0};
    for (unsigned i = 0; i < count; i++)
        values[i] = op == SX_OP_TEST ? sources[i] : rec->current[sources[i]];
    const sx_value result = op == SX_OP_MOV ? values[0] : append(rec, op, values, count);
    if (sx_op_has_result(op))
        rec->current[r] = result;
}

unsigned sx_recording_end(struct sx_recording *rec)
{
    for (unsigned name = 0; name < SX_OPERANDS; name++) {
        sx_value value = rec->current[name];
        if (value == name)
            continue;
        if (value < SX_OPERANDS || rec->steps[value - SX_OPERANDS].home != SX_NONE)
            value = append(rec, SX_OP_MOV, &value, 1);
        rec->steps[value - SX_OPERANDS].home = (sx_handle)name;
    }
    unsigned bound = 1;
    for (const struct sx_step *step = rec->steps; step < rec->steps + rec->count; step++)
        bound += (unsigned)sx_most(step->count / 2u, 1) + (step->home != SX_NONE);
    return bound;
}
