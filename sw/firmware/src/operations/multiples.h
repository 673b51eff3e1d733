/* Multiples of points, and powers in GT. */
#ifndef SX_OPERATIONS_MULTIPLES_H
#define SX_OPERATIONS_MULTIPLES_H

#include "formulas/comb_wide.h"
#include "formulas/vartime.h"

/* ---- Sums of multiples ---- */

/* A method that gives each base a table of ENTRIES and some digits, and interleaves the bases. */
struct method {
    size_t (*digits)(field f);
    void (*prepare)(field f, const struct subgroup *s, reg table, uint8_t *digits,
                    const uint32_t *k);
    void (*run)(field f, const struct subgroup *s, reg r, creg tables, const uint8_t *digits,
                size_t count);
};

/* How many bases fit at once. With 0, one at a time has to do, on the stack. */
static size_t batch_size(field f, const struct method *m, unsigned size,
                         const struct sx_group_job *job)
{
    const size_t table = (size_t)ENTRIES * size, digit_words = (m->digits(f) + 3) / 4;
    const size_t by_memory = job->scratch.count / (f_footprint(f, table) + digit_words);
    const size_t by_engine = f_room(f, job->scratch.count, 2 * size) / table;
    return sx_least(job->elements.count, sx_least(by_memory, by_engine));
}

/* r = the sum over `count` bases from `first` on, with `memory` for their tables and digits. */
static void run_batch(field f, const struct method *m, reg r, const struct sx_group_job *job,
                      size_t first, size_t count, uint32_t *memory, const uint32_t *factor)
{
    const struct subgroup *s = subgroup_of(f, job->group);
    const size_t entries = TRAFFIC_IS_FREE ? ENTRIES : entries_of(f, s->group); /* of one base */
    const size_t table = entries * s->group->size, length = m->digits(f);
    WORKSPACE(tables, count * table, memory);
    uint8_t on_stack[memory ? 1 : length];
    uint8_t *digits = memory ? (uint8_t *)(memory + f_footprint(f, count * table)) : on_stack;
    for (size_t i = 0; i < count; i++) {
        s->load(f, AT(tables, i * table), sx_list_at(&job->elements, first + i));
        if (job->group != SX_GT)
            randomise(f, AT(tables, i * table), POINT, factor);
        m->prepare(f, s, AT(tables, i * table), digits + i * length,
                   job->scalars[first + i].words_);
    }
    m->run(f, s, r, tables, digits, count);
}

static void interleave(field f, const struct method *m, reg r, const struct sx_group_job *job,
                       const uint32_t *factor)
{
    const struct group *g = subgroup_of(f, job->group)->group;
    const size_t count = job->elements.count,
                 fit = TRAFFIC_IS_FREE ? batch_size(f, m, g->size, job) : 0;
    const size_t batch = sx_most(fit, 1);
    TEMP(part, count > batch ? g->size : 1);
    g->set_identity(f, r);
    for (size_t first = 0; first < count; first += batch) {
        run_batch(f, m, first ? part : r, job, first, sx_least(batch, count - first),
                  fit ? job->scratch.words : NULL, factor);
        if (first)
            CALL(g->add, r, r, part);
    }
}

void OPERATION(multi_mul)(sx_context *ctx, const void *argument)
{
    static const struct method comb = {comb_columns, comb_prepare, comb_run};
    static const struct method wide_comb = {wide_digits, wide_prepare, wide_run};
    const struct sx_group_job *job = argument;
    field f = field_of(ctx, job->group);
    const struct subgroup *s = subgroup_of(f, job->group);
    TEMP(sum, s->group->size);
    const bool wide = is_above_fp2(f) && wide_rounds(f, s);
    interleave(f, wide ? &wide_comb : &comb, sum, job, sx_factor_of(ctx));
    s->store(f, job->result, sum);
}

void OPERATION(multi_mul_vartime)(sx_context *ctx, const void *argument)
{
    static const struct method wnaf = {wnaf_digits, wnaf_prepare_vartime, wnaf_run_vartime};
    if (!TRAFFIC_IS_FREE) { /* a comb is a single call */
        OPERATION(multi_mul)(ctx, argument);
        return;
    }
    const struct sx_group_job *job = argument;
    field f = field_of(ctx, job->group);
    const struct subgroup *s = subgroup_of(f, job->group);
    const unsigned size = s->group->size;
    TEMP(sum, size);
    const size_t batch = sx_most(batch_size(f, &wnaf, size, job), 1);
    const size_t room = f_room(f, job->scratch.count, 2 * size) / size;
    const unsigned width = bucket_width(f, job->elements.count, batch, room);
    if (width) {
        WORKSPACE(buckets, size << (width - 1), job->scratch.words);
        buckets_run_vartime(f, s, sum, buckets, width, job);
    } else {
        interleave(f, &wnaf, sum, job, NULL);
    }
    s->store(f, job->result, sum);
}

/*
 * ---- Fixed bases: a table is its base, then its entries in affine form ----
 *
 * Over Fp3 and Fp4 it is the base alone, since so many parts leave few doublings to save.
 */

void OPERATION(table_build)(sx_context *ctx, const void *argument)
{
    /* All would not fit in an accelerator's registers, and above Fp2 the constants take more. */
    const unsigned at_once = FIXED_ENTRIES / (sx_is_above_fp2(ctx->curve_) ? 4 : 2);
    const struct sx_group_job *job = argument;
    field f = field_of(ctx, job->group);
    sx_words_copy(job->result, job->elements.first, point_words(f));
    if (is_above_fp2(f))
        return;
    TEMP(table, FIXED_ENTRIES * POINT);
    point_load(f, table, job->elements.first);
    fixed_fill(f, table);

    TEMP(z, at_once);
    TEMP(inverses, at_once);
    for (unsigned first = 0; first < FIXED_ENTRIES; first += at_once) {
        const reg entries = AT(table, first * POINT);
        for (unsigned i = 0; i < at_once; i++)
            f_copy(f, AT(z, i), Z(AT(entries, i * POINT)), 1);
        f_invert_all(f, inverses, z, at_once);
        for (unsigned i = 0; i < at_once; i++)
            point_store_with(f, job->result + (1 + first + i) * point_words(f),
                             AT(entries, i * POINT), AT(inverses, i));
    }
}

void OPERATION(table_mul)(sx_context *ctx, const void *argument)
{
    const struct sx_group_job *job = argument;
    field f = field_of(ctx, job->group);
    if (!TRAFFIC_IS_FREE || is_above_fp2(f)) {
        OPERATION(multi_mul)(ctx, argument);
        return;
    }
    TEMP(table, FIXED_ENTRIES * AFFINE);
    TEMP(r, POINT);
    f_load(f, table, job->elements.first + point_words(f), FIXED_ENTRIES * AFFINE);
    fixed_run(f, r, table, job->scalars->words_);
    point_store(f, job->result, r);
}

#endif
