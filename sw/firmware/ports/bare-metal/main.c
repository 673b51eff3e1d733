/* The application without an operating system. */
#include "board.h"
#include "console.h"
#include "counter.h"

/* From the linker script. */
extern char port_free_start[], port_free_end[];

/* vsnprintf names malloc, but never calls it. There is no heap. */
void *_sbrk(ptrdiff_t increment);
void *_sbrk(ptrdiff_t increment)
{
    (void)increment;
    return (void *)-1;
}

static void write_text(const char *text)
{
    for (; *text; text++) {
        if (*text == '\n')
            board_put('\r');
        board_put(*text);
    }
}

int main(void)
{
    static struct app app;
    app.platform = (struct app_platform){
        .write = write_text,
        .cycles = counter_read,
        .workspace = port_free_start,
        .workspace_size = (uintptr_t)port_free_end - (uintptr_t)port_free_start,
    };
    board_start(&app.platform);
    counter_start();
    app_console(&app, board_get);
    return 0;
}
