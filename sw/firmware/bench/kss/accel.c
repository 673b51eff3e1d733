/* The choices, compiled for the accelerator. */
#define SX_FOR_ACCELERATOR
#include "choices.h"
