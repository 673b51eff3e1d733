/* Scalars as rows of digits, lowest first. Digit +-d adds or subtracts entry d - 1 of a table. */
#ifndef BENCH_RECODE_H
#define BENCH_RECODE_H

#include "math/split.h"

/* In two's complement. A row for it has bits + 1 digits, and starts as zeros. */
struct integer {
    uint32_t words[SX_MAX_WORDS + 1];
    unsigned bits;
};

/* `width` bits from bit `at` up. */
static int window_at(const struct integer *k, unsigned at, unsigned width)
{
    int value = 0;
    while (width--)
        value = 2 * value + (int)sx_words_bit(k->words, sx_least(at + width, k->bits - 1));
    return value;
}

/* Fixed windows of k >= 0, which go into the digits from bit `shift` up. */
static void recode_fixed(int16_t *row, const struct integer *k, unsigned width, unsigned shift)
{
    for (unsigned at = 0; at < k->bits; at += width)
        row[at] = (int16_t)(row[at] | window_at(k, at, width) << shift);
}

/* These two are for a table of P, 3P, 5P ... Sliding windows need k >= 0. */
static void recode_sliding(int16_t *row, const struct integer *k, unsigned width)
{
    for (unsigned at = 0; at < k->bits; at++) {
        if (sx_words_bit(k->words, at)) {
            row[at] = (int16_t)((window_at(k, at, width) + 1) / 2);
            at += width - 1;
        }
    }
}

static void recode_wnaf(int16_t *row, const struct integer *k, unsigned width)
{
    const struct sx_split whole = {.bits = (uint16_t)k->bits};
    int8_t odd[k->bits + 1];
    sx_part_wnaf_vartime(odd, k->words, &whole, width);
    for (unsigned at = 0; at <= k->bits; at++)
        if (odd[at])
            row[at] = (int16_t)((odd[at] + (odd[at] < 0 ? -1 : 1)) / 2);
}

/* The joint sparse form of k[0] and k[1] (Solinas 2001), for a table of P, Q - P, Q, Q + P. */
static void recode_jsf(int16_t *row, const struct integer *k)
{
    int carry[2] = {0, 0};
    for (unsigned at = 0; at <= k->bits; at++) {
        const int low[] = {window_at(k, at, 3) + carry[0], window_at(k + 1, at, 3) + carry[1]};
        for (unsigned i = 0; i < 2; i++) {
            int d = low[i] % 2 ? 2 - low[i] % 4 : 0;
            if ((low[i] % 8 == 3 || low[i] % 8 == 5) && low[1 - i] % 4 == 2)
                d = -d;
            if (2 * carry[i] == 1 + d)
                carry[i] = 1 - carry[i];
            row[at] = (int16_t)(row[at] + (i ? 3 * d : d));
        }
    }
}

#endif
