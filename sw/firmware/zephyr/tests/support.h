/* What the tests share. With an accelerator in the devicetree, they demand that it works. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <zephyr/kernel.h>
#include <zephyr/ztest.h>

#include "sextic/zephyr.h"
#include "subjects.h"

struct operands {
    sx_context ctx;
    sx_scalar a, b;
    sx_g1 p;
    sx_g2 q;
    sx_gt e;
    uint8_t bytes[APP_MAX_DATA];
};

K_THREAD_STACK_DECLARE(second_stack, CONFIG_SEXTIC_STACK_SIZE);

/* sx_zephyr_init(), which requires the accelerator if the caller has one. */
sx_status open_curve(sx_context *ctx, const sx_curve *curve);

/* Whether two multiplications and a pairing give the reference model's answer. */
bool gives_known_answer(const struct app_curve *known, struct operands *x, sx_secrecy secrecy);

#endif
