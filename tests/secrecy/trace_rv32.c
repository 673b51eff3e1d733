/* Unicorn's hooks for each block and each access to memory. traced_rv32.py gives the digest. */
#include <stdint.h>

static void mix(uint64_t *digest, uint64_t value)
{
    *digest = (*digest ^ value) * 0x9e3779b97f4a7c15; /* 2^64 over the golden ratio */
    *digest ^= *digest >> 32;
}

void trace_block(void *emulator, uint64_t address, uint32_t size, uint64_t *digest)
{
    (void)emulator;
    mix(digest, address << 32 | size);
}

void trace_access(void *emulator, int kind, uint64_t address, int size, int64_t value,
                  uint64_t *digest)
{
    (void)emulator, (void)kind, (void)size, (void)value;
    mix(digest, address);
}
