/* What G1, G2 and GT share, written additively, so that each algorithm on them exists once. */
#ifndef SX_FORMULAS_GROUP_H
#define SX_FORMULAS_GROUP_H

#include "engine/contract.h"

/* An accelerator repeats a routine for one word, and a small build has no room for two ways. */
#define HAS_LONG_RUNS (TRAFFIC_IS_FREE && !SX_SMALL)

enum { LONG_RUN = 8 };

/* The members are routines, and a result may be an operand. */
struct group {
    uint8_t size;           /* field elements in one of the group's */
    uint8_t odd, odd_count; /* the run of them whose sign the inverse changes */
    void (*set_identity)(field f, reg r);
    void (*negate)(field f, reg r, creg a);
    void (*twice)(field f, reg r, creg a);
    void (*add)(field f, reg r, creg a, creg b);
#if HAS_LONG_RUNS
    /* Null, or a way to double r `count` times that is quicker from LONG_RUN on. Not a routine. */
    void (*double_often)(field f, reg r, unsigned count);
#endif
};

/* r = a - b. Destroys b. */
static void group_sub(field f, const struct group *g, reg r, creg a, reg b)
{
    CALL(g->negate, b, b);
    CALL(g->add, r, a, b);
}

/* odd[i] = [2i + 3] a for i < count, and spare = [2] a. */
static void group_odd_multiples(field f, const struct group *g, reg odd, reg spare, creg a,
                                unsigned count)
{
    if (count)
        CALL(g->twice, spare, a);
    for (unsigned i = 0; i < count; i++)
        CALL(g->add, AT(odd, i * g->size), i ? AT(odd, (i - 1) * g->size) : a, spare);
}

/* How many digits from `i` on run up to and include the next that is not zero. */
static unsigned run_length(const struct sx_digits *k, unsigned i)
{
    unsigned end = i;
    while (end + 1u < k->count && !k->digit[end])
        end++;
    return end + 1 - i;
}

/*
 * r = [k] a by sliding windows, where r is not a. The time depends on k alone. A digit of the other
 * sign negates the sum so far instead of its term, which needs no room.
 */
static void group_mul_digits(field f, const struct group *g, reg r, creg a,
                             const struct sx_digits *k)
{
    const unsigned entries = k->largest / 2u;
    WORKSPACE(odd, entries * g->size, entries ? (reg)0 : r); /* no room for no entries */
    group_odd_multiples(f, g, odd, r, a, entries);

    bool negated = k->digit[0] < 0;
    for (unsigned i = 0; i < k->count; i++) {
        const unsigned run = i ? run_length(k, i) : 1;
#if HAS_LONG_RUNS
        if (run >= LONG_RUN && g->double_often)
            g->double_often(f, r, run);
        else if (i)
            REPEAT(run, g->twice, r, r);
#else
        if (i)
            REPEAT(run, g->twice, r, r);
#endif
        i += run - 1;
        const int d = k->digit[i];
        if (!d)
            break;
        if (negated != (d < 0))
            CALL(g->negate, r, r);
        negated = d < 0;
        const unsigned index = (unsigned)(negated ? -d : d) / 2;
        const creg term = index ? AT(odd, (index - 1) * g->size) : a;
        if (i)
            CALL(g->add, r, r, term);
        else
            f_copy(f, r, term, g->size);
    }
    if (negated)
        CALL(g->negate, r, r);
}

#endif
