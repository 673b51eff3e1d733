/* Gives each step of a recording its register, in the order of the schedule, and writes it out. */
#include "engine/accel/schedule.h"

/* With fewer free registers than this, the schedule falls back to the formula's own order. */
#define RESERVE 10

/* First in, first out, so that a register is reused as long as possible after its last read. */
struct pool {
    sx_handle ring[SX_ROUTINE_REGISTERS];
    unsigned first, count;
};

static void give(struct pool *pool, sx_handle r)
{
    pool->ring[(pool->first + pool->count++) % SX_ROUTINE_REGISTERS] = r;
}

static sx_handle take(sx_device *d, struct pool *pool)
{
    if (!pool->count) {
        sx_device_fail(d, SX_ERR_ACCEL_TOO_SMALL);
        return pool->ring[0];
    }
    pool->count--;
    return pool->ring[pool->first++ % SX_ROUTINE_REGISTERS];
}

/* Where a value is. After its last read, its register goes back to the pool. */
static sx_handle consume(struct sx_recording *rec, struct pool *pool, sx_value value)
{
    const bool last = !--rec->readers[value];
    if (value < SX_OPERANDS)
        return value;
    const struct sx_step *step = &rec->steps[value - SX_OPERANDS];
    if (last && step->home == SX_NONE)
        give(pool, step->place);
    return step->place;
}

/* A result goes straight home, unless the old value there has reads to come. */
static sx_handle place(sx_device *d, const struct sx_recording *rec, struct pool *pool,
                       const struct sx_step *step)
{
    if (!sx_op_has_result(step->op))
        return 0;
    if (step->home != SX_NONE && !rec->readers[step->home])
        return step->home;
    const sx_handle r = take(d, pool);
    if (step->home == SX_NONE && !rec->readers[SX_OPERANDS + (step - rec->steps)])
        give(pool, r);
    return r;
}

/* Appends to a routine of `before` instructions, and returns its new length. */
static unsigned emit(sx_device *d, unsigned before, unsigned op, sx_handle r,
                     const sx_handle *sources, unsigned count)
{
    uint32_t words[SX_MAX_SOURCES / 2];
    const unsigned length = sx_encode_step(words, op, r, sources, count);
    sx_device_program(d, d->routines_end + before, words, length);
    return before + length;
}

unsigned sx_compile(sx_device *d, struct sx_recording *rec)
{
    struct pool pool = {{0}, 0, 0};
    struct sx_clock clock = {0};
    struct sx_step *step;
    unsigned length = 0;
    for (unsigned r = d->temporaries_end; r < d->registers; r++)
        give(&pool, (sx_handle)r);

    sx_schedule_begin(d, rec);
    while (d->status == SX_OK && (step = sx_schedule_next(d, rec, &clock, pool.count < RESERVE))) {
        sx_handle sources[SX_MAX_SOURCES];
        for (unsigned k = 0; k < step->count; k++)
            sources[k] =
                k < sx_step_reads(step) ? consume(rec, &pool, step->sources[k]) : step->sources[k];
        step->place = place(d, rec, &pool, step);
        length = emit(d, length, step->op, step->place, sources, step->count);
    }
    for (step = rec->steps; step < rec->steps + rec->count; step++)
        if (step->home != SX_NONE && step->place != step->home)
            length = emit(d, length, SX_OP_MOV, step->home, &step->place, 1);
    /* A call cannot be empty. */
    return length ? length : emit(d, 0, SX_OP_MOV, SX_ZERO, &(sx_handle){SX_ZERO}, 1);
}
