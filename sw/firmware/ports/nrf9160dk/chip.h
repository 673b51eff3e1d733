/* What Nordic leaves to the start-up code of an nRF91. */
#ifndef NRF9160_CHIP_H
#define NRF9160_CHIP_H

/* After the UICR has been erased, this fills it in and resets the chip, once. */
void chip_start(void);

static inline void barrier(void)
{
    __asm__ volatile("dsb" ::: "memory");
}

#endif
