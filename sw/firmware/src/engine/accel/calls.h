/* What a formula's steps become: commands in the queue, a routine or a script. */
#ifndef SX_ACCEL_CALLS_H
#define SX_ACCEL_CALLS_H

#include "engine/accel/recording.h"

/* The accelerator engine's `field`. Passing it by value is what frees a function's temporaries. */
typedef struct {
    sx_context *ctx;
    sx_handle top; /* the first free temporary */
    uint16_t degree;
} sx_view;

/* Stands for void (sx_view, sx_handle...) with one to three handles. */
typedef void (*sx_formula)(void);

/* One step. A sum of products lists all its factors. */
void sx_calls_step(sx_device *d, unsigned op, sx_handle r, const sx_handle *sources,
                   unsigned count);

/* Temporaries have passed the last register for them, which only a recording may. */
void sx_calls_overflow(sx_device *d, unsigned top);

enum { SX_MAX_ARITY = 3 };

struct sx_call {
    sx_view view;
    sx_formula formula;
    uint16_t arity;
    sx_handle arguments[SX_MAX_ARITY]; /* zeros after the last */
};

/* Has the formula take its steps. */
static inline void sx_calls_invoke(const struct sx_call *call)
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

/* Runs a formula that calls routines, as a script if it can. */
void sx_calls_script(const struct sx_call *call);

/* Runs a formula `times` times, as a routine if it can. */
void sx_calls_run(const struct sx_call *call, unsigned times);

/* Runs it once for each digit. */
void sx_calls_run_digits(const struct sx_call *call, const uint8_t *digits, unsigned count);

#endif
