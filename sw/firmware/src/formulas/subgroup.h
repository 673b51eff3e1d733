/* G1, G2 and GT as the multiplication algorithms see them. */
#ifndef SX_FORMULAS_SUBGROUP_H
#define SX_FORMULAS_SUBGROUP_H

#include "formulas/frobenius.h"
#include "jobs.h"

typedef void digit_routine(field f, reg r, creg table, digit d);

struct subgroup {
    const struct group *group;
    void (*endomorphism)(field f, reg r, creg a);
    void (*load)(field f, reg r, const uint32_t *words);
    void (*store)(field f, uint32_t *words, reg a); /* destroys a */

    /* With e = +- an entry of a comb: r = e, r = r + e, and one column's doublings before that. */
    digit_routine *pick, *add_pick, *shift_add_pick;
};

/* A comb has four teeth, so a table has 8 entries and their negatives. */
enum { TEETH = 4, ENTRIES = 1 << (TEETH - 1) };

static const struct sx_split *split_of(field f)
{
    return &sx_order_of(curve_of(f))->splits[level_of(f)];
}

/* Bits of each part in one column: 2 on G1, which has two parts, and otherwise 1. */
static unsigned column_bits(field f)
{
    return TEETH / split_of(f)->dimension;
}

/* Over Fp3 and Fp4 the teeth divide the parts, and an accelerator has room for only two in GT. */
static unsigned teeth_of(field f, const struct group *g)
{
    if (!is_above_fp2(f))
        return TEETH;
    return g != &points && !TRAFFIC_IS_FREE ? 2 : split_of(f)->dimension % 3 ? TEETH : 3;
}

static unsigned entries_of(field f, const struct group *g)
{
    return 1u << (teeth_of(f, g) - 1);
}

static void pick(field f, const struct group *g, reg r, creg table, unsigned entries, digit d)
{
    TEMP(negative, 1);
    const flag minus = f_lookup(f, r, table, entries, g->size, d);
    for (unsigned i = g->odd; i < g->odd + g->odd_count; i++) {
        f_neg(f, negative, AT(r, i));
        f_select(f, AT(r, i), minus, negative, AT(r, i), 1);
    }
}

static void add_pick(field f, const struct group *g, reg r, creg table, unsigned entries, digit d,
                     unsigned doublings)
{
    TEMP(entry, g->size);
    while (doublings--)
        g->twice(f, r, r);
    pick(f, g, entry, table, entries, d);
    g->add(f, r, r, entry);
}

/* A routine is known by its address, so each group needs functions of its own. */
#define COMB_ROUTINES(name, g)                                                                     \
    static void name##_pick(field f, reg r, creg table, digit d)                                   \
    {                                                                                              \
        pick(f, g, r, table, entries_of(f, g), d);                                                 \
    }                                                                                              \
    static void name##_add_pick(field f, reg r, creg table, digit d)                               \
    {                                                                                              \
        add_pick(f, g, r, table, ENTRIES, d, 0);                                                   \
    }                                                                                              \
    static void name##_shift_add_pick(field f, reg r, creg table, digit d)                         \
    {                                                                                              \
        add_pick(f, g, r, table, ENTRIES, d, column_bits(f));                                      \
    }

COMB_ROUTINES(point, &points)
COMB_ROUTINES(gt, cyclotomic(f))

static void fpk_load(field f, reg r, const uint32_t *words)
{
    f_load(f, r, words, FPK);
}

static void fpk_store(field f, uint32_t *words, reg a)
{
    f_store(f, words, a, FPK);
}

#define GT_SUBGROUP(group)                                                                         \
    {group, fpk_frobenius, fpk_load, fpk_store, gt_pick, gt_add_pick, gt_shift_add_pick}

static const struct subgroup *subgroup_of(field f, sx_group which)
{
    static const struct subgroup g1_or_g2 = {
        &points,    point_endomorphism, point_load,           point_store,
        point_pick, point_add_pick,     point_shift_add_pick,
    };
    static const struct subgroup gt[] = {
        GT_SUBGROUP(&cyclotomic_groups[0]),
#if SX_NEED_QUARTIC
        GT_SUBGROUP(&cyclotomic_groups[1]),
#endif
    };
    return which == SX_GT ? &gt[HALF == 2] : &g1_or_g2;
}

#endif
