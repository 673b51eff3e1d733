#include "engine/accel/device.h"

#include "engine/accel/reach.h"

/* Reads of an unchanging STATUS before giving up. The longest script takes a million cycles. */
#define PATIENCE      (1u << 18)
#define LINK_PATIENCE (1u << 12) /* at least 100 ms over SPI */
#define QUICK_POLLS   64         /* about as long as one instruction can take */

#define TWO_AT_ONCE _Pragma("GCC unroll 2")

/* The checksum's step, as docs/reference/registers.md gives it. */
SX_INLINE uint32_t fold(uint32_t sum, uint32_t word)
{
    return word ^ sum << 1 ^ (uint32_t)((int32_t)sum >> SX_SUM_SHIFT);
}

SX_NOINLINE void sx_device_fail(sx_device *d, sx_status cause)
{
    if (d->status == SX_OK)
        d->status = cause;
    d->mapped = NULL; /* so that the direct accesses need not look at the status */
}

uint32_t sx_device_get(sx_device *d, uint32_t offset)
{
    sx_device_reach(d);
    if (d->mapped)
        return d->mapped[offset / 4];
    uint32_t word = 0;
    if (d->status == SX_OK && !d->transport->read(d->transport->link, offset, &word, 1))
        sx_device_fail(d, SX_ERR_ACCEL_LINK);
    return word;
}

static void transmit(sx_device *d, uint32_t offset, const uint32_t *words, size_t count)
{
    sx_device_reach(d);
    if (d->status == SX_OK && !d->transport->write(d->transport->link, offset, words, count))
        sx_device_fail(d, SX_ERR_ACCEL_LINK);
}

/* For the registers that the checksum leaves out. */
static void put(sx_device *d, uint32_t offset, uint32_t word)
{
    if (d->mapped)
        d->mapped[offset / 4] = word;
    else
        transmit(d, offset, &word, 1);
}

/* Unless flash is scarce, mapped words are summed as they pass, which saves a second loop. */
SX_INLINE void write_summed(sx_device *d, uint32_t offset, const uint32_t *words, size_t count)
{
    uint32_t sum = d->sum;
    if (!SX_SMALL && d->mapped) {
        sx_device_reach(d);
        volatile uint32_t *target = d->mapped + offset / 4;
        TWO_AT_ONCE
        for (size_t i = 0; i < count; i++) {
            const uint32_t word = words[i];
            *target = word;
            sum = fold(sum, word ^ offset);
        }
        d->sum = sum;
        return;
    }
    for (size_t i = 0; i < count; i++)
        sum = fold(sum, words[i] ^ offset);
    d->sum = sum;
    transmit(d, offset, words, count);
}

static void read_summed(sx_device *d, uint32_t *words, size_t count)
{
    sx_device_reach(d);
    uint32_t sum = d->sum;
    if (!SX_SMALL && d->mapped) {
        const volatile uint32_t *source = d->mapped + SX_REG_OUTPUT / 4;
        TWO_AT_ONCE
        for (size_t i = 0; i < count; i++)
            sum = fold(sum, words[i] = *source);
    } else if (d->status == SX_OK &&
               d->transport->read(d->transport->link, SX_REG_OUTPUT, words, count)) {
        for (size_t i = 0; i < count; i++)
            sum = fold(sum, words[i]);
    } else {
        sx_device_fail(d, SX_ERR_ACCEL_LINK);
    }
    d->sum = sum;
}

void sx_device_stream(sx_device *d, uint32_t offset, const uint32_t *words, size_t count)
{
    write_summed(d, offset, words, count);
}

void sx_device_set(sx_device *d, uint32_t offset, uint32_t word)
{
    sx_device_stream(d, offset, &word, 1);
}

/* A reset explains any other symptom, so it is named first. */
void sx_device_distrust(sx_device *d)
{
    const bool kept = sx_device_get(d, SX_REG_TOKEN) == d->token;
    sx_device_fail(d, kept ? SX_ERR_ACCEL_FAULT : SX_ERR_ACCEL_RESET);
}

void sx_device_reset(sx_device *d)
{
    put(d, SX_REG_CONTROL, SX_CONTROL_RESET | SX_CONTROL_CHECKED);
    put(d, SX_REG_TOKEN, d->token);
    d->ticket = sx_device_get(d, SX_REG_TICKET);
    d->sum = 0;
    d->queue_free = 1; /* it is empty now */
    d->input_free = d->output_ready = 0;
}

static uint32_t take_counts(sx_device *d, uint32_t status)
{
    d->queue_free = SX_FIELD(status, STATUS_QUEUE_FREE);
    d->input_free = SX_FIELD(status, STATUS_INPUT_FREE);
    d->output_ready = SX_FIELD(status, STATUS_OUTPUT_COUNT);
    d->resting = !d->mapped && !(status & SX_STATUS_BUSY);
    return status;
}

#define STATUS_BITS(name) (SX_STATUS_##name##_MASK << SX_STATUS_##name##_SHIFT)

/* A device that waits for input, or for room for the rest of a number, raises no interrupt. */
static bool finishes_alone(const sx_device *d, uint32_t wanted)
{
    if (wanted == STATUS_BITS(OUTPUT_COUNT) && d->output_size < d->bus_words)
        return false;
    return !d->loading && wanted != STATUS_BITS(INPUT_FREE);
}

/* Returns STATUS once it has one of the `wanted` bits or the device is idle. */
static uint32_t await(sx_device *d, uint32_t wanted)
{
    const sx_transport *t = d->transport;
    const bool sleeps = t->wait && finishes_alone(d, wanted);
    uint32_t last = 0;
    bool expired = false;
    for (uint32_t polls = 0; d->status == SX_OK; polls++) {
        if (sleeps) /* lower the line first, so that no interrupt after the read is lost */
            put(d, SX_REG_IRQ_STATUS, SX_IRQ_STATUS_DONE | SX_IRQ_STATUS_ERROR);
        const uint32_t status = sx_device_get(d, SX_REG_STATUS);
        if (status & SX_STATUS_ERROR)
            sx_device_distrust(d);
        else if (status & wanted || !(status & SX_STATUS_BUSY))
            return take_counts(d, status);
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
        sx_device_distrust(d);
    return count;
}

#define AWAIT_COUNT(d, name) await_count(d, SX_STATUS_##name##_SHIFT, SX_STATUS_##name##_MASK)

static inline bool is_running(const sx_device *d)
{
    return d->status == SX_OK && !(SX_WITH_ROUTINES && d->rehearsing);
}

void sx_device_program(sx_device *d, unsigned address, const uint32_t *words, size_t count)
{
    if (address != d->program_address)
        sx_device_set(d, SX_REG_PROGRAM_ADDRESS, address);
    sx_device_stream(d, SX_REG_PROGRAM_DATA, words, count);
    d->program_address = (uint16_t)(address + count);
}

static void flush_draft(sx_device *d, struct sx_draft *draft)
{
    draft->spoilt |= draft->end + draft->count > d->program_size;
    if (draft->count && !draft->spoilt) {
        sx_device_program(d, draft->end, draft->held, draft->count);
        draft->end = (uint16_t)(draft->end + draft->count);
    }
    draft->count = 0;
}

void sx_device_draft(sx_device *d, struct sx_draft *draft)
{
    if (!draft)
        flush_draft(d, d->draft);
    d->draft = draft;
    d->bound = 0;
}

void sx_device_rehearse(sx_device *d, bool on)
{
    d->rehearsing = on;
    d->bound = 0;
}

/* The device's counts are room known to be there, so most writes need no read of STATUS. */
SX_NOINLINE static void enqueue_command(sx_device *d, uint32_t word)
{
    if (SX_WITH_ROUTINES && d->draft) {
        d->draft->held[d->draft->count++] = word;
        if (d->draft->count == SX_DRAFT_WORDS)
            flush_draft(d, d->draft);
        return;
    }
    if (!is_running(d))
        return;
    uint32_t credit = d->queue_free;
    for (unsigned polls = QUICK_POLLS; !credit && d->mapped && polls; polls--)
        credit = SX_FIELD(d->mapped[SX_REG_STATUS / 4], STATUS_QUEUE_FREE);
    if (!credit && !(credit = (uint32_t)AWAIT_COUNT(d, QUEUE_FREE)))
        return;
    d->queue_free = (uint16_t)(credit - 1);
    d->resting = false;
    d->sum = fold(d->sum, word ^ SX_REG_COMMAND);
    if (d->mapped)
        d->mapped[SX_REG_COMMAND / 4] = word;
    else if (!d->transport->write(d->transport->link, SX_REG_COMMAND, &word, 1))
        sx_device_fail(d, SX_ERR_ACCEL_LINK);
}

/* This sets the pace of short routines and of streaming, so it avoids the transport if it can. */
void sx_device_command(sx_device *d, uint32_t word)
{
    if (d->mapped && d->queue_free && !(SX_WITH_ROUTINES && (d->draft || d->rehearsing))) {
        d->mapped[SX_REG_COMMAND / 4] = word;
        d->queue_free--;
        d->sum = fold(d->sum, word ^ SX_REG_COMMAND);
    } else {
        enqueue_command(d, word);
    }
}

void sx_device_repeat(sx_device *d, unsigned op, unsigned address, unsigned length, unsigned times)
{
    const uint32_t word = (uint32_t)op << SX_INSN_OP_SHIFT | address << SX_INSN_ADDRESS_SHIFT |
                          (length - 1) << SX_INSN_LENGTH_SHIFT;
    while (times) {
        const unsigned now = (unsigned)sx_least(times, SX_MAX_REPEAT);
        sx_device_command(d, word | (now - 1) << SX_INSN_COUNT_SHIFT);
        times -= now;
    }
}

void sx_device_input(sx_device *d, const uint32_t *words, size_t count)
{
    while (count && is_running(d)) {
        if (!d->input_free)
            d->input_free = (uint16_t)AWAIT_COUNT(d, INPUT_FREE);
        const size_t part = sx_least(count, d->input_free);
        (SX_SMALL ? sx_device_stream : write_summed)(d, SX_REG_INPUT, words, part);
        d->input_free = (uint16_t)(d->input_free - part);
        words += part;
        count -= part;
    }
}

void sx_device_output(sx_device *d, uint32_t *words, size_t count)
{
    while (count && is_running(d)) {
        if (!d->output_ready)
            d->output_ready = (uint16_t)AWAIT_COUNT(d, OUTPUT_COUNT);
        const size_t part = sx_least(count, d->output_ready);
        d->output_ready = (uint16_t)(d->output_ready - part);
        read_summed(d, words, part);
        words += part;
        count -= part;
    }
}

void sx_device_start(sx_device *d)
{
    if (d->transport->off_chip && is_running(d) && !d->draft)
        take_counts(d, sx_device_get(d, SX_REG_STATUS));
}

void sx_device_finish(sx_device *d)
{
    d->program_address = UINT16_MAX; /* it has no parity, so it is trusted for one operation */
    if (!d->resting)                 /* which saves a link one frame */
        await(d, 0);
    /* The device compares, so nothing here branches on the sum, and neither side keeps it. */
    put(d, SX_REG_CHECK, d->sum ^ d->token ^ d->shape);
    d->sum = 0;
    d->ticket += SX_TICKET_STEP;
    if (sx_device_get(d, SX_REG_TICKET) != d->ticket || d->output_ready)
        sx_device_distrust(d);
}
