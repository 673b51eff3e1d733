#ifndef SEXTIC_WIPE_H
#define SEXTIC_WIPE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Zeroes memory, even where the compiler can see that nothing reads it again. @secrecy any */
void sx_wipe(void *memory, size_t size);

#ifdef __cplusplus
}
#endif

#endif
