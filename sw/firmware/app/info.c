#include "commands.h"
#include "subjects.h"
#include "text.h"

bool app_info(struct app *app, size_t count, char **words)
{
    const struct app_platform *platform = &app->platform;
    const sx_transport *transport = platform->transport;
    (void)count;
    (void)words;

    const uint32_t start = platform->cycles();
    app_print(app, "board        %s\n", platform->name);
#ifdef APP_BUILD
    app_print(app, "build        %s\n", APP_BUILD);
#endif
    app_print(app, "accelerator  %s\n",
              !transport            ? "none is wired"
              : transport->off_chip ? "on a link, which secrets do not cross"
                                    : "memory-mapped");
    for (size_t i = 0; i < app_curve_count; i++) {
        sx_context ctx;
        const sx_status status = app_open(app, &ctx, app_curves[i].curve, APP_ACCELERATOR);
        app_print(app, "%-13s%s%s\n", app_curves[i].name,
                  status == SX_OK ? "accelerated" : "in software: ",
                  status == SX_OK ? "" : sx_status_text(status));
    }
    if (platform->cycles() == start)
        app_print(app, "cycles       not measured: the counter stands still\n");
    else
        app_print(app, "cycles       counted at %lu Hz\n", (unsigned long)platform->clock_hz);
    app_print(app, "workspace    %lu bytes\n", (unsigned long)platform->workspace_size);
    return true;
}
