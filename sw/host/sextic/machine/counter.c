/* Unicorn's block hook that counts instructions. counted.py mirrors this struct. */
#include <stdint.h>

struct counter {
    uint64_t instructions, limit;
    int (*stop)(void *emulator);
    const uint16_t *code; /* from address 0 */
    uint32_t size, is_risc_v;
};

void counter_on_block(void *emulator, uint64_t address, uint32_t size, struct counter *counter)
{
    if (address + size > counter->size || counter->instructions > counter->limit) {
        counter->stop(emulator);
        return;
    }
    /* In either instruction set, the first halfword tells whether a second one follows. */
    for (uint64_t i = address / 2; i < (address + size) / 2; counter->instructions++) {
        const uint16_t first = counter->code[i];
        i += 1 + (counter->is_risc_v ? (first & 3) == 3 : first >= 0xE800);
    }
}
