/* The formulas, compiled for the accelerator. */
#include "sextic/sextic.h"

#if SX_WITH_ACCELERATOR
#define SX_FOR_ACCELERATOR
#include "operations/all.h"

#if SX_WITH_PRECOMPILED /* here, where the formulas have names */
#include "generated/routines.h"
#endif
#endif
