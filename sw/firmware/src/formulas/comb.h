/*
 * Constant-time multiplication by signed combs (Hamburg 2012), on the parts of a split scalar.
 *
 * Every bit of a part stands for +1 or -1. A column takes one bit for each tooth P0, P1, ..., and
 * adds +-P0 +-P1 ...: an entry of a table that has P0 positive, or that entry's negative.
 */
#ifndef SX_FORMULAS_COMB_H
#define SX_FORMULAS_COMB_H

#include "formulas/subgroup.h"
#include "math/split.h"

/* Bit j of `signs` is 1 for +Pj. Gives the entry, plus the table's size for its negative. */
SX_INLINE uint8_t comb_digit(uint32_t signs, unsigned teeth)
{
    const uint32_t entries = 1u << (teeth - 1), minus = sx_opaque((signs & 1) - 1);
    return (uint8_t)((((signs >> 1) ^ minus) & (entries - 1)) | (entries & minus));
}

/*
 * Tooth j waits in entry 2^(j - 1), and tooth 0 in entry 0. Each is replaced by its double, from
 * which entry i + 2^(j - 1) = entry i + [2] Pj.
 */
static void comb_fill(field f, const struct group *g, reg table, unsigned teeth)
{
    const unsigned entries = 1u << (teeth - 1);
    TEMP(negative, g->size);
    for (unsigned half = 1; half < entries; half *= 2) {
        const reg tooth = AT(table, half * g->size);
        CALL(g->negate, negative, tooth);
        CALL(g->add, table, table, negative); /* entry 0 becomes P0 - P1 - P2 - ... */
        CALL(g->twice, tooth, tooth);
    }
    for (unsigned half = 1; half < entries; half *= 2) {
        const reg tooth = AT(table, half * g->size);
        for (unsigned i = half; i-- > 1;)
            CALL(g->add, AT(tooth, i * g->size), AT(table, i * g->size), tooth);
        CALL(g->add, tooth, tooth, table);
    }
}

#define TOOTH(table, j, size) AT(table, (1u << (j)) / 2 * (size))

/* ---- Any base. The teeth are P, phi P, 2P, 2 phi P on G1, and otherwise the psi^j P. ---- */

static size_t comb_columns(field f)
{
    return (split_of(f)->bits + column_bits(f) - 1u) / column_bits(f);
}

/* Top column first. This is sx_part_sign() a word at a time: an accelerator waits for it. */
static sx_floor comb_digits(uint8_t *digits, size_t columns, struct sx_parts *c, unsigned parts)
{
    const unsigned step = TEETH / parts;
    const size_t top = columns * step - 1;
    for (unsigned j = 0; j < parts; j++)
        c->part[j][top / 32] ^= 1u << top % 32;
    for (size_t word = 0; columns; word++) {
        uint32_t t0 = c->part[0][word], t2 = c->part[2 % parts][word] >> (step - 1);
        uint32_t t1 = c->part[1][word], t3 = c->part[3 % parts][word] >> (step - 1);
        for (size_t left = sx_least(columns, 32 / step); left; left--) {
            digits[--columns] =
                comb_digit((t0 & 1) | (t1 & 1) << 1 | (t2 & 1) << 2 | (t3 & 1) << 3, TEETH);
            t0 >>= step, t1 >>= step, t2 >>= step, t3 >>= step;
        }
    }
    return sx_stack_floor();
}

/* The base is in entry 0. */
static void comb_prepare(field f, const struct subgroup *s, reg table, uint8_t *digits,
                         const uint32_t *k)
{
    const struct sx_split *split = split_of(f);
    const unsigned size = s->group->size, parts = split->dimension;
    for (unsigned j = 1; j < TEETH; j++) {
        if (j % parts)
            CALL(s->endomorphism, TOOTH(table, j, size), TOOTH(table, j - 1, size));
        else
            CALL(s->group->twice, TOOTH(table, j, size), table);
    }
    comb_fill(f, s->group, table, TEETH);

    struct sx_parts c;
    f_reached(f, sx_split_odd(&c, split, &sx_order_of(curve_of(f))->r, k));
    f_reached(f, comb_digits(digits, comb_columns(f), &c, parts));
}

/* r = the sum over `count` prepared bases, which share their doublings. */
static void comb_run(field f, const struct subgroup *s, reg r, creg tables, const uint8_t *digits,
                     size_t count)
{
    const unsigned columns = (unsigned)comb_columns(f), table = ENTRIES * s->group->size;
    for (unsigned column = 0; column < columns;) {
        const unsigned run = column && count == 1 ? columns - 1 : 1;
        FOR_DIGITS(digits + column, run, column ? s->shift_add_pick : s->pick, r, tables);
        for (size_t i = 1; i < count; i++)
            FOR_DIGITS(digits + i * columns + column, 1, s->add_pick, r, AT(tables, i * table));
        column += run;
    }
}

/* ---- A fixed point. The teeth are the [2^(j columns)] P, and one table serves every part. ---- */

enum { FIXED_TEETH = 5, FIXED_ENTRIES = 1 << (FIXED_TEETH - 1) };

static unsigned fixed_columns(field f)
{
    return (split_of(f)->bits + FIXED_TEETH - 1u) / FIXED_TEETH;
}

/* The base is in entry 0. */
static void fixed_fill(field f, reg table)
{
    for (unsigned j = 1; j < FIXED_TEETH; j++) {
        const reg tooth = TOOTH(table, j, POINT);
        f_copy(f, tooth, TOOTH(table, j - 1, POINT), POINT);
        REPEAT(fixed_columns(f), point_double, tooth, tooth);
    }
    comb_fill(f, &points, table, FIXED_TEETH);
}

/* Once it is stored, the table is affine. */
static const struct group affine_entries = {AFFINE, 1, 1, .add = point_add_affine};

static void fixed_pick(field f, reg r, creg table, digit d)
{
    pick(f, &affine_entries, r, table, FIXED_ENTRIES, d);
    f_copy(f, Z(r), constant(f, SX_ONE), 1);
}

/* One step of Horner's rule in the endomorphism. */
static void fixed_next_part(field f, reg r, creg table, digit d)
{
    point_endomorphism(f, r, r);
    add_pick(f, &affine_entries, r, table, FIXED_ENTRIES, d, 0);
}

static void double_and_add(field f, reg r, creg a)
{
    point_double(f, r, r);
    point_add(f, r, r, a);
}

static void fixed_run(field f, reg r, creg table, const uint32_t *k)
{
    const struct sx_split *split = split_of(f);
    const unsigned columns = fixed_columns(f), parts = split->dimension;
    TEMP(sum, POINT);
    struct sx_parts c;
    f_reached(f, sx_split_odd(&c, split, &sx_order_of(curve_of(f))->r, k));
    for (unsigned column = columns; column-- > 0;) {
        uint8_t digits[SX_MAX_PARTS] = {0};
        for (unsigned part = 0; part < parts; part++) {
            uint32_t signs = 0;
            for (unsigned j = FIXED_TEETH; j-- > 0;)
                signs = 2 * signs + sx_part_sign(c.part[part], split, j * columns + column,
                                                 FIXED_TEETH * columns);
            digits[parts - 1 - part] = comb_digit(signs, FIXED_TEETH);
        }
        const reg into = column + 1 == columns ? r : sum;
        FOR_DIGITS(digits, 1, fixed_pick, into, table);
        FOR_DIGITS(digits + 1, parts - 1, fixed_next_part, into, table);
        if (into != r)
            CALL(double_and_add, r, sum);
    }
    /* Only infinity has a table with y = 0 in it. */
    f_select(f, Z(r), f_is_zero(f, Y(table)), constant(f, SX_ZERO), Z(r), 1);
}

#endif
