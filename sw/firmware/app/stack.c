#include "stack.h"

#define LAYOUT(name, type, item_size, first)                                                       \
    {#name, sizeof(type), item_size, _Alignof(type), APP_TYPE_##first},
const struct app_layout app_layouts[APP_NO_TYPE] = {APP_TYPES(LAYOUT)};

void *app_reserve(struct app_cursor *cursor, size_t size, size_t alignment)
{
    const struct app_platform *platform = &cursor->app->platform;
    const size_t gap = -((uintptr_t)platform->workspace + cursor->offset) % alignment;
    const size_t left = platform->workspace_size - cursor->offset;
    if (gap > left || size > left - gap)
        return NULL;
    cursor->offset += gap + size;
    return (char *)platform->workspace + cursor->offset - size;
}

void *app_next(struct app_cursor *cursor)
{
    const struct app_layout *layout = &app_layouts[cursor->app->session.types[cursor->depth++]];
    void *value = app_reserve(cursor, layout->size, layout->alignment);
    if (layout->item_size)
        cursor->offset += layout->item_size * *(const size_t *)value;
    return value;
}

struct app_cursor app_seek(struct app *app, size_t depth)
{
    struct app_cursor cursor = {app, 0, 0};
    while (cursor.depth < depth)
        app_next(&cursor);
    return cursor;
}

uint8_t *app_push_bytes(struct app *app, size_t size, bool append)
{
    struct app_session *session = &app->session;
    if (!append && session->depth == APP_MAX_VALUES)
        return NULL;
    struct app_cursor top = app_seek(app, session->depth - append);
    struct app_bytes *string =
        append ? app_next(&top) : app_reserve(&top, sizeof *string, _Alignof(struct app_bytes));
    uint8_t *room = string ? app_reserve(&top, size, 1) : NULL;
    if (!room)
        return NULL;
    string->count = size + (append ? string->count : 0);
    if (!append)
        session->types[session->depth++] = APP_TYPE_bytes;
    return room;
}

void app_clear(struct app *app)
{
#if SX_WITH_HASH
    /* The platform's SHA-256 may hold resources until it is finished. */
    for (struct app_cursor cursor = {app, 0, 0}; cursor.depth < app->session.depth;) {
        const enum app_type type = app_layouts[app->session.types[cursor.depth]].starts_with;
        void *value = app_next(&cursor);
        if (type == APP_TYPE_hash)
            sx_hash_abandon(value);
    }
#endif
    app->session.depth = 0;
}
