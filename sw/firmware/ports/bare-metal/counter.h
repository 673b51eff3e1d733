/* The processor's own count of cycles. */
#ifndef COUNTER_H
#define COUNTER_H

#include <stdint.h>

#ifdef __riscv

static inline void counter_start(void)
{
}

static inline uint32_t counter_read(void)
{
    uint32_t cycles;
    __asm__ volatile("csrr %0, mcycle" : "=r"(cycles));
    return cycles;
}

#else

#define DEMCR              (*(volatile uint32_t *)0xE000EDFCu)
#define DEMCR_TRCENA       (1u << 24)
#define DWT_CTRL           (*(volatile uint32_t *)0xE0001000u)
#define DWT_CTRL_CYCCNTENA 1u
#define DWT_CYCCNT         (*(volatile uint32_t *)0xE0001004u)

static inline void counter_start(void)
{
    DEMCR |= DEMCR_TRCENA;
    DWT_CTRL |= DWT_CTRL_CYCCNTENA;
}

static inline uint32_t counter_read(void)
{
    return DWT_CYCCNT;
}

#endif

#endif
