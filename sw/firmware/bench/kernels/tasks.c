/* What is measured, alike under QEMU and on a board. */
#include "kernels.h"

enum { TERMS = 2 * SX_MAX_TERMS };

static struct {
    void (*run)(void);
    struct sx_curve curve; /* a copy, with the contender's kernels */
    struct sx_field fields[2];
    twin_dot *form;
    unsigned terms;
    const uint32_t *factors[2][2 * TERMS], *twins[4 * TERMS];
    uint32_t r[2 * SX_MAX_WORDS];
    sx_context context;
    sx_g1 p;
    sx_g2 q;
    sx_gt gt;
} job;

#define FP  (&job.fields[0])
#define FP2 (&job.fields[1])

static void by_form(void)
{
    job.form(FP, job.r, job.twins, job.terms);
}

static void two_products(void)
{
    FP->mul(FP, job.r, job.factors[0][0], job.factors[0][1]);
    FP->mul(FP, job.r + job.curve.p.words, job.factors[1][0], job.factors[1][1]);
}

static void two_sums(void)
{
    FP->dot(FP, job.r, job.factors[0], TERMS);
    FP->dot(FP, job.r + job.curve.p.words, job.factors[1], TERMS);
}

static void fp_mul(void)
{
    FP->mul(FP, job.r, job.factors[0][0], job.factors[0][1]);
}

static void fp2_sqr(void)
{
    FP2->sqr(FP2, job.r, job.factors[0][0]);
}

static void fp2_mul(void)
{
    FP2->mul(FP2, job.r, job.factors[0][0], job.factors[0][1]);
}

static void fp2_dot(void)
{
    FP2->dot(FP2, job.r, job.factors[0], SX_MAX_TERMS);
}

static void pairing(void)
{
    sx_pairing(&job.context, &job.gt, &(sx_pair){.p = &job.p, .q = &job.q}, 1, SX_PUBLIC);
}

static void choose_kernels(const sx_curve *curve, enum contender contender)
{
    const struct bench_width *const *width = bench_widths;
    while ((*width)->words != curve->p.words)
        width++;
    job.curve = *curve;
    job.curve.fields = job.fields;
    for (unsigned i = 0; i < 2; i++) {
        job.fields[i] = curve->fields[i];
        job.fields[i].curve = &job.curve;
    }
    if (contender == SCALAR) {
        FP2->mul = (*width)->scalar.mul;
        FP2->dot = (*width)->scalar.dot;
        FP2->sqr = (*width)->scalar.sqr;
        FP2->mul_fp = (*width)->scalar.mul_fp;
    }
    job.form = contender >= SCHOOLBOOK ? (*width)->forms[contender - SCHOOLBOOK] : NULL;
}

bool bench_prepare(const sx_curve *curve, enum task task, enum contender contender)
{
    static void (*const tasks[TASKS])(void) = {two_products, two_sums, fp_mul, fp2_sqr,
                                               fp2_mul,      fp2_dot,  pairing};
    if (sx_is_above_fp2(curve))
        return false;
    if (contender == NEON ? task < FP2_SQR : contender != SCALAR && task > TWO_SUMS)
        return false;
    choose_kernels(curve, contender);
    job.run = job.form ? by_form : tasks[task];
    job.terms = task == TWO_SUMS ? TERMS : 1;
    /* Any elements will do, as the time does not depend on them. */
    for (unsigned lane = 0; lane < 2; lane++)
        for (unsigned k = 0; k < 2 * TERMS; k++)
            job.twins[2 * k + lane] = job.factors[lane][k] =
                curve->g2 + (k + lane) % 3 * curve->p.words;
    for (unsigned i = 0; i < 2 * SX_MAX_WORDS; i++)
        job.r[i] = 0;
    job.gt = (sx_gt){0};
    return !sx_init(&job.context, &job.curve, NULL, 0) && !sx_g1_generator(&job.context, &job.p) &&
           !sx_g2_generator(&job.context, &job.q);
}

void bench_run(void)
{
    job.run();
}

uint32_t bench_checksum(void)
{
    const size_t n = job.curve.p.words;
    uint32_t sum = 0;
    for (size_t i = 0; i < 2 * n; i += n)
        sx_mod_settle(&job.curve.p, job.r + i, job.r + i, 0);
    for (size_t i = 0; i < 12 * n; i++)
        sum = 31 * sum + job.gt.words_[i] + (i < 2 * n ? job.r[i] : 0);
    return sum;
}
