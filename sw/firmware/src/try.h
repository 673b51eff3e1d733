#ifndef SX_TRY_H
#define SX_TRY_H

#include "sextic/status.h"

/* Returns a failure at once. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const sx_status failure_ = (call);                                                         \
        if (failure_ != SX_OK)                                                                     \
            return failure_;                                                                       \
    } while (0)

#endif
