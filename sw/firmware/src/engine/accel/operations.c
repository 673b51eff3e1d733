/* The formulas, compiled for the accelerator. */
#include "sextic/sextic.h"

#if SX_WITH_ACCELERATOR
#define SX_FOR_ACCELERATOR
#include "operations/all.h"
#endif
