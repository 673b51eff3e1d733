/* The commands. Each takes the words that follow its name. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "app.h"

typedef bool app_command(struct app *app, size_t count, char **words);
app_command app_info, app_selftest, app_linktest, app_pair, app_bench, app_verify, app_auto,
    app_rpc;

/* What two of them do, for the host's requests. Each returns NULL, or what went wrong. */
struct app_curve;
const char *app_link_fault(struct app *app);
const char *app_self_test_fault(sx_context *ctx, const struct app_curve *known);

#endif
