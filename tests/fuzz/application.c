/*
 * The application's line editor, its commands, and the requests of `sextic --port`. A command must
 * get the words that were typed, and an overlong line never runs. Commands that compute are only
 * parsed. Each request must get one checksummed reply, and a refusal changes nothing.
 */
#include <stdio.h>

#include "commands.h"
#include "console.h"
#include "fuzz.h"
#include "known_cases.h"
#include "stack.h"
#include "subjects.h"

static struct app app;
enum { WORKSPACE = 8 * sizeof(sx_gt) + sizeof(sx_g2_table) };
static char output[2 * WORKSPACE + APP_MAX_LINE];
static size_t output_size;

static void write_text(const char *text)
{
    for (; *text; text++) {
        REQUIRE((*text >= ' ' && *text <= '~') || *text == '\n' || *text == '\b');
        if (output_size < sizeof output - 1)
            output[output_size++] = *text;
    }
    output[output_size] = '\0';
}

static uint32_t cycles(void)
{
    return 0;
}

/* The workspace is small enough to run out, and on the heap so that its ends are guarded. */
static void reset(void)
{
    static void *workspace;
    workspace = workspace ? workspace : malloc(WORKSPACE);
    app = (struct app){.platform = {"the fuzzer", write_text, cycles, .workspace = workspace,
                                    .workspace_size = WORKSPACE}};
    output_size = 0;
}

/* Cuts `text` at its spaces. Words beyond `most` are counted, and not kept. */
static size_t split(char *text, char **words, size_t most)
{
    size_t count = 0;
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " "), count++)
        if (count < most)
            words[count] = word;
    return count;
}

/* ---- The console ---- */

/* The linker puts these in place of computations, which would take all of the time. */
sx_status __wrap_app_points(sx_context *context, sx_g1 *p, sx_g2 *q, const uint8_t *a,
                            const uint8_t *b, size_t size)
{
    (void)context, (void)p, (void)q, (void)a, (void)b, (void)size;
    return SX_ERR_ARGUMENT;
}

bool __wrap_app_bench(struct app *self, size_t count, char **words)
{
    return app_choose_curve(self, count, words);
}

const char *__wrap_known_check(const struct known_case *known, sx_context *context,
                               struct known_workspace workspace, uint32_t (*counter)(void),
                               uint32_t *count)
{
    (void)context, (void)counter, (void)count;
    REQUIRE(!known->missing && workspace.size >= known->least_workspace && !app.session.depth);
    return NULL;
}

bool __real_app_auto(struct app *self, size_t count, char **words);

bool __wrap_app_auto(struct app *self, size_t count, char **words)
{
    if (count && strcmp(words[0], "pairing"))
        return app_choose_case(self, words[0]);
    return __real_app_auto(self, count, words);
}

/* What has been typed, by a model of the editor, and the command that must run next. */
static struct typist {
    struct bytes keys;
    char line[APP_MAX_LINE + 1], *words[APP_MAX_WORDS + 1];
    size_t length, count;
    bool overflowed, due, succeeded;
} typist;

static void end_line(bool cancelled)
{
    typist.line[typist.length] = '\0';
    typist.count = split(typist.line, typist.words, APP_MAX_WORDS + 1);
    typist.due =
        !cancelled && !typist.overflowed && typist.count && typist.count <= APP_MAX_WORDS + 1;
    typist.length = typist.overflowed = 0;
}

static int next_key(void)
{
    REQUIRE(!typist.due);
    if (!typist.keys.size)
        return -1;
    const uint8_t key = take(&typist.keys);
    if (key == '\r' || key == '\n' || key == 3)
        end_line(key == 3);
    else if (key == '\b' || key == 127)
        typist.length -= typist.length > 0;
    else if (key >= ' ' && key <= '~' && typist.length == APP_MAX_LINE)
        typist.overflowed = true;
    else if (key >= ' ' && key <= '~')
        typist.line[typist.length++] = (char)key;
    return key;
}

bool __real_app_run(struct app *self, size_t count, char **words);

/* A command gets the words that were typed, and always says something. */
bool __wrap_app_run(struct app *self, size_t count, char **words)
{
    REQUIRE(typist.due);
    const size_t prefix = !strcmp(typist.words[0], "sextic");
    REQUIRE(count == typist.count - prefix);
    for (size_t i = 0; i < count; i++)
        REQUIRE(!strcmp(words[i], typist.words[prefix + i]));
    typist.due = false;
    output_size = 0;
    const bool succeeded = __real_app_run(self, count, words);
    REQUIRE(succeeded || (output_size && output[output_size - 1] == '\n'));
    typist.succeeded |= succeeded;
    return succeeded;
}

static bool run_console(struct bytes in)
{
    reset();
    typist = (struct typist){.keys = in};
    app_console(&app, next_key);
    return typist.succeeded;
}

static void start_console(void)
{
    char text[2 * APP_MAX_LINE];
    seed_text("help\r\nsextic  infp\bo\rlinktest\nnonsense\3\x1b[A\x7f\r");
    sprintf(text, "selftest %s\rpair %s 4294967295 2\rbench %s\r", curve_name, curve_name,
            curve_name);
    seed_text(text);
    seed_text("verify\rverify groth16\rauto bls\rauto pairing\rauto\r");
    sprintf(text, "sextic rpc 1 hello %u\r", crc32_of(0, "1 hello ", 8));
    seed_text(text);
    sprintf(text, "%*s\r1 2 3 4 5 6 7 8 9\r", APP_MAX_LINE, "help");
    seed_text(text);
}

/* ---- Requests: a line each, to which this adds a tag and a checksum ---- */

static void check_reply(bool served)
{
    const char *status = served ? "=7 ok " : "=7 refused ", *last = strrchr(output, ' ') + 1;
    char checksum[16];
    sprintf(checksum, "%u\n", crc32_of(0, output + 1, (size_t)(last - output - 1)));
    REQUIRE(!strncmp(output, status, strlen(status)) && !strcmp(last, checksum));
}

static bool is_ours(const void *element)
{
    return !memcmp(element, &app.session.curve, sizeof app.session.curve);
}

/* Each value is one that the library made, and any pointer in it leads to what it did then. */
static void check_value(enum app_type type, const void *value, const void *below)
{
    switch (app_layouts[type].starts_with) {
    case APP_TYPE_bytes:
    case APP_TYPE_drand_beacon:
        break;
    case APP_TYPE_hash:
        REQUIRE(((const sx_hash *)value)->sha_.status_ == SX_OK);
        REQUIRE(type == APP_TYPE_hash || ((const sx_bls_stream *)value)->key_ == below);
        break;
    case APP_TYPE_bls_key:
    case APP_TYPE_drand_chain: {
        const sx_bls_key *key = value;
        REQUIRE(is_ours(&key->point_.g1) && (!key->lines_ || is_ours(key->lines_)));
        break;
    }
    case APP_TYPE_groth16_key: {
        const sx_groth16_key *circuit = &((const struct app_groth16_key *)value)->key;
        REQUIRE(is_ours(&circuit->target_));
        REQUIRE((const char *)circuit->bases == (const char *)value + app_layouts[type].size);
        for (size_t i = 0; i < circuit->input_count; i++)
            REQUIRE(is_ours(&circuit->bases[i]));
        break;
    }
    default:
        REQUIRE(is_ours(value));
    }
}

/* Returns the bytes that the stack takes. */
static size_t check_stack(void)
{
    struct app_cursor cursor = app_seek(&app, 0);
    REQUIRE(app.session.depth <= APP_MAX_VALUES);
    for (const void *below = NULL; cursor.depth < app.session.depth;) {
        const enum app_type type = app.session.types[cursor.depth];
        REQUIRE(type < APP_NO_TYPE);
        const void *value = app_next(&cursor);
        REQUIRE(value && cursor.offset <= WORKSPACE);
        check_value(type, value, below);
        below = value;
    }
    return cursor.offset;
}

/* A request that is refused changes nothing. */
static bool serve(const char *text, bool damaged)
{
    char line[APP_MAX_LINE + 1], *words[APP_MAX_WORDS] = {"rpc", "7"}, checksum[16];
    const size_t count = 2 + split(strcpy(line, text), words + 2, APP_MAX_WORDS - 3);
    if (count >= APP_MAX_WORDS)
        return false;
    uint32_t crc = 0;
    for (size_t i = 1; i < count; i++)
        crc = crc32_of(crc32_of(crc, words[i], strlen(words[i])), " ", 1);
    sprintf(words[count] = checksum, "%u", crc + damaged);

    const struct app_session before = app.session, *after = &app.session;
    const size_t used = check_stack();
    uint8_t stack[used + 1];
    memcpy(stack, app.platform.workspace, used);
    output_size = 0;
    const bool served = __real_app_run(&app, count + 1, words);
    check_reply(served);
    check_stack();
    if (!served) {
        REQUIRE(after->curve == before.curve && after->depth == before.depth);
        REQUIRE(!memcmp(after->types, before.types, before.depth));
        REQUIRE(!memcmp(stack, app.platform.workspace, used));
    }
    return served;
}

static bool run_rpc(struct bytes in)
{
    bool served = true;
    reset();
    while (in.size) {
        char line[APP_MAX_LINE + 1];
        size_t length = 0;
        for (uint8_t key; length < APP_MAX_LINE && (key = take(&in)) >= ' ' && key <= '~';)
            line[length++] = (char)key;
        line[length] = '\0';
        REQUIRE(!serve(line, true));
        served &= serve(line, false);
    }
    return served;
}

/* Writes the request that appends a compressed generator, and returns its end. */
static char *put_generator(char *text, bool in_g2)
{
    uint8_t bytes[APP_MAX_DATA];
    const size_t size = (in_g2 ? sx_g2_size : sx_g1_size)(curve, SX_FORMAT_COMPRESSED);
    sx_g1 p;
    sx_g2 q;
    MUST(sx_g1_generator(ctx, &p));
    MUST(sx_g2_generator(ctx, &q));
    MUST(in_g2 ? sx_g2_encode(ctx, bytes, size, SX_FORMAT_COMPRESSED, &q)
               : sx_g1_encode(ctx, bytes, size, SX_FORMAT_COMPRESSED, &p));
    text += sprintf(text, "more ");
    for (size_t i = 0; i < size; i++)
        text += sprintf(text, "%02x", bytes[i]);
    return text + sprintf(text, "\n");
}

/* P and Q stand for those of G1 and G2. */
static void seed_script(const char *script)
{
    char text[4096], *end = text + sprintf(text, "open %s software\n", curve_name);
    for (; *script; script++) {
        if (*script == 'P' || *script == 'Q')
            end = put_generator(end, *script == 'Q');
        else
            *end++ = *script;
    }
    *end = '\0';
    seed_text(text);
}

static void start_rpc(void)
{
    static const char *const scripts[] = {
        "hello\nexplain 4\ndescribe sx_pairing\nclear\n",
        "bytes 01\nmore 02\ncall sx_scalar_reduce 0 0 1\nbytes\ncall sx_scalar_reduce 0 0 1\n"
        "call sx_scalar_invert 2 0 1\ncall sx_scalar_add 0 0 1\ncall sx_scalar_encode 32 0 1\n",
        "call sx_g1_generator 0 0 1\ncall sx_g1_generator 0 0 1\ncall sx_g1_sum 2 0 1\n"
        "call sx_g1_encode 64 0 1\ncall sx_g1_size 0 2 1\n",
        "call sx_g1_identity 0 0 1\nbytes\ncall sx_scalar_reduce 0 0 1\n"
        "call sx_g1_multi_mul_vartime 1 0 1\ncall sx_g1_is_identity 0 0 1\n",
        "call sx_gt_identity 0 0 1\ncall sx_gt_square 0 0 0\ncall sx_gt_encode 384 0 1\n",
        "call sx_g1_generator 0 0 1\ncall sx_g2_generator 0 0 1\nbytes 01\n"
        "call sx_miller_loop 1 0 1\n",
        "call sx_hash_start 0 0 0\nbytes 6162\ncall sx_hash_update 0 0 0\nbytes 74\n"
        "call sx_hash_to_bytes 48 0 0\ncall sx_hash_start 0 0 0\nclear\n",
        "call sx_hash_start 0 0 0\nbytes 74\ncall sx_hash_to_g1 0 0 1\n",
        "bytes 7b22726f756e64223a312c227369676e6174757265223a223030227d\n"
        "call sx_drand_parse 0 0 0\ncall sx_drand_quicknet 0 0 0\n",
        "bytes 00\ncall sx_ps_key_load 0 0 0\nbytes 00\ncall sx_blmq_params_load 0 0 0\n",
        "bytes\nPcall sx_bls_key_decode 0 3 0\ncall sx_bls_stream_start 0 0 0\nbytes 61\n"
        "call sx_hash_update 0 0 0\nbytes 00\ncall sx_bls_stream_verify 0 0 0\n",
        "bytes\nPcall sx_bls_key_decode 0 3 0\ncall sx_bls_key_assume_proven 0 0 0\n"
        "call sx_bls_key_aggregate 1 0 0\nbytes 61\n"
        "bytes 00\ncall sx_bls_aggregate_verify 1 0 0\n",
        "bytes\nPcall sx_bls_key_decode 0 3 0\nbytes\nbytes 00\n"
        "bytes 000102030405060708090a0b0c0d0e0f\ncall sx_bls_batch_verify 1 0 0\n",
        "bytes\nPPcall sx_bls_aggregate 32 7 0\n",
        "bytes\nPQQQPPcall sx_groth16_key_load_forgeable 1 2 0\n"
        "bytes 01\ncall sx_scalar_reduce 0 0 0\n"
        "bytes\nPQPcall sx_groth16_verify_vartime 1 2 0\n",
    };
    for (size_t i = 0; i < APP_COUNT(scripts); i++)
        seed_script(scripts[i]);
}

const struct target console_target = {"console", start_console, run_console};
const struct target rpc_target = {"rpc", start_rpc, run_rpc};
