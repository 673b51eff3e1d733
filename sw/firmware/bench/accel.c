/* The variants, compiled for the accelerator. */
#define SX_FOR_ACCELERATOR
#define VARIANT(name) sx_accel_bench_##name
#include "variants.h"
