#include "engine/accel/precompiled.h"

#if SX_WITH_ACCELERATOR && SX_WITH_PRECOMPILED

const uint32_t *sx_precompiled_find(const struct sx_curve *curve, const uint32_t *print)
{
    const uint32_t *routine = sx_precompiled[sx_curve_index(curve)];
    for (uint32_t length; (length = routine[SX_PRECOMPILED_LENGTH]) != 0;) {
        if (routine[0] == print[0] && routine[1] == print[1])
            return routine;
        routine += SX_PRECOMPILED_CODE + length;
    }
    return NULL;
}

#endif
