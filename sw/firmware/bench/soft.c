/* The variants, compiled for the software engine. */
#define VARIANT(name) sx_soft_bench_##name
#include "variants.h"
