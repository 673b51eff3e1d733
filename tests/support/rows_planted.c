/* Kernels that tell their operand, in each way that test_secrets_rows.py must notice. */
#include <stdint.h>

void planted_branch(const void *f, volatile uint32_t *r, const uint32_t *a)
{
    (void)f;
    if (a[0] & 1)
        r[0] = 0;
}

void planted_address(const void *f, uint32_t *r, const uint32_t *a)
{
    (void)f;
    r[0] = a[a[0] & 1];
}

void planted_long_multiply(const void *f, uint32_t *r, const uint32_t *a)
{
    (void)f;
    r[0] = (uint32_t)((uint64_t)a[0] * a[1] >> 32);
}
