#include "commands.h"

#include <string.h>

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
    return app->platform.boots_untested || app_selftest(app, 0, NULL);
}
