/* arithmetic.c, compiled for the accelerator. */
#define ARITHMETIC_ON_ACCELERATOR
#include "accel/engine.h"

#include "arithmetic.c"
