/*
 * Requests from `sextic --port`, a line of at most 200 characters each:
 *
 *   sextic rpc TAG VERB ARGUMENTS... CRC
 *   =TAG ok WORDS... CRC                  or:  =TAG refused REASON... CRC
 *
 * Numbers are decimal. CRC is zlib's CRC-32 of the words from TAG on, each followed by a space.
 * "=TAG" goes out before the work starts, so that the host can tell a long call from a lost byte.
 *
 *   hello                           the version, the clock in Hz, workspace bytes, link, curves
 *   open CURVE ENGINE               sx_init on "software" or "accelerator": status, cycles
 *   clear                           empties the stack
 *   bytes [HEX]                     pushes a string of bytes
 *   more HEX                        appends to the string on top
 *   describe NAME                   a word for each parameter, as functions.h explains
 *   call NAME COUNT OPTION SECRECY  calls the library: its value, cycles, any bytes
 *   explain STATUS                  its text
 *   linktest, selftest              "passed" or the fault; selftest is of the open curve and engine
 *   cpuid                           a Cortex-M's CPUID, or else 0
 *   loop NAME ROUNDS                the least cycles of six runs, of 1 to 1,024 rounds, or nothing
 *
 * A call pops its operands from a stack of typed values, and pushes its result. Bytes become an
 * element or a key only through a decoder, which checks them, and no request names an address.
 */
#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "functions.h"
#include "loops.h"
#include "stack.h"
#include "subjects.h"
#include "text.h"

#define PROTOCOL 3

/* zlib's CRC-32, continued over `text`. */
static uint32_t checksum(uint32_t crc, const char *text)
{
    crc = ~crc;
    while (*text) {
        crc ^= (uint8_t)*text++;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320u : 0);
    }
    return ~crc;
}

struct reply {
    struct app *app;
    uint32_t crc;
};

static void put(struct reply *reply, const char *text)
{
    reply->crc = checksum(reply->crc, text);
    reply->app->platform.write(text);
}

static void put_word(struct reply *reply, const char *word)
{
    put(reply, word);
    put(reply, " ");
}

static void put_number(struct reply *reply, uint32_t number)
{
    char digits[11];
    snprintf(digits, sizeof digits, "%lu", (unsigned long)number);
    put_word(reply, digits);
}

/* A request either puts "ok" and its answer, or puts nothing and returns why not. */
typedef const char *request(struct reply *reply, char **words);

static const char *const malformed = "the request is malformed";
static const char *const unknown_function = "this firmware has no such function";

static const char *hello(struct reply *reply, char **words)
{
    const struct app_platform *platform = &reply->app->platform;
    (void)words;
    put_word(reply, "ok");
    put_number(reply, PROTOCOL);
    put_number(reply, platform->clock_hz);
    put_number(reply, (uint32_t)platform->workspace_size);
    put_word(reply, !platform->transport ? "none" : platform->link ? "spi" : "mmio");
    for (size_t i = 0; i < app_curve_count; i++)
        put_word(reply, app_curves[i].name);
    return NULL;
}

static const char *clear(struct reply *reply, char **words)
{
    (void)words;
    app_clear(reply->app);
    put_word(reply, "ok");
    return NULL;
}

static const char *open_curve(struct reply *reply, char **words)
{
    struct app *app = reply->app;
    const sx_curve *curve = sx_curve_find(words[0]);
    enum app_engine engine = 0;
    while (engine < APP_ENGINES && strcmp(words[1], app_engine_names[engine]) != 0)
        engine++;
    if (!curve || engine == APP_ENGINES)
        return "this firmware has no such curve or engine";

    const uint32_t start = app->platform.cycles();
    const sx_status status = app_open(app, &app->session.context, curve, engine);
    const uint32_t cycles = app->platform.cycles() - start;
    app->session.curve = status == SX_OK ? curve : NULL;
    clear(reply, words);
    put_number(reply, status);
    put_number(reply, cycles);
    return NULL;
}

static const char *add_bytes(struct reply *reply, const char *hex, bool append)
{
    const struct app_session *session = &reply->app->session;
    const size_t size = strlen(hex) / 2;
    uint8_t bytes[APP_MAX_LINE / 2];
    if (size > sizeof bytes || !app_read_hex(hex, bytes, size))
        return malformed;
    if (append && (!session->depth || session->types[session->depth - 1] != APP_TYPE_bytes))
        return app_wrong_operands;
    uint8_t *room = app_push_bytes(reply->app, size, append);
    if (!room)
        return app_no_room;
    memcpy(room, bytes, size);
    put_word(reply, "ok");
    return NULL;
}

static const char *no_bytes(struct reply *reply, char **words)
{
    (void)words;
    return add_bytes(reply, "", false);
}

static const char *new_bytes(struct reply *reply, char **words)
{
    return add_bytes(reply, words[0], false);
}

static const char *more_bytes(struct reply *reply, char **words)
{
    return add_bytes(reply, words[0], true);
}

static const char *describe(struct reply *reply, char **words)
{
    const struct app_function *function = app_find_function(words[0]);
    if (!function)
        return unknown_function;
    put_word(reply, "ok");
    put(reply, function->signature);
    return NULL;
}

static const char *explain(struct reply *reply, char **words)
{
    uint32_t status;
    if (!app_read_number(words[0], &status) || status > UINT8_MAX)
        return malformed;
    put_word(reply, "ok");
    put_word(reply, sx_status_text((sx_status)status));
    return NULL;
}

static const char *call_function(struct reply *reply, char **words)
{
    const struct app_function *function = app_find_function(words[0]);
    uint32_t count, option, secrecy;
    if (!function)
        return unknown_function;
    /* An enum may have only 8 bits, and a larger option must not pass for a smaller one. */
    if (!app_read_number(words[1], &count) || !app_read_number(words[2], &option) ||
        !app_read_number(words[3], &secrecy) || secrecy > SX_PUBLIC || option > UINT8_MAX)
        return malformed;

    struct app_outcome outcome;
    const struct app_call call = {.count = count, .option = option, .secrecy = secrecy};
    const char *refusal = app_call(reply->app, function, call, &outcome);
    if (refusal)
        return refusal;
    put_word(reply, "ok");
    put_number(reply, outcome.value);
    put_number(reply, outcome.cycles);
    for (size_t i = 0; i < outcome.size; i++) {
        char digits[4];
        snprintf(digits, sizeof digits, "%02x%s", outcome.bytes[i],
                 i + 1 == outcome.size ? " " : "");
        put(reply, digits);
    }
    return NULL;
}

/* ---- For `sextic check-board` ---- */

static const char *verdict(struct reply *reply, const char *fault)
{
    put_word(reply, "ok");
    put_word(reply, fault ? fault : "passed");
    return NULL;
}

static const char *test_link(struct reply *reply, char **words)
{
    (void)words;
    return verdict(reply, app_link_fault(reply->app));
}

static const char *test_engine(struct reply *reply, char **words)
{
    struct app_session *session = &reply->app->session;
    (void)words;
    for (size_t i = 0; i < app_curve_count; i++) {
        if (app_curves[i].curve == session->curve)
            return verdict(reply, app_self_test_fault(&session->context, &app_curves[i]));
    }
    return "no curve is open";
}

static const char *processor(struct reply *reply, char **words)
{
    (void)words;
    put_word(reply, "ok");
    put_number(reply, app_cpuid());
    return NULL;
}

static const char *time_loop(struct reply *reply, char **words)
{
    uint32_t rounds, cycles;
    if (!app_read_number(words[1], &rounds) || !rounds || rounds > APP_MAX_ROUNDS)
        return malformed;
    const bool has_run = app_time_loop(words[0], rounds, reply->app->platform.cycles, &cycles);
    put_word(reply, "ok");
    if (has_run)
        put_number(reply, cycles);
    return NULL;
}

/* The words are a tag, a verb, its arguments and a checksum. */
static const char *serve(struct reply *reply, size_t count, char **words)
{
    static const struct {
        const char *verb;
        size_t arguments;
        request *serve;
    } requests[] = {
        {"hello", 0, hello},        {"open", 2, open_curve},      {"clear", 0, clear},
        {"bytes", 0, no_bytes},     {"bytes", 1, new_bytes},      {"more", 1, more_bytes},
        {"describe", 1, describe},  {"call", 4, call_function},   {"explain", 1, explain},
        {"linktest", 0, test_link}, {"selftest", 0, test_engine}, {"cpuid", 0, processor},
        {"loop", 2, time_loop},
    };
    uint32_t crc = 0, claimed;
    for (size_t i = 0; i + 1 < count; i++)
        crc = checksum(checksum(crc, words[i]), " ");
    if (count < 3 || !app_read_number(words[count - 1], &claimed) || claimed != crc)
        return "the request was damaged on its way";
    for (size_t i = 0; i < APP_COUNT(requests); i++) {
        if (strcmp(words[1], requests[i].verb) == 0 && count - 3 == requests[i].arguments)
            return requests[i].serve(reply, words + 2);
    }
    return malformed;
}

bool app_rpc(struct app *app, size_t count, char **words)
{
    struct reply reply = {app, 0};
    /* The tag goes out before the work starts, so that the host can tell slow from lost. */
    app->platform.write("=");
    put_word(&reply, count ? words[0] : "?");
    const char *refusal = serve(&reply, count, words);
    if (refusal) {
        put_word(&reply, "refused");
        put_word(&reply, refusal);
    }
    app_print(app, "%lu\n", (unsigned long)reply.crc);
    return !refusal;
}
