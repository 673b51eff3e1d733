/* The system of hw/litex/system.py. LiteX writes the headers under generated/. */
#include "board.h"

#define CSR_ACCESSORS_DEFINED
#define LITEX_CSR_ACCESS_FUNCTIONS        0
#define LITEX_CSR_FIELDS_ACCESS_FUNCTIONS 0
#include "generated/csr.h"
#include "generated/mem.h"
#include "generated/soc.h"

#define UART(name) (*(volatile uint32_t *)CSR_UART_##name##_ADDR)

enum { EVENT_RX = 2 };

/* The UART holds 16 bytes, so they are collected while sending too. */
static uint8_t received[256], received_end, received_start;

static void collect(void)
{
    if (UART(RXEMPTY) || (uint8_t)(received_end + 1) == received_start)
        return;
    received[received_end++] = (uint8_t)UART(RXTX);
    UART(EV_PENDING) = EVENT_RX; /* this, and not the read, takes the byte from the queue */
}

void board_put(char byte)
{
    do
        collect();
    while (UART(TXFULL));
    UART(RXTX) = (uint8_t)byte;
}

int board_get(void)
{
    while (received_start == received_end)
        collect();
    return received[received_start++];
}

void board_start(struct app_platform *platform)
{
    static sx_transport transport;
    sx_transport_mmio(&transport, (void *)SEXTIC_BASE);
    platform->name = "VexRiscv in LiteX, bare metal";
    platform->clock_hz = CONFIG_CLOCK_FREQUENCY;
    platform->boots_untested = true;
    platform->transport = &transport;
}
