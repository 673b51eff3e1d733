/* Asks the driver itself what it would do with a modulus, on a datapath of a given shape. */
#include "abi.c"
#include "engine/accel/device.c"
#include "engine/accel/session.c"
#include "math/stack.c"

static uint32_t datapath;

static uint32_t value_of(uint32_t offset)
{
    switch (offset) {
    case SX_REG_ID:
        return SX_ID_VALUE;
    case SX_REG_VERSION:
        return SX_VERSION_MAJOR << SX_VERSION_MAJOR_SHIFT | SX_VERSION_MINOR;
    case SX_REG_DATAPATH:
        return datapath;
    default:
        return 0;
    }
}

static bool read_word(void *link, uint32_t offset, uint32_t *words, size_t count)
{
    (void)link;
    *words = value_of(offset);
    return count == 1;
}

/* False if it refuses. Otherwise gives n, and the most products that it puts in one sum. */
__attribute__((visibility("default"))) bool choose(uint32_t shape, const uint32_t *p,
                                                   uint16_t words, uint32_t choice[2])
{
    sx_device d = {.transport = &(sx_transport){.read = read_word}, .status = SX_OK};
    datapath = shape;
    probe(&d, &(struct sx_curve){.p = {.value = p, .words = words}});
    choice[0] = d.words;
    choice[1] = d.max_terms;
    return d.status == SX_OK;
}
