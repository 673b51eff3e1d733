#include "commands.h"
#include "known_cases.h"
#include "subjects.h"
#include "text.h"

/* An accelerator that cannot be opened is no failure, since the library does without it. */
static bool verify_on(struct app *app, const struct known_case *known, enum app_engine engine)
{
    const struct app_platform *platform = &app->platform;
    const struct known_workspace workspace = {platform->workspace, platform->workspace_size};
    sx_context ctx;
    uint32_t cycles = 0;
    app_print(app, "%-11s%-13s", known->name, app_engine_names[engine]);
    const sx_status opened = app_open(app, &ctx, known->curve, engine);
    if (opened != SX_OK) {
        app_print(app, "not tested: %s\n", sx_status_text(opened));
        return engine == APP_ACCELERATOR;
    }
    const char *fault = known_check(known, &ctx, workspace, platform->cycles, &cycles);
    if (fault) {
        app_print(app, "FAILED: %s\n", fault);
        return false;
    }
    app_print(app, "passed  cycles:");
    app_print_cycles(app, cycles);
    app_print(app, "%s\n", workspace.size < known->lined_workspace ? "  (no stored lines)" : "");
    return true;
}

bool app_verify(struct app *app, size_t count, char **words)
{
    bool passed = true, tested = false;
    for (size_t i = 0; i < (count ? 1 : KNOWN_CASES); i++) {
        const struct known_case *known = app_choose_case(app, count ? *words : known_cases[i].name);
        for (enum app_engine engine = 0; known && engine < APP_ENGINES; engine++)
            passed = verify_on(app, known, engine) && passed;
        tested = tested || known;
    }
    if (tested)
        app_print(app, "verification %s\n", passed ? "passed" : "FAILED");
    return tested && passed;
}
