/*
 * A block hook that runs after the clock's, and files its cycles under the chain of calls.
 * profiler.py mirrors these structs, and gives the arrays.
 *
 * A block that enters a function while LR points past the block before it was called. Any other
 * change of function is a return or a tail call, which the stack pointer tells apart.
 */
#include <stdbool.h>
#include <stdint.h>

/* One chain of calls. Node 0 stands above the first function, so 0 also means none. */
struct node {
    uint64_t cycles; /* in its last function's own instructions */
    uint32_t function, depth, parent, child, sibling;
};

struct frame {
    uint32_t caller, link, sp;
};

struct calls {
    const uint64_t *now;
    int (*read_register)(void *emulator, int which, void *value);
    const uint32_t *starts; /* of the functions, from 0 upwards */
    struct node *nodes;
    struct frame *frames;
    uint32_t lr, sp; /* Unicorn's numbers for them */
    uint32_t functions, most_nodes, most_frames, most_depth;
    uint64_t filed;
    uint32_t node_count, frame_count, node, function, block_end;
};

static uint32_t function_at(const struct calls *calls, uint32_t address)
{
    uint32_t low = calls->function, high = low + 1;

    if (address < calls->starts[low] || (high < calls->functions && address >= calls->starts[high]))
        low = 0, high = calls->functions;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        if (calls->starts[middle] <= address)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Where there is no room for another node, the cycles stay with the caller. */
static uint32_t child(struct calls *calls, uint32_t parent, uint32_t function)
{
    struct node *const nodes = calls->nodes, *const above = &nodes[parent];

    for (uint32_t i = above->child; i != 0; i = nodes[i].sibling) {
        if (nodes[i].function == function)
            return i;
    }
    if (calls->node_count == calls->most_nodes || above->depth == calls->most_depth)
        return parent;
    nodes[calls->node_count] =
        (struct node){0, function, above->depth + 1, parent, 0, above->child};
    return above->child = calls->node_count++;
}

static uint32_t read(const struct calls *calls, void *emulator, uint32_t which)
{
    uint32_t value;

    calls->read_register(emulator, (int)which, &value);
    return value;
}

/* A change of function that is neither a call nor a plain return. */
static void jump(struct calls *calls, uint32_t function, bool at_entry, uint32_t sp)
{
    /* As after longjmp(). The first frame is the profiler's own, and stays. */
    while (calls->frame_count > 1 && sp > calls->frames[calls->frame_count - 1].sp)
        calls->node = calls->frames[--calls->frame_count].caller;

    /* Tail calls may go round in a circle, and a switch's helper returns to some case. */
    const struct frame *top = &calls->frames[calls->frame_count - 1];
    for (uint32_t i = calls->node; i != 0 && !(at_entry && i == top->caller);
         i = calls->nodes[i].parent) {
        if (calls->nodes[i].function == function) {
            calls->frame_count -= i == top->caller;
            calls->node = i;
            return;
        }
        if (i == top->caller)
            break;
    }
    calls->node = child(calls, calls->node, function);
}

void calls_file(struct calls *calls)
{
    calls->nodes[calls->node].cycles += *calls->now - calls->filed;
    calls->filed = *calls->now;
}

void calls_on_block(void *emulator, uint64_t address, uint32_t size, struct calls *calls)
{
    const uint32_t start = (uint32_t)address, function = function_at(calls, start);
    const struct frame *top = &calls->frames[calls->frame_count - 1];
    const bool moved = function != calls->function || calls->node == 0;
    const bool at_entry = start == calls->starts[function];

    calls_file(calls);
    if (start == top->link && calls->frame_count > 1 &&
        read(calls, emulator, calls->sp) >= top->sp) {
        calls->node = top->caller;
        calls->frame_count--;
    } else if (moved || at_entry) {
        const uint32_t sp = read(calls, emulator, calls->sp);

        if (read(calls, emulator, calls->lr) == (calls->block_end | 1) &&
            calls->frame_count < calls->most_frames) {
            calls->frames[calls->frame_count++] = (struct frame){calls->node, calls->block_end, sp};
            calls->node = child(calls, calls->node, function);
        } else if (moved) {
            jump(calls, function, at_entry, sp);
        }
    }
    calls->function = function;
    calls->block_end = start + size;
}
