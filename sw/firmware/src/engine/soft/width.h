/* The kernels that are C of a fixed width, WORDS. generated/ compiles this once for each. */
#include "generated/kernels.h"

#if SX_WIDE
#include "engine/soft/wide.h"
#endif
#if SX_NEON
#include "engine/soft/neon.h"
#endif
