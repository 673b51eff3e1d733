#include "engine/accel/schedule.h"

static size_t terms(const struct sx_step *step)
{
    return sx_most(step->count / 2u, 1);
}

/* Tile cycles: the products, then the quotient q and q p of the reduction. */
static size_t product_cycles(const sx_device *d, const struct sx_step *step)
{
    return terms(step) * d->words * d->words;
}

static size_t quotient_cycles(const sx_device *d)
{
    return d->words * (d->words + 1u) / 2;
}

static size_t reduction_cycles(const sx_device *d)
{
    return quotient_cycles(d) + d->words * d->words;
}

static size_t latency(const sx_device *d, const struct sx_step *step)
{
    if (sx_op_multiplies(step->op))
        return sx_most(product_cycles(d, step), d->pass_delay) +
               sx_most(quotient_cycles(d), d->pass_delay) + d->words * d->words + d->mul_delay;
    return step->op == SX_OP_TEST || step->op == SX_OP_DIGIT ? 1 : d->words + d->add_delay;
}

static struct sx_step *producer(struct sx_recording *rec, sx_value value)
{
    return value < SX_OPERANDS ? NULL : &rec->steps[value - SX_OPERANDS];
}

static void lift(struct sx_step *earlier, size_t height)
{
    if (earlier)
        earlier->height = (uint16_t)sx_most(earlier->height, height);
}

static void add_latencies(const sx_device *d, struct sx_recording *rec)
{
    for (size_t i = rec->count; i-- > 0;) {
        struct sx_step *step = &rec->steps[i];
        step->height = (uint16_t)(step->height + latency(d, step));
        for (unsigned k = 0; k < sx_step_reads(step); k++)
            lift(producer(rec, step->sources[k]), step->height);
        if (step->after != SX_NONE)
            lift(&rec->steps[step->after], step->height - latency(d, step));
    }
}

/* The greatest height among the steps that read what an operand held on entry. */
static uint16_t height_of_operand(const struct sx_recording *rec, sx_handle operand)
{
    size_t height = 0;
    for (const struct sx_step *step = rec->steps; step < rec->steps + rec->count; step++)
        for (unsigned k = 0; k < sx_step_reads(step); k++)
            if (step->sources[k] == operand)
                height = sx_most(height, step->height);
    return (uint16_t)height;
}

/* Most routines are repeated, so a result is as urgent as the next run's use of it. */
void sx_schedule_begin(const sx_device *d, struct sx_recording *rec)
{
    struct sx_step *const end = rec->steps + rec->count;
    add_latencies(d, rec);
    for (struct sx_step *step = rec->steps; step < end; step++)
        step->done = step->home == SX_NONE ? 0 : height_of_operand(rec, step->home);
    for (struct sx_step *step = rec->steps; step < end; step++)
        step->height = step->done;
    add_latencies(d, rec);
}

/* The first cycle in which a step can issue, or SIZE_MAX while it waits for another. */
static size_t earliest(struct sx_recording *rec, const struct sx_clock *clock,
                       const struct sx_step *step)
{
    size_t cycle = sx_most(clock->issue, sx_op_multiplies(step->op) ? clock->gather : clock->adder);
    for (unsigned k = 0; k < sx_step_reads(step); k++) {
        const struct sx_step *source = producer(rec, step->sources[k]);
        if (source && !source->issued)
            return SIZE_MAX;
        if (source)
            cycle = sx_most(cycle, source->done);
    }
    if (step->after == SX_NONE)
        return cycle;
    const struct sx_step *before = &rec->steps[step->after];
    if (!before->issued)
        return SIZE_MAX;
    return before->op == SX_OP_ISZERO ? sx_most(cycle, before->done) : cycle;
}

static void issue(const sx_device *d, struct sx_clock *clock, struct sx_step *step, size_t cycle)
{
    size_t done = cycle + latency(d, step);
    clock->issue = cycle + terms(step);
    if (sx_op_multiplies(step->op)) {
        const size_t start = sx_most(clock->issue, clock->pass);
        const size_t products = product_cycles(d, step);
        clock->gather = start;
        clock->tile = sx_most(clock->tile, start) + products + reduction_cycles(d);
        clock->pass = clock->tile - reduction_cycles(d);
        /* The passes of another multiplication usually come between its own. */
        done = start - 1 + latency(d, step) + reduction_cycles(d);
    } else if (latency(d, step) > 1) {
        clock->adder = cycle + d->words;
    }
    step->done = (uint16_t)done;
    step->issued = true;
}

struct sx_step *sx_schedule_next(const sx_device *d, struct sx_recording *rec,
                                 struct sx_clock *clock, bool frugal)
{
    struct sx_step *best = NULL;
    size_t best_cycle = SIZE_MAX;
    for (struct sx_step *step = rec->steps; step < rec->steps + rec->count; step++) {
        const size_t cycle = step->issued ? SIZE_MAX : earliest(rec, clock, step);
        if (cycle < best_cycle || (best && cycle == best_cycle && step->height > best->height)) {
            best = step;
            best_cycle = cycle;
        }
        if (best && frugal)
            break; /* formulas are written to need few temporaries in their own order */
    }
    if (best)
        issue(d, clock, best, best_cycle);
    return best;
}
