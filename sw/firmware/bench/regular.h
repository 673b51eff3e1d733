/* The constant-time methods: Montgomery's ladder, and the library's two combs with any teeth. */
#ifndef BENCH_REGULAR_H
#define BENCH_REGULAR_H

#include "coordinates.h"
#include "formulas/comb.h"

/* (R0, R1) becomes (2 R0, R0 + R1) for a zero, and (R0 + R1, 2 R1) for a one. */
static void ladder_step(field f, reg r0, reg r1, digit d)
{
    TEMP(sum, POINT);
    TEMP(twice, POINT);
    const flag one = f_lookup(f, twice, r0, 1, POINT, d);
    f_select(f, twice, one, r1, twice, POINT);
    point_add(f, sum, r0, r1);
    point_double(f, twice, twice);
    f_select(f, r0, one, sum, twice, POINT);
    f_select(f, r1, one, twice, sum, POINT);
}

static void ladder(field f, reg r, const struct bench_job *job)
{
    const unsigned count = sx_order_of(curve_of(f))->r.bits;
    uint8_t bits[count];
    for (unsigned i = 0; i < count; i++)
        bits[i] = (uint8_t)sx_words_bit(job->terms.scalars->words_, count - 1 - i);
    TEMP(ahead, POINT);
    point_set_infinity(f, r);
    point_load(f, ahead, job->terms.elements.first);
    FOR_DIGITS(bits, count, ladder_step, r, ahead);
}

/* ---- Combs ---- */

/* The software engine scans at most 16 entries at once, but there a digit is a plain number. */
static flag long_lookup(field f, reg r, creg table, unsigned entries, unsigned size, digit d)
{
#ifndef SX_FOR_ACCELERATOR
    if (entries > 16) {
        TEMP(other, size);
        f_lookup(f, r, table, 16, size, d);
        for (unsigned first = 16; first < entries; first += 16) {
            f_lookup(f, other, AT(table, first * size), 16, size, d);
            f_select(f, r, sx_mask_of_zero((d ^ first) & (entries - 16)), other, r, size);
        }
        return ~sx_mask_of_zero(d & entries);
    }
#endif
    return f_lookup(f, r, table, entries, size, d);
}

static void signed_lookup(field f, reg r, creg table, unsigned teeth, unsigned size, digit d)
{
    TEMP(minus_y, 1);
    const flag minus = long_lookup(f, r, table, 1u << (teeth - 1), size, d);
    f_neg(f, minus_y, Y(r));
    f_select(f, Y(r), minus, minus_y, Y(r), 1);
}

#define EACH_TEETH(DO) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7)
#define DEFINE_LOOKUPS(teeth)                                                                      \
    static void lookup_xy_##teeth(field f, reg r, creg table, digit d)                             \
    {                                                                                              \
        signed_lookup(f, r, table, teeth, AFFINE, d);                                              \
    }                                                                                              \
    static void lookup_xyz_##teeth(field f, reg r, creg table, digit d)                            \
    {                                                                                              \
        signed_lookup(f, r, table, teeth, POINT, d);                                               \
    }
#define LIST_LOOKUPS(teeth) [teeth] = {lookup_xy_##teeth, lookup_xyz_##teeth},
EACH_TEETH(DEFINE_LOOKUPS)

/* r += what a column's signs pick from the table. */
static void add_column(field f, const struct coordinates *c, reg r, creg table, unsigned teeth,
                       uint32_t signs, bool first)
{
    static digit_routine *const lookups[][2] = {EACH_TEETH(LIST_LOOKUPS)};
    const uint8_t d[] = {comb_digit(signs, teeth)};
    TEMP(entry, POINT);
    FOR_DIGITS(d, 1, lookups[teeth][entry_size_in(c) - AFFINE], entry, table);
    accumulate_in(f, c, r, entry, first);
}

/* Tooth j is 2^(j / parts) endomorphism^(j % parts) P, so `parts` must divide the teeth. */
static void split_comb(field f, const struct coordinates *c, reg r, const struct bench_job *job)
{
    const struct sx_split *split = split_of(f);
    const unsigned teeth = job->plan.width, entries = 1u << (teeth - 1), parts = split->dimension;
    const unsigned step = teeth / parts, columns = (split->bits + step - 1) / step;
    if (!has_room(f, job, entries * POINT))
        return;
    WORKSPACE(table, entries * POINT, job->terms.scratch.words);
    if (!job->plan.cached) {
        point_load(f, table, job->terms.elements.first);
        for (unsigned j = 1; j < teeth; j++)
            CALL(j < parts ? point_endomorphism : point_double, TOOTH(table, j, POINT),
                 TOOTH(table, j - (j < parts ? 1 : parts), POINT));
        comb_fill(f, &points, table, teeth);
        finish_table(f, c, table, entries);
    }
    struct sx_parts k;
    sx_split_odd(&k, split, &sx_order_of(curve_of(f))->r, job->terms.scalars->words_);
    for (unsigned column = columns; column-- > 0;) {
        uint32_t signs = 0;
        for (unsigned j = 0; j < teeth; j++)
            signs |=
                sx_part_sign(k.part[j % parts], split, column * step + j / parts, columns * step)
                << j;
        if (column + 1 < columns)
            REPEAT(step, point_double, r, r);
        add_column(f, c, r, table, teeth, signs, column + 1 == columns);
    }
    store_in(f, c, job->terms.result, r);
}

/* A fixed base's table waits in the scratch memory in the caller's form, as the library's does. */
static uint32_t *stored_entry(field f, const struct bench_job *job, unsigned i)
{
    return job->terms.scratch.words + i * point_words(f);
}

static void fixed_comb_table(field f, const struct bench_job *job)
{
    const unsigned teeth = job->plan.width, entries = 1u << (teeth - 1);
    if (!has_room(f, job, entries * AFFINE))
        return;
    TEMP(table, entries * POINT);
    TEMP(tooth, POINT);
    point_load(f, tooth, job->terms.elements.first);
    for (unsigned j = 0; j < teeth; j++) {
        f_copy(f, TOOTH(table, j, POINT), tooth, POINT);
        REPEAT((split_of(f)->bits + teeth - 1) / teeth, point_double, tooth, tooth);
    }
    comb_fill(f, &points, table, teeth);
    for (unsigned i = 0; i < entries; i++)
        point_store(f, stored_entry(f, job, i), AT(table, i * POINT));
}

static void fixed_comb(field f, const struct coordinates *c, reg r, const struct bench_job *job)
{
    const struct sx_split *split = split_of(f);
    const unsigned teeth = job->plan.width, entries = 1u << (teeth - 1), size = entry_size_in(c);
    const unsigned columns = (split->bits + teeth - 1) / teeth, parts = split->dimension;
    TEMP(table, entries * size);
    TEMP(sum, POINT);
    for (unsigned i = 0; i < entries; i++) {
        f_load(f, AT(table, i * size), stored_entry(f, job, i), AFFINE);
        if (size == POINT)
            f_copy(f, Z(AT(table, i * size)), constant(f, SX_ONE), 1);
    }
    struct sx_parts k;
    sx_split_odd(&k, split, &sx_order_of(curve_of(f))->r, job->terms.scalars->words_);
    for (unsigned column = columns; column-- > 0;) {
        const reg into = column + 1 < columns ? sum : r;
        for (unsigned part = parts; part-- > 0;) { /* Horner's rule in the endomorphism */
            uint32_t signs = 0;
            for (unsigned j = 0; j < teeth; j++)
                signs |= sx_part_sign(k.part[part], split, j * columns + column, teeth * columns)
                         << j;
            if (part + 1 < parts)
                CALL(point_endomorphism, into, into);
            add_column(f, c, into, table, teeth, signs, part + 1 == parts);
        }
        if (into == sum)
            CALL(double_and_add, r, sum);
    }
}

#endif
