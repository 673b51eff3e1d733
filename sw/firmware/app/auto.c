/* Computes as a user's program would, on a context that falls back to software. */
#include <string.h>

#include "commands.h"
#include "known_cases.h"
#include "subjects.h"
#include "text.h"

enum { SHOWN_BYTES = 16 };

static bool failed(struct app *app, const char *name, sx_status status)
{
    app_print(app, "%s: FAILED: %s\n", name, sx_status_text(status));
    return false;
}

/* Says that the operands are ready, and returns the counter. */
static uint32_t begin(struct app *app, const char *name, const sx_curve *curve)
{
    app_print(app, "%s: starting on %s\n", name, sx_curve_name(curve));
    return app->platform.cycles();
}

static bool conclude(struct app *app, const char *name, bool right, sx_status fallback,
                     uint32_t cycles)
{
    app_print(app, ", which %s the known answer\n", right ? "matches" : "DIFFERS from");
    app_print(app, "%s: cycles:", name);
    app_print_cycles(app, cycles);
    if (fallback == SX_OK)
        app_print(app, "\n%s: ran on the accelerator\n", name);
    else
        app_print(app, "\n%s: ran in software: %s\n", name, sx_status_text(fallback));
    return right;
}

static bool auto_pairing(struct app *app, sx_context *ctx, const char *name)
{
    const struct app_curve *known = &app_curves[0];
    sx_g1 p;
    sx_g2 q;
    sx_gt e;
    sx_status status = sx_init(ctx, known->curve, app->platform.transport, 0);
    if (status == SX_OK)
        status = app_points(ctx, &p, &q, app_scalars[0], app_scalars[1], sizeof app_scalars[0]);
    if (status != SX_OK)
        return failed(app, name, status);

    const uint32_t start = begin(app, name, known->curve);
    status = sx_pairing(ctx, &e, &(sx_pair){.p = &p, .q = &q}, 1, SX_PUBLIC);
    const uint32_t cycles = app->platform.cycles() - start;
    const sx_status fallback = sx_fallback_reason(ctx);

    uint8_t bytes[APP_MAX_DATA];
    const size_t size = sx_gt_size(known->curve, SX_FORMAT_RAW);
    if (status == SX_OK)
        status = sx_gt_encode(ctx, bytes, size, SX_FORMAT_RAW, &e, SX_PUBLIC);
    if (status != SX_OK)
        return failed(app, name, status);
    app_print(app, "%s: ", name);
    for (size_t i = 0; i < SHOWN_BYTES; i++)
        app_print(app, "%02x", bytes[i]);
    app_print(app, "...");
    return conclude(app, name, memcmp(bytes, known->answer, size) == 0, fallback, cycles);
}

static bool auto_case(struct app *app, sx_context *ctx, const struct known_case *known)
{
    const struct app_platform *platform = &app->platform;
    const struct known_workspace workspace = {platform->workspace, platform->workspace_size};
    sx_status status = sx_init(ctx, known->curve, platform->transport, 0);
    if (status == SX_OK)
        status = known->load(ctx, workspace);
    if (status != SX_OK)
        return failed(app, known->name, status);

    const uint32_t start = begin(app, known->name, known->curve);
    status = known->verify(ctx, workspace, false);
    const uint32_t cycles = platform->cycles() - start;
    if (status != SX_OK && status != known->refusal)
        return failed(app, known->name, status);
    app_print(app, "%s: %s", known->name, status == SX_OK ? "valid" : "not valid");
    return conclude(app, known->name, status == SX_OK, sx_fallback_reason(ctx), cycles);
}

bool app_auto(struct app *app, size_t count, char **words)
{
    sx_context ctx;
    if (!count) {
        app_print(app, "say what to compute: pairing, bls or groth16\n");
        return false;
    }
    if (strcmp(words[0], "pairing") == 0)
        return auto_pairing(app, &ctx, words[0]);
    const struct known_case *known = app_choose_case(app, words[0]);
    return known && auto_case(app, &ctx, known);
}
