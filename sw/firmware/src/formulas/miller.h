/* The Miller loop of the ate pairings (Vercauteren 2010), for several pairs at once. */
#ifndef SX_FORMULAS_MILLER_H
#define SX_FORMULAS_MILLER_H

#include "formulas/lines.h"
#include "jobs.h"

/*
 * Pairs that share their squarings. A longer product runs in batches, in the same memory. Above
 * Fp2, an accelerator's registers hold one.
 */
#define MILLER_BATCH (is_above_fp2(f) && !TRAFFIC_IS_FREE ? 1u : 4u)

/*
 * If either point is infinity, the one that moves becomes the generator and the other (0, 0). The
 * lines are then multiples of one power of w, which the final exponent sends to 1, and no step
 * needs a special case.
 */
static sx_mask is_trivial(field f, const sx_pair *pair)
{
    return sx_words_is_zero(pair->p->words_, sx_group_words(curve_of(f), SX_G1)) |
           sx_words_is_zero(sx_pair_q(pair), sx_group_words(curve_of(f), SX_G2));
}

static void load_moving(field f, reg r, const uint32_t *point, sx_mask trivial)
{
    const struct sx_curve *curve = curve_of(f);
    const size_t count = point_words(f);
    uint32_t words[count];
    sx_words_select(words, trivial, degree_of(f) == 1 ? curve->g1 : curve->g2, point, count);
    f_load(f, r, words, AFFINE);
}

/* Fills in x, 3x and -y. A divisor's point is negated. */
static void load_fixed(field f, reg x, reg x3, reg minus_y, const uint32_t *point, sx_mask trivial,
                       bool divide)
{
    const size_t n = f_words(f);
    uint32_t words[2 * n];
    for (size_t i = 0; i < 2 * n; i++)
        words[i] = point[i] & ~trivial;
    f_load(f, x, words, 1);
    f_load(f, minus_y, words + n, 1);
    f_scale(f, x3, sx_has_linear_term(curve_of(f)) ? 1 : 3, x);
    if (!divide)
        f_neg(f, minus_y, minus_y);
}

/* r = what a step adds to T, for an affine q. */
SX_NOINLINE static void addend(field f, reg r, char step, creg q)
{
    f_copy(f, r, q, AFFINE);
    if (step == SX_STEP_ADD_PSI || step == SX_STEP_SUBTRACT_PSI2)
        REPEAT(step == SX_STEP_ADD_PSI ? 1 : 2, affine_psi, r, r);
    const bool psi4 = is_above_fp2(f) && step == SX_STEP_SUBTRACT_PSI4;
    if (psi4)
        REPEAT(4, affine_psi, r, r);
    if (step == SX_STEP_SUBTRACT || step == SX_STEP_SUBTRACT_PSI2 || psi4)
        f_neg(f, Y(r), Y(r));
}

/* Only loops above Fp2 have such steps. */
#define RESTARTS(step)                                                                             \
    (is_above_fp2(f) && ((step) == SX_STEP_RESTART || (step) == SX_STEP_RESTART_PSI))

/* The step whose addend is the new T. */
static char restart_from(char step)
{
    return step == SX_STEP_RESTART ? SX_STEP_ADD : SX_STEP_ADD_PSI;
}

static void before_restart(field f, reg value, char step)
{
    if (step == SX_STEP_RESTART)
        REPEAT(3, fpk_frobenius, value, value);
}

static void miller_start(field f, reg t, char step, creg q)
{
    addend(f, t, step, q);
    f_copy(f, Z(t), constant(f, SX_ONE), 1);
}

/* Takes one step of T alone, and leaves its line. `spare` has room for an affine point. */
static void line_of_step(field f, reg line, reg t, char step, creg q, reg spare)
{
    if (RESTARTS(step))
        miller_start(f, t, restart_from(step), q);
    if (step == SX_STEP_DOUBLE || RESTARTS(step)) {
        CALL(tangent, line, t);
    } else {
        addend(f, spare, step, q);
        CALL(chord, line, t, spare);
    }
}

/* A table of lines is its point, then the line of each step. */
static size_t line_offset(field f, size_t step)
{
    return (AFFINE + (step - 1) * LINE) * sx_degree(curve_of(f)) * curve_of(f)->p.words;
}

ENGINE_FUNCTION void take_steps(field f, reg value, reg states, const sx_pair *pairs,
                                unsigned count, const char *steps, const uint32_t *factor)
{
    const bool use_lines = TRAFFIC_IS_FREE && steps == curve_of(f)->miller;
    TEMP(spare, LINE);
    for (size_t step = 1; steps[step]; step++) {
        const bool restart = RESTARTS(steps[step]);
        const bool doubling = steps[step] == SX_STEP_DOUBLE || restart;
        if (restart)
            before_restart(f, value, steps[step]);
        for (unsigned i = 0; i < count; i++) {
            const reg state = AT(states, PAIR * i);
            /* The first squaring is of a constant. An accelerator spares itself a routine instead.
             */
            const bool square = doubling && i == 0 && (step > 1 || !TRAFFIC_IS_FREE) && !restart;
            if (restart) {
                miller_start(f, AT(state, PAIR_T), restart_from(steps[step]), AT(state, PAIR_Q));
                randomise(f, AT(state, PAIR_T), POINT, factor);
            }
            /* cppcheck-suppress nullPointer ; usual_steps() never runs where traffic is free */
            if (use_lines && pairs[i].lines) {
                f_load(f, spare, pairs[i].lines->words_ + line_offset(f, step), LINE);
                absorb_line(f, value, spare, state, doubling ? PAIR_3X : PAIR_X, square);
            } else if (!TRAFFIC_IS_FREE && square && count == 1) {
                const size_t first = step;
                while (steps[step + 1] == SX_STEP_DOUBLE)
                    step++;
                REPEAT((unsigned)(step - first + 1), square_and_double_step, value, state);
            } else if (doubling) {
                CALL(square ? square_and_double_step : double_step, value, state);
            } else {
                addend(f, spare, steps[step], AT(state, PAIR_Q));
                CALL(add_step, value, state, spare);
            }
        }
    }
}

/* With no restart and no stored lines, the steps take nothing from outside. */
static void usual_steps(field f, reg value, reg states, digit count)
{
    take_steps(f, value, states, NULL, count, curve_of(f)->miller, NULL);
}

/* r = what a test makes of an affine q, and of the T with which its loop ended. */
typedef void loop_test(field f, reg r, creg t, creg q);

/*
 * value = the product of the Miller functions of `count` <= MILLER_BATCH pairs, times a power of
 * `factor`, which the final exponent removes. A `test` gets the last pair, and writes to `miss`.
 */
static void tested_loop(field f, reg value, const sx_pair *pairs, unsigned count, const char *steps,
                        const uint32_t *factor, loop_test *test, reg miss)
{
    TEMP(states, PAIR * count);
    for (unsigned i = 0; i < count; i++) {
        const reg state = AT(states, PAIR * i);
        const sx_mask trivial = is_trivial(f, &pairs[i]);
        load_moving(f, AT(state, PAIR_Q), sx_pair_q(&pairs[i]), trivial);
        load_fixed(fp_of(f), AT(state, PAIR_X), AT(state, PAIR_3X), AT(state, PAIR_MINUS_Y),
                   pairs[i].p->words_, trivial, pairs[i].divide);
        miller_start(f, AT(state, PAIR_T), steps[0], AT(state, PAIR_Q));
        randomise(f, AT(state, PAIR_T), POINT, factor);
    }

    fpk_set_one(f, value);
    randomise(f, value, 1, factor);
    if (!TRAFFIC_IS_FREE && steps == curve_of(f)->miller && !is_above_fp2(f))
        SCRIPT(usual_steps, value, states, (digit)count);
    else
        take_steps(f, value, states, pairs, count, steps, factor);
    if (test)
        test(f, miss, AT(states, PAIR * (count - 1) + PAIR_T),
             AT(states, PAIR * (count - 1) + PAIR_Q));
}

static void miller_loop(field f, reg value, const sx_pair *pairs, unsigned count, const char *steps,
                        const uint32_t *factor)
{
    tested_loop(f, value, pairs, count, steps, factor, NULL, value);
}

#endif
