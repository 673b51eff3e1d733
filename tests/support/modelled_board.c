/* The console on the CPU model. modelled_board.py is the device on its bus. */
#include "../../sw/firmware/app/console.h"

extern struct {
    uint32_t registers[1022];
    volatile uint32_t serial, cycles;
} port_accelerator;
extern char port_free_start[], port_free_end[];

void *_sbrk(ptrdiff_t increment)
{
    (void)increment;
    return (void *)-1;
}

static void write_text(const char *text)
{
    while (*text)
        port_accelerator.serial = (uint8_t)*text++;
}

static int read_key(void)
{
    return (int)port_accelerator.serial;
}

static uint32_t cycles(void)
{
    return port_accelerator.cycles;
}

void board_main(bool has_accelerator)
{
    static struct app app;
    static sx_transport transport;
    sx_transport_mmio(&transport, port_accelerator.registers);
    app.platform = (struct app_platform){
        .name = "the CPU model",
        .write = write_text,
        .cycles = cycles,
        .clock_hz = 64000000,
        .transport = has_accelerator ? &transport : NULL,
        .workspace = port_free_start,
        .workspace_size = (uintptr_t)port_free_end - (uintptr_t)port_free_start,
    };
    app_console(&app, read_key);
}
