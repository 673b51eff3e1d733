#include "commands.h"
#include "subjects.h"
#include "text.h"

static bool read_scalar(const char *text, uint8_t bytes[4])
{
    uint32_t value;
    if (!app_read_number(text, &value))
        return false;
    for (unsigned i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
    return true;
}

static void print_gt(struct app *app, sx_context *ctx, const sx_curve *curve, const sx_gt *e)
{
    uint8_t bytes[APP_MAX_DATA];
    const size_t width = sx_curve_field_bytes(curve), size = sx_gt_size(curve, SX_FORMAT_RAW);
    if (sx_gt_encode(ctx, bytes, size, SX_FORMAT_RAW, e, SX_PUBLIC) != SX_OK)
        return;
    for (size_t i = 0; i < size; i++)
        app_print(app, "%s%02x%s", i % width ? "" : "0x", bytes[i], (i + 1) % width ? "" : "\n");
}

bool app_pair(struct app *app, size_t count, char **words)
{
    const struct app_curve *chosen = app_choose_curve(app, count, words);
    uint8_t a[4] = {0, 0, 0, 1}, b[4] = {0, 0, 0, 1};
    if (!chosen)
        return false;
    if (count > 1 && (count != 3 || !read_scalar(words[1], a) || !read_scalar(words[2], b))) {
        app_print(app, "A and B must be two decimal numbers below 2^32\n");
        return false;
    }

    sx_gt results[APP_ENGINES];
    for (enum app_engine engine = 0; engine < APP_ENGINES; engine++) {
        sx_context ctx;
        sx_g1 p;
        sx_g2 q;
        const sx_status opened = app_open(app, &ctx, chosen->curve, engine);
        sx_status status = opened == SX_OK ? app_points(&ctx, &p, &q, a, b, sizeof a) : opened;
        const uint32_t start = app->platform.cycles();
        if (status == SX_OK)
            status = sx_pairing(&ctx, &results[engine], &(sx_pair){.p = &p, .q = &q}, 1, SX_PUBLIC);
        const uint32_t cycles = app->platform.cycles() - start;
        if (status != SX_OK) {
            app_print(app, "%-12s%s\n", app_engine_names[engine], sx_status_text(status));
            return opened != SX_OK && engine == APP_ACCELERATOR;
        }
        if (engine == APP_SOFTWARE)
            print_gt(app, &ctx, chosen->curve, &results[engine]);
        app_print(app, "%-12scycles:", app_engine_names[engine]);
        app_print_cycles(app, cycles);
        app_print(app, "\n");
    }
    const bool agree = sx_gt_equal(&results[APP_SOFTWARE], &results[APP_ACCELERATOR]);
    app_print(app, "the engines %s\n", agree ? "agree" : "DISAGREE");
    return agree;
}
