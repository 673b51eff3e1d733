/*
 * Field operations, which the public API keeps private, for benchmarks and tests. As it stands this
 * file is compiled for the software engine; accel.c compiles it again for the accelerator.
 */
#pragma GCC diagnostic ignored "-Wunused-function" /* most formulas are not needed here */

#include "api/run.h"
#include "formulas/fields.h"
#include "formulas/roots.h"

/* In the order of field.py. */
enum verb { ADD, MUL, INVERT, INVERT_ALL, SQRT };

struct field_job {
    enum verb verb;
    unsigned degree, count, repeats;
    const uint32_t *in;
    uint32_t *out;
};

SX_DECLARE_OPERATION(field_apply);

static void add_second(field f, reg x)
{
    f_add(f, x, x, AT(x, 1));
}

static void mul_second(field f, reg x)
{
    f_mul(f, x, x, AT(x, 1));
}

static void apply_to_all(field f, enum verb verb, reg x, unsigned count)
{
    TEMP(y, count);
    if (verb == INVERT_ALL)
        f_invert_all(f, y, x, count);
    else
        for (unsigned i = 0; i < count; i++)
            (verb == SQRT ? f_sqrt : f_invert)(f, AT(y, i), AT(x, i));
    f_copy(f, x, y, count);
}

void OPERATION(field_apply)(sx_context *ctx, const void *argument)
{
    const struct field_job *job = argument;
    field f = field_of(ctx, job->degree == 1 ? SX_G1 : SX_G2);
    TEMP(x, job->count);
    f_load(f, x, job->in, job->count);
    if (job->verb == ADD) {
        REPEAT(job->repeats, add_second, x);
    } else if (job->verb == MUL) {
        REPEAT(job->repeats, mul_second, x);
    } else {
        for (unsigned i = 0; i < job->repeats; i++)
            apply_to_all(f, job->verb, x, job->count);
    }
    f_store(f, job->out, x, job->count);
}

#ifndef SX_FOR_ACCELERATOR
/* Both arrays hold `count` elements of Fp or Fq, as plain integers below p. */
sx_status bench_field(sx_context *ctx, uint32_t *out, const uint32_t *in, unsigned count,
                      unsigned degree, unsigned verb, unsigned repeats)
{
    if (count < (verb <= MUL ? 2u : 1u))
        return SX_ERR_ARGUMENT;
    const struct field_job job = {(enum verb)verb, degree, count, repeats, in, out};
    return sx_run(ctx, SX_PUBLIC, SX_ENGINES(field_apply), &job);
}
#endif
