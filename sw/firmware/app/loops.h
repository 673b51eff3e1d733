/* Short loops that time the rows of the CPU model's cycle table on a Cortex-M33. */
#ifndef APP_LOOPS_H
#define APP_LOOPS_H

#include <stdbool.h>
#include <stdint.h>

#define APP_MAX_ROUNDS 1024

/* The CPUID register of a Cortex-M, or 0 on any other processor. */
uint32_t app_cpuid(void);

/*
 * Gives the cycles of the quickest of several runs, each of 1 to APP_MAX_ROUNDS rounds.
 * False means that this build has no such loop, or that the loop needs an FPU which is off.
 */
bool app_time_loop(const char *name, uint32_t rounds, uint32_t (*counter)(void), uint32_t *cycles);

#endif
