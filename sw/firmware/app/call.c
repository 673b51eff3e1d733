/* Checks a call's operands against its signature, and finds room for it in the workspace. */
#include <string.h>

#include "functions.h"
#include "stack.h"

const char app_wrong_operands[] = "the operands do not fit the function";
const char app_no_room[] = "the workspace is too small for this call";

/* Above any that fits, and too small for a size to overflow. */
#define MAX_COUNT UINT16_MAX

struct parameter {
    const char *name;
    size_t length;
    bool output, stays, array;
    enum app_type type;
};

static bool is(const struct parameter *p, const char *name)
{
    return strlen(name) == p->length && memcmp(p->name, name, p->length) == 0;
}

/* Takes the first word off a signature, unless that is empty. */
static bool next_parameter(const char **signature, struct parameter *p)
{
    const char *word = *signature, *end = strchr(word, ' ');
    if (!end)
        return false;
    *p = (struct parameter){.output = *word == '>', .stays = *word == '&', .array = end[-1] == '*'};
    p->name = word + (p->output || p->stays);
    p->length = (size_t)(end - p->name) - p->array;
    while (p->type < APP_NO_TYPE && !is(p, app_layouts[p->type].name))
        p->type++;
    if (is(p, "digest") || is(p, "random"))
        p->type = APP_TYPE_bytes;
    *signature = end + 1;
    return true;
}

static size_t count_inputs(const char *signature, size_t count)
{
    size_t inputs = 0;
    for (struct parameter p; next_parameter(&signature, &p);) {
        if (is(&p, "pairs") || is(&p, "claims") || is(&p, "entries"))
            inputs += 2 * count + is(&p, "pairs");
        else if (p.type != APP_NO_TYPE && !p.output)
            inputs += p.array ? count : 1;
    }
    return inputs;
}

struct frame {
    struct app_cursor input; /* below the next one */
    struct app_cursor kept;  /* above what stays on the stack */
    struct app_cursor free;  /* above the stack and whatever the call has reserved */
    enum app_type out_type;
    size_t out_count, out_size; /* in values and in bytes */
};

/* ---- Inputs. Each of these returns NULL for a value of another type. ---- */

static enum app_type next_type(const struct frame *f)
{
    return (enum app_type)f->input.app->session.types[f->input.depth];
}

static void *take(struct frame *f, enum app_type type)
{
    const enum app_type found = next_type(f);
    return found == type || app_layouts[found].starts_with == type ? app_next(&f->input) : NULL;
}

static void *take_array(struct frame *f, enum app_type type, size_t count)
{
    void *first = f->input.app->platform.workspace;
    for (size_t i = 0; i < count; i++) {
        if (next_type(f) != type)
            return NULL;
        void *value = app_next(&f->input);
        first = i ? first : value;
    }
    return first;
}

static uint8_t *take_bytes(struct frame *f, size_t *size)
{
    struct app_bytes *string = take(f, APP_TYPE_bytes);
    *size = string ? string->count : 0;
    return string ? string->bytes : NULL;
}

static uint8_t *take_exactly(struct frame *f, size_t size)
{
    size_t found;
    uint8_t *bytes = take_bytes(f, &found);
    return found == size ? bytes : NULL;
}

/* ---- Arrays of structs that point to inputs ---- */

static bool fill_pairs(struct frame *f, sx_pair *pairs, size_t count)
{
    for (sx_pair *pair = pairs; pair < pairs + count; pair++) {
        *pair = (sx_pair){.p = take(f, APP_TYPE_g1)};
        if (!pair->p)
            return false;
        if (!(pair->q = take(f, APP_TYPE_g2)) && !(pair->lines = take(f, APP_TYPE_g2_lines)))
            return false;
    }
    const uint8_t *divides = take_exactly(f, count);
    for (size_t i = 0; divides && i < count; i++)
        pairs[i].divide = divides[i] != 0;
    return divides;
}

static bool fill_claims(struct frame *f, sx_bls_claim *claims, size_t count)
{
    for (sx_bls_claim *claim = claims; claim < claims + count; claim++) {
        if (!(claim->key = take(f, APP_TYPE_bls_key)) ||
            !(claim->message = take_bytes(f, &claim->message_size)))
            return false;
    }
    return true;
}

static bool fill_entries(struct frame *f, sx_ps_entry *entries, size_t count)
{
    for (sx_ps_entry *entry = entries; entry < entries + count; entry++) {
        if (!(entry->key = take(f, APP_TYPE_ps_key)) ||
            !(entry->digest = take_exactly(f, SX_SHA256_BYTES)))
            return false;
    }
    return true;
}

#define BIND_ROWS(f, in, count, type, fill)                                                        \
    (!(*(in) = app_reserve(&(f)->free, (count) * sizeof(type), _Alignof(type))) ? app_no_room      \
     : fill(f, *(in), count) ? NULL                                                                \
                             : app_wrong_operands)

/* ---- The call ---- */

static const char *bind_input(struct frame *f, const struct parameter *p, size_t count, void **in,
                              size_t *size)
{
    if (is(p, "pairs"))
        return BIND_ROWS(f, in, count, sx_pair, fill_pairs);
    if (is(p, "claims"))
        return BIND_ROWS(f, in, count, sx_bls_claim, fill_claims);
    if (is(p, "entries"))
        return BIND_ROWS(f, in, count, sx_ps_entry, fill_entries);
    if (p->type == APP_NO_TYPE)
        return NULL;
    if (is(p, "digest"))
        *in = take_exactly(f, SX_SHA256_BYTES);
    else if (p->type == APP_TYPE_bytes)
        *in = take_bytes(f, size);
    else
        *in = p->array ? take_array(f, p->type, count) : take(f, p->type);
    if (p->stays)
        f->kept = f->input;
    return *in ? NULL : app_wrong_operands;
}

static const char *bind_output(struct frame *f, const struct parameter *p, struct app_call *call)
{
    const struct app_layout *layout = &app_layouts[p->type];
    f->out_type = p->type;
    if (p->type == APP_TYPE_bytes) {
        f->out_size = is(p, "digest") ? SX_SHA256_BYTES : call->count;
    } else {
        f->out_count = p->array ? call->count : 1;
        f->out_size = f->out_count * layout->size + call->count * layout->item_size;
    }
    call->out = app_reserve(&f->free, f->out_size, layout->alignment);
    return call->out ? NULL : app_no_room;
}

static const char *bind(struct frame *f, const char *signature, struct app_call *call)
{
    const char *refusal = NULL;
    size_t next = 0;
    for (struct parameter p; !refusal && next_parameter(&signature, &p);) {
        if (p.output) {
            refusal = bind_output(f, &p, call);
        } else if (next < APP_MAX_INPUTS) {
            refusal = bind_input(f, &p, call->count, &call->in[next], &call->size[next]);
            next += call->in[next] != NULL;
        }
    }
    if ((call->scratch.words = app_reserve(&f->free, 0, sizeof(uint32_t))))
        call->scratch.count = (f->free.app->platform.workspace_size - f->free.offset) / 4;
    return refusal;
}

static void keep_output(struct frame *f, const void *out, struct app_outcome *outcome)
{
    struct app_session *session = &f->kept.app->session;
    if (f->out_type == APP_TYPE_bytes) {
        outcome->bytes = out;
        outcome->size = f->out_size;
    } else if (f->out_count) {
        void *place = app_reserve(&f->kept, f->out_size, app_layouts[f->out_type].alignment);
        memmove(place, out, f->out_size);
        memset(session->types + session->depth, f->out_type, f->out_count);
        session->depth += f->out_count;
    }
}

const struct app_function *app_find_function(const char *name)
{
    const struct app_function *function = app_functions;
    while (function->name && strcmp(name, function->name) != 0)
        function++;
    return function->name ? function : NULL;
}

const char *app_call(struct app *app, const struct app_function *function, struct app_call call,
                     struct app_outcome *outcome)
{
    struct app_session *session = &app->session;
    if (!session->curve)
        return "no curve is open";
    if (call.count > MAX_COUNT)
        return app_no_room;
    const size_t inputs = count_inputs(function->signature, call.count);
    if (inputs > session->depth)
        return app_wrong_operands;

    const struct app_cursor base = app_seek(app, session->depth - inputs);
    struct frame f = {base, base, app_seek(app, session->depth), APP_NO_TYPE, 0, 0};
    const char *refusal = bind(&f, function->signature, &call);
    if (refusal)
        return refusal;
    if (f.kept.depth + f.out_count > APP_MAX_VALUES)
        return app_no_room;

    call.ctx = &session->context;
    call.curve = session->curve;
    const uint32_t start = app->platform.cycles();
    const uint32_t value = function->invoke(&call);
    *outcome = (struct app_outcome){.value = value, .cycles = app->platform.cycles() - start};

    session->depth = f.kept.depth;
    if (value == SX_OK)
        keep_output(&f, call.out, outcome);
    return NULL;
}
