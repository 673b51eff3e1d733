/*
 * The public structs all start with a curve and go on with words, so that one piece of code can
 * serve them all. A struct's curve is set last, once its words are valid.
 */
#ifndef SX_API_ELEMENTS_H
#define SX_API_ELEMENTS_H

#include "api/run.h"
#include "burn.h"
#include "declassify.h"

/* `element` points at any of those structs. */
static inline const sx_curve *sx_tag(const void *element)
{
    return *(const sx_curve *const *)element;
}

static inline const uint32_t *sx_words(const void *element)
{
    return (const uint32_t *)((const char *)element + offsetof(sx_g1, words_));
}

static inline uint32_t *sx_writable_words(void *element)
{
    return (uint32_t *)((char *)element + offsetof(sx_g1, words_));
}

/* Checks the context, the output, and `count` inputs that lie `size` bytes apart. */
sx_status sx_admit(const sx_context *ctx, void *out, const void *inputs, size_t size, size_t count);

/* The same for two inputs. */
sx_status sx_admit_two(const sx_context *ctx, void *out, const void *a, const void *b);

SX_INLINE void sx_commit(const sx_context *ctx, void *out, const uint32_t *words, size_t count)
{
    sx_words_copy(sx_writable_words(out), words, count);
    *(const sx_curve **)out = ctx->curve_;
}

/* Runs a job into a buffer, commits that to `out` if it succeeds, and wipes up after a secret. */
sx_status sx_produce(sx_context *ctx, void *out, struct sx_group_job job, struct sx_engines engines,
                     sx_secrecy secrecy);

/* Checks one input of any type, and produces an element of `group` from it. */
sx_status sx_apply(sx_context *ctx, void *out, sx_group group, const void *in,
                   struct sx_engines engines, sx_secrecy secrecy);

/* Runs a job straight into a table, which is too large for the stack. */
sx_status sx_tabulate(sx_context *ctx, void *table, sx_group group, const void *in,
                      struct sx_engines engines, sx_secrecy secrecy);

/* out = a + b, or a b in Fpk. */
sx_status sx_combine(sx_context *ctx, void *out, sx_group group, const void *a, const void *b,
                     sx_secrecy secrecy);

SX_INLINE sx_mask sx_is_identity(const sx_curve *curve, sx_group group, const uint32_t *words)
{
    return sx_words_is_zero(words + 1, sx_group_words(curve, group) - 1) &
           sx_mask_of_zero(words[0] ^ (group == SX_GT));
}

/* Negates `count` > 0 integers modulo p. */
sx_floor sx_negate_coordinates(const sx_curve *curve, uint32_t *words, size_t count);

#endif
