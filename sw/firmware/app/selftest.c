#include <string.h>

#include "commands.h"
#include "subjects.h"
#include "text.h"

const char *app_self_test_fault(sx_context *ctx, const struct app_curve *known)
{
    const size_t gt_size = sx_gt_size(known->curve, SX_FORMAT_RAW);
    const size_t g1_size = sx_g1_size(known->curve, SX_FORMAT_RAW);
    uint8_t bytes[APP_MAX_DATA];
    sx_g1 p;
    sx_g2 q;
    sx_gt e;

    sx_status status =
        app_points(ctx, &p, &q, app_scalars[0], app_scalars[1], sizeof app_scalars[0]);
    if (status == SX_OK)
        status = sx_pairing(ctx, &e, &(sx_pair){.p = &p, .q = &q}, 1, SX_PUBLIC);
    if (status == SX_OK)
        status = sx_gt_encode(ctx, bytes, gt_size, SX_FORMAT_RAW, &e, SX_PUBLIC);
    if (status != SX_OK)
        return sx_status_text(status);
    if (memcmp(bytes, known->answer, gt_size) != 0)
        return "the pairing differs from the known answer";

    status = sx_g1_encode(ctx, bytes, g1_size, SX_FORMAT_RAW, &p);
    bytes[g1_size - 1] ^= 1;
    if (status == SX_OK)
        status = sx_g1_decode(ctx, &p, SX_FORMAT_RAW, bytes, g1_size, SX_PUBLIC);
    if (status == SX_OK)
        return "a point off the curve was accepted";
    return status == SX_ERR_NOT_ON_CURVE ? NULL : sx_status_text(status);
}

/* An accelerator that cannot be opened is no failure, since the library does without it. */
static bool test_curve(struct app *app, const struct app_curve *known)
{
    bool passed = true;
    for (enum app_engine engine = 0; engine < APP_ENGINES; engine++) {
        sx_context ctx;
        app_print(app, "%-11s%-13s", known->name, app_engine_names[engine]);
        const sx_status opened = app_open(app, &ctx, known->curve, engine);
        if (opened != SX_OK && engine == APP_ACCELERATOR) {
            app_print(app, "not tested: %s\n", sx_status_text(opened));
            continue;
        }
        const char *fault = app_self_test_fault(&ctx, known);
        app_print(app, "%s%s\n", fault ? "FAILED: " : "passed", fault ? fault : "");
        passed = passed && !fault;
    }
    return passed;
}

bool app_selftest(struct app *app, size_t count, char **words)
{
    const struct app_curve *first = app_choose_curve(app, count, words);
    if (!first)
        return false;
    bool passed = true;
    for (size_t i = 0; i < (count ? 1 : app_curve_count); i++)
        passed = test_curve(app, first + i) && passed;
    app_print(app, "self-test %s\n", passed ? "passed" : "FAILED");
    return passed;
}
