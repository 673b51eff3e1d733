/*
 * Runs a list of the engine interface's operations, for test_differential.py. As it stands this
 * file is compiled for the software engine; arithmetic_accel.c compiles it for the accelerator.
 */
#pragma GCC diagnostic ignored "-Wunused-function"

#include "api/run.h"
#include "engine/contract.h"

/* In the order of test_differential.py. INVERT is for Fp alone, and the rest after it for Fp2. */
enum { ADD, SUB, NEG, SCALE, ADD_SCALED, MUL, SQR, DOT2, DOT3, IF_ZERO };
enum { INVERT = IF_ZERO + 1, CONJ, ADD_I, MUL_FP };
enum { OPERANDS = 6 };

struct step {
    uint8_t verb;
    int8_t k;
    uint8_t x[OPERANDS];
};

/* Step i writes the element after the OPERANDS inputs and the i results before it. */
struct program {
    unsigned degree, count;
    const struct step *steps;
    const uint32_t *in;
    uint32_t *out;
};

SX_DECLARE_OPERATION(interpret);

static void perform(field f, reg r, creg x, struct step s)
{
    const creg a = AT(x, s.x[0]), b = AT(x, s.x[1]), c = AT(x, s.x[2]), d = AT(x, s.x[3]);
    switch (s.verb) {
    case ADD:
        f_add(f, r, a, b);
        break;
    case SUB:
        f_sub(f, r, a, b);
        break;
    case NEG:
        f_neg(f, r, a);
        break;
    case SCALE:
        f_scale(f, r, s.k, a);
        break;
    case ADD_SCALED:
        f_add_scaled(f, r, a, s.k, b);
        break;
    case MUL:
        f_mul(f, r, a, b);
        break;
    case SQR:
        f_sqr(f, r, a);
        break;
    case DOT2:
        DOT(r, a, b, c, d);
        break;
    case DOT3:
        DOT(r, a, b, c, d, AT(x, s.x[4]), AT(x, s.x[5]));
        break;
    case IF_ZERO:
        f_select(f, r, f_is_zero(f, a), b, c, 1);
        break;
    case INVERT:
        fp_invert(f, r, a);
        break;
    case CONJ:
        fq_conj(f, r, a);
        break;
    case ADD_I:
        fq_add_i(f, r, a, b);
        break;
    case MUL_FP: {
        TEMP(real, 1);
        fq_real(f, real, b);
        fq_mul_fp(f, r, a, real);
        break;
    }
    }
}

void OPERATION(interpret)(sx_context *ctx, const void *job)
{
    const struct program *program = job;
    field f = field_of(ctx, program->degree == 1 ? SX_G1 : SX_G2);
    TEMP(x, OPERANDS + program->count);
    f_load(f, x, program->in, OPERANDS);
    for (unsigned i = 0; i < program->count; i++)
        perform(f, AT(x, OPERANDS + i), x, program->steps[i]);
    f_store(f, program->out, AT(x, OPERANDS), program->count);
}

#ifndef SX_FOR_ACCELERATOR
sx_status test_interpret(sx_context *ctx, uint32_t *out, const uint32_t *in,
                         const struct step *steps, unsigned count, unsigned degree)
{
    const struct program program = {degree, count, steps, in, out};
    return sx_run(ctx, SX_PUBLIC, SX_ENGINES(interpret), &program);
}

/* The engine's Montgomery radix is 2^32 to this power. */
unsigned test_radix_words(const sx_context *ctx)
{
    return ctx->accel_.transport ? ctx->accel_.bus_words : ctx->curve_->p.words;
}

/* An element of Fp as the software kernels see it. */
void test_loaded(const sx_context *ctx, uint32_t *out, const uint32_t *in)
{
    f_load((field){ctx->curve_->fields, ctx->curve_->p.words}, out, in, 1);
}
#endif
