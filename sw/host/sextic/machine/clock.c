/*
 * The CPU model's block hook. Python prices the instructions; this adds them up as they run.
 *
 * A block is charged when the next one begins, since only then is its last branch known to have
 * been taken. Unicorn also ends its blocks at page boundaries and at a length of its own, so a
 * basic block, which runs up to a branch, may be several of them.
 *
 * clock.py mirrors these structs, and defines the CACHE_ macros.
 */
#include <stddef.h>
#include <stdint.h>

#define CACHE_LINES (CACHE_BYTES / CACHE_LINE_BYTES)
#define REGIONS     8

/* One halfword of code. */
struct slot {
    uint64_t spent;  /* cycles in the blocks that began here */
    uint64_t visits; /* how many there were */
    uint32_t before; /* the summed cycles of all instructions at lower addresses */
    uint32_t moved;  /* likewise, the words that they load and store */
    uint8_t size;    /* of the instruction that begins here, or 0 if none does */
    /* These describe the instruction that ends just before this halfword. */
    uint8_t taken_cycles;
    uint8_t always_taken;
};

struct region {
    struct slot *slots;
    uint32_t start, size, is_flash;
};

enum { RUNNING, OVER_LIMIT, NOT_CODE };

struct clock {
    uint64_t now, limit, block_began;
    int (*stop)(void *emulator);
    struct region regions[REGIONS];
    const struct region *region; /* of the current block, or NULL before the first */
    uint32_t block_start, block_end;
    uint32_t basic_start; /* of the basic block, or 0 after a branch */
    uint32_t charged_to;  /* instructions below this address are paid for */
    uint32_t pc;          /* kept only while a device is on the bus */
    uint32_t state;
    uint32_t tags[CACHE_LINES]; /* a line's number plus one, so that zeros are a cold cache */
};

static struct slot *slot_at(const struct region *region, uint32_t address)
{
    return &region->slots[(address - region->start) / 2];
}

/* Charges the instructions below `end`, and the fetches below `fetch_end`. */
static void charge(struct clock *clock, uint32_t end, uint32_t fetch_end)
{
    const struct region *region = clock->region;

    if (region->is_flash) {
        uint32_t line = clock->charged_to / CACHE_LINE_BYTES;

        for (; line * CACHE_LINE_BYTES < fetch_end; line++) {
            if (clock->tags[line % CACHE_LINES] != line + 1) {
                clock->tags[line % CACHE_LINES] = line + 1;
                clock->now += CACHE_MISS;
            }
        }
    }
    clock->now += slot_at(region, end)->before - slot_at(region, clock->charged_to)->before;
    clock->charged_to = end;
}

void clock_on_instruction(const void *emulator, uint64_t address, uint32_t size,
                          struct clock *clock)
{
    (void)emulator;
    (void)size;
    clock->pc = (uint32_t)address;
}

/* Brings the time to the issue of the current instruction. */
void clock_catch_up(struct clock *clock)
{
    if (clock->region != NULL) {
        charge(clock, clock->pc, clock->pc + slot_at(clock->region, clock->pc)->size);
    }
}

/* The bus row: how far the basic block's fetches, loads and stores outnumber its cycles. */
static uint32_t bus_wait(const struct clock *clock, uint32_t taken_cycles)
{
    const struct slot *first = slot_at(clock->region, clock->basic_start);
    const struct slot *last = slot_at(clock->region, clock->block_end);
    const uint32_t fetches = (clock->block_end + 3) / 4 - clock->basic_start / 4;
    const uint32_t transfers = fetches + last->moved - first->moved;
    const uint32_t cycles = last->before - first->before + taken_cycles;

    return transfers > cycles ? transfers - cycles : 0;
}

/* Ends the current block, which went on to `next`. */
void clock_leave(struct clock *clock, uint32_t next)
{
    if (clock->region == NULL) {
        return;
    }
    const struct slot *last = slot_at(clock->region, clock->block_end);
    struct slot *first = slot_at(clock->region, clock->block_start);
    const int went_away = next != clock->block_end;
    const uint32_t taken_cycles = last->always_taken || went_away ? last->taken_cycles : 0;

    charge(clock, clock->block_end, clock->block_end);
    clock->now += taken_cycles;
    if (last->taken_cycles != 0 || went_away) {
        clock->now += clock->region->is_flash ? 0 : bus_wait(clock, taken_cycles);
        clock->basic_start = 0;
    }
    first->spent += clock->now - clock->block_began;
    first->visits++;
    clock->region = NULL;
}

void clock_on_block(void *emulator, uint64_t address, uint32_t size, struct clock *clock)
{
    uint32_t start = (uint32_t)address;

    clock_leave(clock, start);
    for (size_t i = 0; i < REGIONS && clock->region == NULL; i++) {
        const struct region *region = &clock->regions[i];

        if (start >= region->start && address + size <= region->start + region->size &&
            slot_at(region, start)->size != 0) {
            clock->region = region;
        }
    }
    if (clock->basic_start == 0) {
        clock->basic_start = start;
    }
    clock->block_began = clock->now;
    clock->block_start = clock->charged_to = start;
    clock->block_end = start + size;
    if (clock->region == NULL || clock->now > clock->limit) {
        clock->state = clock->region == NULL ? NOT_CODE : OVER_LIMIT;
        clock->stop(emulator);
    }
}
