/* The link test. */
#include "engine/accel/registers.h"
#include "link/crc.h"
#include "link/frame.h"

#define ROUNDS 32
#define WORDS  32

/* Long runs and the fastest changes first, and then noise. */
static uint32_t pattern(uint32_t n)
{
    static const uint32_t fixed[] = {0x00000000, 0xFFFFFFFF, 0x55555555, 0xFF00FF00};
    return n / WORDS < sizeof fixed / sizeof *fixed ? fixed[n / WORDS] : sx_crc_words(0, &n, 1);
}

/* Writes a burst to the scratch register, and reads its last word back as often. */
static sx_link_fault echo(sx_link *link, uint32_t round)
{
    uint32_t back[WORDS];
    link->out_[0] = sx_frame_header(SX_REG_TOKEN, WORDS);
    for (uint32_t i = 0; i < WORDS; i++)
        link->out_[1 + i] = pattern(round * WORDS + i);
    link->held_ = 1 + WORDS;
    sx_link_fault fault = sx_link_send(link, SX_REG_TOKEN, back, WORDS);
    for (size_t i = 0; i < WORDS && !fault; i++)
        if (back[i] != link->out_[WORDS])
            fault = SX_LINK_WRONG_DEVICE;
    return fault;
}

sx_link_fault sx_link_test(sx_link *link)
{
    uint32_t id = 0;
    sx_link_close(link);
    sx_link_fault fault = sx_link_open(link);
    if (!fault)
        fault = sx_link_send(link, SX_REG_ID, &id, 1);
    if (!fault && id != SX_ID_VALUE)
        fault = SX_LINK_WRONG_DEVICE;
    for (uint32_t round = 0; round < ROUNDS && !fault; round++)
        fault = echo(link, round);
    sx_link_close(link); /* so that the next use clears the pattern from the token */
    return fault;
}

const char *sx_link_fault_text(sx_link_fault fault)
{
    switch (fault) {
    case SX_LINK_OK:
        return "the link works";
    case SX_LINK_PORT_FAILED:
        return "this side's SPI or UART driver reported a failure";
    case SX_LINK_MISO_LOW:
        return "no answer, MISO stays low: check power, the bitstream, CS, SCK and MISO";
    case SX_LINK_MISO_HIGH:
        return "no answer, MISO stays high: check the bitstream, CS and MISO";
    case SX_LINK_SILENT:
        return "no answer: check power, the bitstream, the baud rate, and that TX goes to RX";
    case SX_LINK_LOOPED:
        return "what is sent comes straight back: MOSI is joined to MISO, or TX to RX";
    case SX_LINK_NOT_HEARD:
        return "the FPGA sees CS and SCK but no frame: check MOSI, and the FPGA's clock and reset";
    case SX_LINK_REQUEST_DAMAGED:
        return "bit errors towards the FPGA: check ground, shorten the wires or lower the rate";
    case SX_LINK_REPLY_DAMAGED:
        return "bit errors from the FPGA: check ground, shorten the wires or lower the rate";
    case SX_LINK_INTERRUPTED:
        return "the FPGA was reset during the test, or its other link is in use";
    case SX_LINK_WRONG_DEVICE:
        return "the answer is not an accelerator's: check the device, the SPI mode or baud rate";
    }
    return "unknown fault";
}
