#include "commands.h"
#include "subjects.h"
#include "text.h"

static sx_link_fault test_wires(const struct app_platform *platform)
{
    const sx_transport *transport = platform->transport;
    if (transport->lock)
        transport->lock(transport->system, true);
    const sx_link_fault fault = sx_link_test(platform->link);
    if (transport->lock)
        transport->lock(transport->system, false);
    return fault;
}

bool app_linktest(struct app *app, size_t count, char **words)
{
    const struct app_platform *platform = &app->platform;
    (void)count;
    (void)words;

    const char *fault = NULL;
    if (!platform->transport) {
        fault = "no accelerator is wired to this board";
    } else if (platform->link) {
        const sx_link_fault found = test_wires(platform);
        fault = found == SX_LINK_OK ? NULL : sx_link_fault_text(found);
    }
    if (!fault) {
        sx_context ctx;
        const sx_status status = app_open(app, &ctx, app_curves[0].curve, APP_ACCELERATOR);
        fault = status == SX_OK ? NULL : sx_status_text(status);
    }
    platform->write(fault ? "link test FAILED: " : "link test passed");
    platform->write(fault ? fault : "");
    platform->write("\n");
    return !fault;
}
