#include "accel/device.h"

#include "accel/reach.h"

/* Reads of an unchanging STATUS before giving up: millions of cycles, and a call takes thousands.
 */
#define PATIENCE      (1u << 17)
#define LINK_PATIENCE (1u << 12) /* at least 100 ms over SPI */
#define QUICK_POLLS   64         /* about as long as one instruction can take */

uint32_t sx_device_get(sx_device *d, uint32_t offset)
{
    uint32_t word = 0;
    sx_device_reach(d);
    if (d->status == SX_OK && !d->transport->read(d->transport->link, offset, &word, 1))
        d->status = SX_ERR_ACCEL_LINK;
    return word;
}

void sx_device_stream(sx_device *d, uint32_t offset, const uint32_t *words, size_t count)
{
    sx_device_reach(d);
    if (d->status == SX_OK && !d->transport->write(d->transport->link, offset, words, count))
        d->status = SX_ERR_ACCEL_LINK;
}

void sx_device_set(sx_device *d, uint32_t offset, uint32_t word)
{
    sx_device_stream(d, offset, &word, 1);
}

/* A reset explains any other symptom, so it is named first. */
static void check(sx_device *d, bool faulty)
{
    if (sx_device_get(d, SX_REG_TOKEN) != sx_device_token(d))
        sx_device_fail(d, SX_ERR_ACCEL_RESET);
    if (faulty)
        sx_device_fail(d, SX_ERR_ACCEL_FAULT);
}

/* Returns STATUS once it has one of the `wanted` bits or the device is idle. */
static uint32_t await(sx_device *d, uint32_t wanted)
{
    const sx_transport *t = d->transport;
    /* A device that has drained its input stays busy, waiting for more, and raises no interrupt. */
    const bool sleeps = t->wait && wanted != SX_STATUS_INPUT_FREE_MASK
                                                 << SX_STATUS_INPUT_FREE_SHIFT;
    uint32_t last = 0;
    bool expired = false;
    for (uint32_t polls = 0; d->status == SX_OK; polls++) {
        if (sleeps) /* lower the line first, so that no interrupt after the read is lost */
            sx_device_set(d, SX_REG_IRQ_STATUS, SX_IRQ_STATUS_DONE | SX_IRQ_STATUS_ERROR);
        const uint32_t status = sx_device_get(d, SX_REG_STATUS);
        if (status & SX_STATUS_ERROR)
            check(d, true);
        else if (status & wanted || !(status & SX_STATUS_BUSY))
            return status;
        else if (status != last)
            polls = 0;
        else if (expired || polls == (t->off_chip ? LINK_PATIENCE : PATIENCE))
            sx_device_fail(d, SX_ERR_ACCEL_TIMEOUT);
        last = status;
        expired = sleeps && d->status == SX_OK && !t->wait(t->system);
    }
    return 0;
}

/* Waits for a count in STATUS to be positive. An idle device with none will never have any. */
static size_t await_count(sx_device *d, unsigned shift, uint32_t mask)
{
    const size_t count = await(d, mask << shift) >> shift & mask;
    if (!count)
        check(d, true);
    return count;
}

#define AWAIT_COUNT(d, name) await_count(d, SX_STATUS_##name##_SHIFT, SX_STATUS_##name##_MASK)

/* The device's counts are room known to be there, so most writes need no read of STATUS. */
SX_NOINLINE static void enqueue_command(sx_device *d, uint32_t word)
{
    if (d->status != SX_OK)
        return;
    uint32_t credit = d->queue_free;
    for (unsigned polls = QUICK_POLLS; !credit && d->mapped && polls; polls--)
        credit = SX_FIELD(d->mapped[SX_REG_STATUS / 4], STATUS_QUEUE_FREE);
    if (!credit && !(credit = (uint32_t)AWAIT_COUNT(d, QUEUE_FREE)))
        return;
    d->queue_free = (uint16_t)(credit - 1);
    if (d->mapped)
        d->mapped[SX_REG_COMMAND / 4] = word;
    else if (!d->transport->write(d->transport->link, SX_REG_COMMAND, &word, 1))
        d->status = SX_ERR_ACCEL_LINK;
}

/* This sets the pace of short routines and of streaming, so it avoids the transport if it can. */
void sx_device_command(sx_device *d, uint32_t word)
{
    if (d->status == SX_OK && d->mapped && d->queue_free) {
        d->mapped[SX_REG_COMMAND / 4] = word;
        d->queue_free--;
    } else {
        enqueue_command(d, word);
    }
}

void sx_device_input(sx_device *d, const uint32_t *words, size_t count)
{
    while (count && d->status == SX_OK) {
        if (!d->input_free)
            d->input_free = (uint16_t)AWAIT_COUNT(d, INPUT_FREE);
        const size_t part = sx_least(count, d->input_free);
        sx_device_stream(d, SX_REG_INPUT, words, part);
        d->input_free = (uint16_t)(d->input_free - part);
        words += part;
        count -= part;
    }
}

void sx_device_output(sx_device *d, uint32_t *words, size_t count)
{
    sx_device_reach(d);
    while (count && d->status == SX_OK) {
        if (!d->output_ready)
            d->output_ready = (uint16_t)AWAIT_COUNT(d, OUTPUT_COUNT);
        const size_t part = sx_least(count, d->output_ready);
        d->output_ready = (uint16_t)(d->output_ready - part);
        if (d->status == SX_OK &&
            !d->transport->read(d->transport->link, SX_REG_OUTPUT, words, part))
            d->status = SX_ERR_ACCEL_LINK;
        words += part;
        count -= part;
    }
}

void sx_device_finish(sx_device *d)
{
    const uint32_t status = await(d, 0);
    d->queue_free = SX_FIELD(status, STATUS_QUEUE_FREE);
    d->input_free = SX_FIELD(status, STATUS_INPUT_FREE);
    check(d, SX_FIELD(status, STATUS_OUTPUT_COUNT) != 0);
}
