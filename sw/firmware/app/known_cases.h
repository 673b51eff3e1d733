/* A BLS signature and a Groth16 proof from other programs. This needs the library and no more. */
#ifndef KNOWN_CASES_H
#define KNOWN_CASES_H

#include "sextic/sextic.h"

/* Aligned for a pointer. It holds the key from `load` until the last `verify`. */
struct known_workspace {
    void *memory;
    size_t size;
};

struct known_case {
    const char *name;
    const char *missing; /* NULL, or what this build lacks; the members below are then zero */
    const sx_curve *curve;
    size_t least_workspace;
    size_t lined_workspace; /* the least with which the key has stored lines, or 0 if it has none */
    sx_status refusal;      /* of the altered case */
    /* Checks the key. It returns SX_ERR_LENGTH for too small a workspace. */
    sx_status (*load)(sx_context *ctx, struct known_workspace workspace);
    /* The verifier's status for the valid case, or for one whose message or input is altered. */
    sx_status (*verify)(sx_context *ctx, struct known_workspace workspace, bool altered);
};

enum { KNOWN_BLS, KNOWN_GROTH16, KNOWN_CASES };
extern const struct known_case known_cases[KNOWN_CASES];

/*
 * Loads the key, and checks that the altered case is refused and then that the valid one is
 * accepted, on a context of the case's curve. Returns NULL, or what went wrong.
 *
 * Unless `counter` is NULL, `*cycles` gets its advance during the valid case.
 */
const char *known_check(const struct known_case *known, sx_context *ctx,
                        struct known_workspace workspace, uint32_t (*counter)(void),
                        uint32_t *cycles);

#endif
