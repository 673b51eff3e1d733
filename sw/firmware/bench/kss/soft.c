/* The choices, compiled for the software engine. */
#include "choices.h"
