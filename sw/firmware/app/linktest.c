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

const char *app_link_fault(struct app *app)
{
    const struct app_platform *platform = &app->platform;
    if (!platform->transport)
        return "no accelerator is wired to this board";
    const sx_link_fault found = platform->link ? test_wires(platform) : SX_LINK_OK;
    if (found != SX_LINK_OK)
        return sx_link_fault_text(found);

    /* One that is too small for the curve has still answered. */
    sx_context ctx;
    const sx_status status = app_open(app, &ctx, app_curves[0].curve, APP_ACCELERATOR);
    return status == SX_OK || status == SX_ERR_ACCEL_TOO_SMALL ? NULL : sx_status_text(status);
}

bool app_linktest(struct app *app, size_t count, char **words)
{
    const struct app_platform *platform = &app->platform;
    const char *fault = app_link_fault(app);
    (void)count;
    (void)words;

    platform->write(fault ? "link test FAILED: " : "link test passed");
    platform->write(fault ? fault : "");
    platform->write("\n");
    return !fault;
}
