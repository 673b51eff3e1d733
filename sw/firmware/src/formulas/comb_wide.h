/*
 * The comb of comb.h for G2 and GT above Fp2, where a scalar may have more parts than a
 * comb has teeth. With x the endomorphism, the teeth are P, x^n P, x^2n P, ... and a column takes n
 * rounds. Round j picks by the parts j, j + n, ... and maps its entry by x^j.
 */
#ifndef SX_FORMULAS_COMB_WIDE_H
#define SX_FORMULAS_COMB_WIDE_H

#include "formulas/comb.h"

static unsigned wide_rounds(field f, const struct subgroup *s)
{
    return split_of(f)->dimension / teeth_of(f, s->group);
}

/* A bound: a round takes at least two parts. */
static size_t wide_digits(field f)
{
    return (size_t)split_of(f)->bits * split_of(f)->dimension / 2;
}

/* The base is in entry 0. */
static void wide_prepare(field f, const struct subgroup *s, reg table, uint8_t *digits,
                         const uint32_t *k)
{
    const struct sx_split *split = split_of(f);
    const unsigned size = s->group->size, teeth = teeth_of(f, s->group), rounds = wide_rounds(f, s);
    for (unsigned j = 1; j < teeth; j++) {
        const reg tooth = TOOTH(table, j, size);
        f_copy(f, tooth, TOOTH(table, j - 1, size), size);
        REPEAT(rounds, s->endomorphism, tooth, tooth);
    }
    comb_fill(f, s->group, table, teeth);

    struct sx_parts c;
    f_reached(f, sx_split_odd(&c, split, &sx_order_of(curve_of(f))->r, k));
    for (size_t bit = split->bits; bit-- > 0;) {
        for (unsigned round = 0; round < rounds; round++) {
            uint32_t signs = 0;
            for (unsigned j = teeth; j-- > 0;)
                signs =
                    2 * signs + sx_part_sign(c.part[round + j * rounds], split, bit, split->bits);
            *digits++ = comb_digit(signs, teeth);
        }
    }
}

static void wide_run(field f, const struct subgroup *s, reg r, creg tables, const uint8_t *digits,
                     size_t count)
{
    const struct group *g = s->group;
    const unsigned rounds = wide_rounds(f, s);
    TEMP(entry, g->size);
    for (unsigned column = 0; column < split_of(f)->bits; column++) {
        if (column)
            CALL(g->twice, r, r);
        for (size_t i = 0; i < count * rounds; i++) {
            const size_t base = i / rounds;
            const unsigned round = (unsigned)(i % rounds);
            const reg into = column || i ? entry : r;
            FOR_DIGITS(digits + base * wide_digits(f) + column * rounds + round, 1, s->pick, into,
                       AT(tables, base * ENTRIES * g->size));
            REPEAT(round, s->endomorphism, into, into);
            if (into != r)
                CALL(g->add, r, r, entry);
        }
    }
}

#endif
