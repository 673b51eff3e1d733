/* The operations that kss.h declares. */
#ifndef BENCH_KSS_CHOICES_H
#define BENCH_KSS_CHOICES_H

#pragma GCC diagnostic ignored "-Wunused-function" /* most formulas are not needed here */
#pragma GCC diagnostic ignored "-Wunused-variable"

#include "kss.h"

/* The combs find their split through this, so it must come before them. */
#define sx_order_of(curve) ((void)(curve), &bench_order)

#include "families/kss18.h"
#include "formulas/comb_wide.h"
#include "formulas/miller_affine.h"

/* value, or its square, times yP - m xP w + c w^3. */
static void absorb_sparse_line(field f, reg value, reg line, creg walk, bool square)
{
    TEMP(before, FPK);
    fq_mul_fp(f, line, line, AT(walk, WALK_X)); /* -m xP */
    if (square)
        fpk_sqr(f, before, value);
    else
        f_copy(f, before, value, FPK);
    fpk_mul_odd_terms(f, value, before, line);
    for (unsigned j = 0; j < FPK; j++) {
        fq_mul_fp(f, AT(before, j), AT(before, j), AT(walk, WALK_Y));
        f_add(f, AT(value, j), AT(value, j), AT(before, j));
    }
}

/* Affine steps with no isomorphism. */
static void sparse_loop(field f, reg value, const sx_pair *pair, const char *steps)
{
    TEMP(walk, WALK);
    TEMP(line, 2);
    TEMP(spare, AFFINE);
    walk_load(f, walk, pair);
    addend(f, AT(walk, WALK_T), steps[0], AT(walk, WALK_Q));

    fpk_set_one(f, value);
    for (size_t step = 1; steps[step]; step++) {
        if (RESTARTS(steps[step]))
            before_restart(f, value, steps[step]);
        walk_step(f, line, walk, steps[step], spare);
        absorb_sparse_line(f, value, line, walk, steps[step] == SX_STEP_DOUBLE && step > 1);
    }
}

void OPERATION(bench_kss_miller)(sx_context *ctx, const void *argument)
{
    const struct bench_loop_job *job = argument;
    field f = field_of(ctx, SX_G2);
    const char *steps = curve_of(f)->miller;
    TEMP(value, FPK);
    if (job->loop == BENCH_PROJECTIVE_LOOP)
        miller_loop(f, value, &job->pair, 1, steps, NULL);
    else if (job->loop == BENCH_SPARSE_LOOP)
        sparse_loop(f, value, &job->pair, steps);
    else
        affine_loop(f, value, &job->pair, 1, steps);
    f_store(f, job->result, value, FPK);
}

/* r = [p^power] a, or [u] a by the l of KSS-18. */
static void next_part(field f, const struct frobenius_group *in, reg r, creg a)
{
    if (bench_power) {
        in->psi(f, r, a);
        REPEAT(bench_power - 1, in->psi, r, r);
        return;
    }
    TEMP(spare, in->group->size);
    f_copy(f, r, a, in->group->size);
    mul_lambda(f, &kss18_chain, in, r, spare);
}

static void point_next_part(field f, reg r, creg a)
{
    next_part(f, &on_twist, r, a);
}

static void gt_next_part(field f, reg r, creg a)
{
    next_part(f, on_cyclotomic(f), r, a);
}

void OPERATION(bench_kss_mul)(sx_context *ctx, const void *argument)
{
    const struct sx_group_job *job = argument;
    field f = field_of(ctx, SX_G2);
    struct subgroup s = *subgroup_of(f, job->group);
    s.endomorphism = job->group == SX_GT ? gt_next_part : point_next_part;
    const bool wide = wide_rounds(f, &s);
    TEMP(r, s.group->size);
    TEMP(table, entries_of(f, s.group) * s.group->size);
    uint8_t digits[wide ? wide_digits(f) : comb_columns(f)];
    s.load(f, table, job->elements.first);
    (wide ? wide_prepare : comb_prepare)(f, &s, table, digits, job->scalars->words_);
    (wide ? wide_run : comb_run)(f, &s, r, table, digits, 1);
    s.store(f, job->result, r);
}

#endif
