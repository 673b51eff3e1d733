#include "subjects.h"

#include <string.h>

#include "known_cases.h"
#include "stack.h"
#include "text.h"

const struct app_curve *app_choose_curve(struct app *app, size_t count, char **words)
{
    for (size_t i = 0; i < app_curve_count; i++) {
        if (!count || strcmp(words[0], app_curves[i].name) == 0)
            return &app_curves[i];
    }
    app_print(app, "this build has no curve %.32s; `sextic info` lists its curves\n", words[0]);
    return NULL;
}

const struct known_case *app_choose_case(struct app *app, const char *name)
{
    const struct known_case *known = known_cases;
    while (known < known_cases + KNOWN_CASES && strcmp(name, known->name) != 0)
        known++;
    if (known == known_cases + KNOWN_CASES) {
        app_print(app, "there is no known case %.32s; try `sextic help`\n", name);
    } else if (known->missing) {
        app_print(app, "%s: this build lacks %s\n", name, known->missing);
    } else if (app->platform.workspace_size < known->least_workspace) {
        app_print(app, "%s: it needs a workspace of %lu bytes\n", name,
                  (unsigned long)known->least_workspace);
    } else {
        app_clear(app); /* the case takes the workspace */
        return known;
    }
    return NULL;
}

const char *const app_engine_names[APP_ENGINES] = {"software", "accelerator"};

sx_status app_open(struct app *app, sx_context *ctx, const sx_curve *curve, enum app_engine engine)
{
    if (engine == APP_SOFTWARE)
        return sx_init(ctx, curve, NULL, 0);
    return sx_init(ctx, curve, app->platform.transport, SX_REQUIRE_ACCELERATOR);
}

sx_status app_points(sx_context *ctx, sx_g1 *p, sx_g2 *q, const uint8_t *a, const uint8_t *b,
                     size_t size)
{
    sx_scalar j, k;
    sx_status status = sx_scalar_reduce(ctx, &j, a, size);
    if (status == SX_OK)
        status = sx_scalar_reduce(ctx, &k, b, size);
    if (status == SX_OK)
        status = sx_g1_generator(ctx, p);
    if (status == SX_OK)
        status = sx_g2_generator(ctx, q);
    if (status == SX_OK)
        status = sx_g1_mul(ctx, p, p, &j, SX_PUBLIC);
    return status == SX_OK ? sx_g2_mul(ctx, q, q, &k, SX_PUBLIC) : status;
}
