/* The transport: gathers writes into frames, and opens the link whenever it is closed. */
#include "engine/accel/registers.h"
#include "link/frame.h"
#include "math/words.h"

/* Words in a frame. It ends with a header and a CRC, and over SPI the reply follows. */
#define FRAME    (SX_LINK_MAX_BYTES / 4)
#define ROOM(n)  (FRAME - 2 - SX_REPLY_WORDS(n)) /* for writes, before a read of n words */
#define BATCH    ROOM(0)
#define MAX_READ 48

_Static_assert(MAX_READ <= SX_FRAME_MAX_COUNT, "a count must fit");

static sx_link_fault flush(sx_link *link, uint32_t offset, uint32_t *words, size_t count)
{
    sx_link_fault fault =
        link->open_ ? sx_link_send(link, offset, words, count) : SX_LINK_INTERRUPTED;
    /* Opening resets the accelerator, and the driver learns of that from its token. */
    if (fault == SX_LINK_INTERRUPTED && (fault = sx_link_open(link)) == SX_LINK_OK)
        fault = sx_link_send(link, offset, words, count);
    sx_link_drop_held(link);
    return fault;
}

/* How many more words the open burst can take. */
static inline size_t room_in_burst(const sx_link *link)
{
    return sx_least(BATCH, link->burst_ + 1 + SX_FRAME_MAX_COUNT) - link->held_;
}

/* Adds words to the open burst, which has room for them. */
static inline void append(sx_link *link, const uint32_t *words, size_t count)
{
    uint32_t *end = link->out_ + link->held_;
    link->out_[link->burst_] += (uint32_t)count << SX_FRAME_COUNT_SHIFT;
    link->held_ += (uint32_t)count;
    while (count--)
        *end++ = *words++;
}

SX_NOINLINE static bool write_bursts(sx_link *link, uint32_t offset, const uint32_t *words,
                                     size_t count)
{
    while (count) {
        if (offset != link->burst_offset_ || !room_in_burst(link)) {
            link->burst_offset_ = offset;
            link->burst_ = link->held_++;
            link->out_[link->burst_] = sx_frame_header(offset, 0);
        }
        const size_t part = sx_least(count, room_in_burst(link));
        append(link, words, part);
        words += part;
        count -= part;
        if (link->held_ >= BATCH - 1 && flush(link, 0, NULL, 0))
            return false;
    }
    return true;
}

static bool link_write(void *self, uint32_t offset, const uint32_t *words, size_t count)
{
    sx_link *link = self;
    if (offset != link->burst_offset_ || count + 1 >= room_in_burst(link))
        return write_bursts(link, offset, words, count);
    append(link, words, count); /* most writes are a command or two after another */
    return true;
}

static bool link_read(void *self, uint32_t offset, uint32_t *words, size_t count)
{
    sx_link *link = self;
    for (size_t done = 0; done < count; done += MAX_READ) {
        const size_t part = sx_least(count - done, MAX_READ);
        sx_link_fault fault = link->held_ > ROOM(part) ? flush(link, 0, NULL, 0) : SX_LINK_OK;
        if (!fault)
            fault = flush(link, offset, words + done, part);
        const bool nobody =
            fault == SX_LINK_MISO_LOW || fault == SX_LINK_MISO_HIGH || fault == SX_LINK_SILENT;
        if (nobody && offset == SX_REG_ID && count == 1)
            *words = 0; /* as on an empty bus, so that the driver says "absent" */
        else if (fault)
            return false;
    }
    return true;
}

void sx_link_attach(sx_transport *transport, sx_link *link)
{
    sx_link_close(link);
    *transport =
        (sx_transport){.write = link_write, .read = link_read, .link = link, .off_chip = true};
}
