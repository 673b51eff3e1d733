#include "commands.h"

#include <string.h>

#include "known_cases.h"
#include "stack.h"
#include "text.h"

static app_command help;

static const struct {
    const char *name, *arguments, *summary;
    size_t most;
    app_command *run;
} commands[] = {
    {"help", "", "list the commands", 0, help},
    {"info", "", "describe the board, the build and the accelerator", 0, app_info},
    {"selftest", "[CURVE]", "check each engine against known answers", 1, app_selftest},
    {"linktest", "", "test the wires to the accelerator", 0, app_linktest},
    {"pair", "[CURVE [A B]]", "compute e([A] g1, [B] g2) on each engine", 3, app_pair},
    {"bench", "[CURVE]", "time the main operations on each engine", 1, app_bench},
    {"verify", "[bls|groth16]", "check and time a known signature or proof on each engine", 1,
     app_verify},
    {"auto", "pairing|bls|groth16", "compute a known case, in software if the accelerator fails", 1,
     app_auto},
    {"rpc", "...", "serve `sextic --port`", APP_MAX_WORDS - 1, app_rpc},
};

static bool help(struct app *app, size_t count, char **words)
{
    (void)count;
    (void)words;
    for (size_t i = 0; i < APP_COUNT(commands); i++)
        app_print(app, "sextic %-9s%-21s%s\n", commands[i].name, commands[i].arguments,
                  commands[i].summary);
    return true;
}

bool app_run(struct app *app, size_t count, char **words)
{
    if (!count)
        return help(app, 0, words);
    for (size_t i = 0; i < APP_COUNT(commands); i++) {
        if (strcmp(words[0], commands[i].name) != 0)
            continue;
        if (count - 1 <= commands[i].most)
            return commands[i].run(app, count - 1, words + 1);
        app_print(app, "usage: sextic %s %s\n", commands[i].name, commands[i].arguments);
        return false;
    }
    app_print(app, "there is no command %.32s; try `sextic help`\n", words[0]);
    return false;
}

bool app_boot(struct app *app)
{
    app_print(app, "\nSextic on %s\n", app->platform.name);
    return app_selftest(app, 0, NULL);
}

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
