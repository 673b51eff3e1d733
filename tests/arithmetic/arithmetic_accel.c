/* arithmetic.c, compiled for the accelerator. */
#define SX_FOR_ACCELERATOR
#include "arithmetic.c"
