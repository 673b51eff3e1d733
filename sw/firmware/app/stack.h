/*
 * The host's stack of typed values, which fills the workspace from its start. Apart from plain
 * bytes, a value gets there only as a function's output, so every element has been checked.
 */
#ifndef APP_STACK_H
#define APP_STACK_H

#include "app.h"
#include "sextic/blmq.h"
#include "sextic/drand.h"
#include "sextic/groth16.h"
#include "sextic/ps.h"

/* A value of varying size starts with the count of the items that follow it. */
struct app_bytes {
    size_t count;
    uint8_t bytes[];
};

struct app_groth16_key {
    size_t count; /* of the bases */
    sx_groth16_key key;
};

struct app_groth16_lined {
    struct app_groth16_key plain;
    sx_g2_lines lines[2];
};

struct app_bls_prepared {
    sx_bls_key key;
    sx_bls_lines lines;
};

/*
 * X(name, C type, bytes in each item that follows, the type that it starts with). `make generate`
 * offers the functions on these types. One that makes a value with pointers needs an adapter.
 */
/* clang-format off */
#define APP_TYPES(X)                                                                               \
    X(bytes,         struct app_bytes,         1,             bytes)                               \
    X(scalar,        sx_scalar,                0,             scalar)                              \
    X(g1,            sx_g1,                    0,             g1)                                  \
    X(g2,            sx_g2,                    0,             g2)                                  \
    X(gt,            sx_gt,                    0,             gt)                                  \
    X(e1,            sx_e1,                    0,             e1)                                  \
    X(e2,            sx_e2,                    0,             e2)                                  \
    X(miller,        sx_miller,                0,             miller)                              \
    X(g1_table,      sx_g1_table,              0,             g1_table)                            \
    X(g2_table,      sx_g2_table,              0,             g2_table)                            \
    X(g2_lines,      sx_g2_lines,              0,             g2_lines)                            \
    X(hash,          sx_hash,                  0,             hash)                                \
    X(bls_stream,    sx_bls_stream,            0,             hash)                                \
    X(bls_key,       sx_bls_key,               0,             bls_key)                             \
    X(bls_prepared,  struct app_bls_prepared,  0,             bls_key)                             \
    X(drand_chain,   sx_drand_chain,           0,             drand_chain)                         \
    X(drand_beacon,  sx_drand_beacon,          0,             drand_beacon)                        \
    X(groth16_key,   struct app_groth16_key,   sizeof(sx_g1), groth16_key)                         \
    X(groth16_lined, struct app_groth16_lined, sizeof(sx_g1), groth16_key)                         \
    X(blmq_params,   sx_blmq_params,           0,             blmq_params)                         \
    X(ps_params,     sx_ps_params,             0,             ps_params)                           \
    X(ps_key,        sx_ps_key,                0,             ps_key)
/* clang-format on */

#define APP_ENUMERATE(name, ...) APP_TYPE_##name,
enum app_type { APP_TYPES(APP_ENUMERATE) APP_NO_TYPE };

struct app_layout {
    const char *name;
    size_t size, item_size, alignment;
    enum app_type starts_with;
};

extern const struct app_layout app_layouts[APP_NO_TYPE];

/* A place in the stack: the values below it, and the offset in the workspace at which they end. */
struct app_cursor {
    struct app *app;
    size_t depth, offset;
};

struct app_cursor app_seek(struct app *app, size_t depth);

/* The value above the cursor, which moves past it. There must be one. */
void *app_next(struct app_cursor *cursor);

/* Room above the cursor, whose offset moves past it, or NULL if the workspace ends first. */
void *app_reserve(struct app_cursor *cursor, size_t size, size_t alignment);

/* Adds `size` bytes to the string on top, or to a new one. Returns their room, or NULL. */
uint8_t *app_push_bytes(struct app *app, size_t size, bool append);

/* Empties the stack, which frees the workspace for any use. */
void app_clear(struct app *app);

#endif
