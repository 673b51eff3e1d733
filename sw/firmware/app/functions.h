/* The library's functions that the host may call. None of them is classed as secret. */
#ifndef APP_FUNCTIONS_H
#define APP_FUNCTIONS_H

#include "app.h"
#include "sextic/random.h"

#define APP_MAX_INPUTS 4

struct app_call {
    sx_context *ctx;
    const sx_curve *curve;
    void *out;
    void *in[APP_MAX_INPUTS];
    size_t size[APP_MAX_INPUTS]; /* of each input that is bytes */
    sx_scratch scratch;
    size_t count;
    uint32_t option;
    sx_secrecy secrecy;
};

/*
 * A signature has a word and then a space for each parameter.
 *
 *   ctx, curve               the session's
 *   count, option, secrecy   the request's numbers
 *   size                     a number that follows from the operands, so that no request gives it
 *   scratch                  what is left of the workspace
 *   a type of stack.h        an input from the stack, or with `*` after it, `count` of them
 *   digest, random           bytes: a SHA-256, and the pool of an sx_random
 *   pairs                    `count` times a g1 and a g2 or g2_lines, then a `divide` byte for each
 *   claims, entries          `count` times a bls_key and bytes, or a ps_key and a digest
 *
 * `>` marks the output. Bytes and digests go into the reply, and the rest onto the stack.
 * `&` marks an input that stays on the stack, with any below it. An output takes the place of the
 * other inputs, so one that holds pointers, or may not be copied, must have only inputs that stay.
 */
struct app_function {
    const char *name, *signature;
    uint32_t (*invoke)(const struct app_call *call);
};

/* Generated. It ends with a null name. */
extern const struct app_function app_functions[];

const struct app_function *app_find_function(const char *name);

struct app_outcome {
    uint32_t value, cycles;
    const uint8_t *bytes; /* for the reply. They last until the next request. */
    size_t size;
};

extern const char app_wrong_operands[], app_no_room[];

/* Calls with the count, option and secrecy of `call`. Returns NULL, or why it did not. */
const char *app_call(struct app *app, const struct app_function *function, struct app_call call,
                     struct app_outcome *outcome);

#endif
