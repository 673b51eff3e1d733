#include "sextic/wipe.h"

#include <string.h>

void sx_wipe(void *memory, size_t size)
{
    /* The compiler may not assume what a volatile pointer calls. A static one would be in RAM. */
    void *(*const volatile set)(void *, int, size_t) = memset;
    if (memory)
        set(memory, 0, size);
}
