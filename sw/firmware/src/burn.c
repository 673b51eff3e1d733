#include "burn.h"

enum { AT_ONCE = SX_SMALL ? 8 : 16 };

SX_NOINLINE sx_status sx_burn_(sx_status status, size_t depth, int spare, int other)
{
    (void)spare, (void)other;
    if (!depth)
        return status;
    volatile uint32_t stack[(depth + AT_ONCE - 1) / AT_ONCE * AT_ONCE];
    for (volatile uint32_t *w = stack; w != stack + sizeof stack / sizeof *w; w += AT_ONCE) {
#pragma GCC unroll 16
        for (size_t i = 0; i < AT_ONCE; i++)
            w[i] = 0;
    }
    return status;
}
